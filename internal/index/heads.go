package index

import "github.com/robots/robots/internal/pattern"

// heads knows how the paths that rules can match begin. Most URLs begin in
// another way, and then only the rules that match anywhere are left.
type heads struct {
	pairs    [32]uint32     // by the low bits of the two bytes after the "/"
	blanket  Rank           // the best of the rules that match every URL
	floating []pattern.Mask // of the other rules with no prefix
}

func (h *heads) add(prefix string) {
	if len(prefix) > 2 {
		h.pairs[prefix[1]%32] |= 1 << (prefix[2] % 32)
	} else {
		h.pairs[prefix[1]%32] = 1<<32 - 1
	}
}

func (h *heads) addFloating(r Rule) {
	if r.Blanket() {
		h.blanket = max(h.blanket, r.Rank)
	} else if r.Pattern != "/$" { // which matches no path that miss is true of
		h.floating = append(h.floating, r.Mask)
	}
}

// miss reports whether no rule with a prefix can match target.
func (h *heads) miss(target string) bool {
	return pattern.PlainHead(target) && h.pairs[target[1]%32]>>(target[2]%32)&1 == 0
}

// missFloating reports whether no floating rule can match a plain path.
func (h *heads) missFloating(path pattern.Mask) bool {
	for _, need := range h.floating {
		if !path.Lacks(need) {
			return false
		}
	}
	return true
}
