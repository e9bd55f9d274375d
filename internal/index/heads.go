package index

import "github.com/robots/robots/internal/pattern"

// heads knows how the paths that rules can match begin. Most URLs begin in
// another way, and then the rest of them need not be read at all.
type heads struct {
	pairs [32]uint32 // by the low bits of the two bytes after the "/"
	root  Rank       // of the rule "/", which matches all the others too
	all   bool       // a rule can match any beginning
}

func (c *compiler) heads(shelved bool) (h heads) {
	h.all = shelved
	for _, k := range c.keys {
		switch prefix := c.prefixes[k.prefix]; {
		case len(prefix) > 2:
			h.pairs[prefix[1]%32] |= 1 << (prefix[2] % 32)
		case len(prefix) == 2:
			h.pairs[prefix[1]%32] = 1<<32 - 1
		case pattern.Blanket(c.rule(k).Pattern):
			h.root = max(h.root, c.rule(k).Rank)
		case c.rule(k).Pattern != "/$": // which is too short for the filter
			h.all = true
		}
	}
	return h
}

// settles reports whether only h.root can match target.
func (h *heads) settles(target string) bool {
	return !h.all && pattern.PlainHead(target) && h.pairs[target[1]%32]>>(target[2]%32)&1 == 0
}
