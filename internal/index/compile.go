package index

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/robots/robots/internal/pattern"
)

// leafSize is how many rules are cheaper to try than to tell apart.
const leafSize = 6

// A compiler is scratch space, so that a trie is allocated at its exact size.
type compiler struct {
	trie
	labels      []byte
	rules       []Rule
	keys, spare []key
	pending     []branch // for each node
}

// A key is the literal prefix of a rule.
type key struct {
	prefix string
	rule   int32
	plain  bool
}

// A branch is the keys below a node, which agree in their first depth bytes.
type branch struct{ start, end, depth int }

var compilers = sync.Pool{New: func() any { return new(compiler) }}

func compile(s *Set) *trie {
	c := compilers.Get().(*compiler)
	defer c.release()
	c.rules = s.AppendRules(c.rules)
	for i, r := range c.rules {
		k := key{prefix: r.Pattern, rule: int32(i)}
		if r.Mask&pattern.Star != 0 || strings.HasSuffix(r.Pattern, "$") {
			k.prefix = pattern.Prefix(r.Pattern)
		} else {
			k.plain = r.Pattern == s.Table.Value(r.Line())
		}
		c.keys = append(c.keys, k)
	}
	c.spare = append(c.spare, c.keys...)

	// Every path starts with "/", so the first byte tells nothing.
	c.pending, c.labels = append(c.pending, branch{0, len(c.keys), 1}), append(c.labels, '/')
	for i := 0; i < len(c.pending); i++ {
		c.addNode(c.pending[i])
	}
	c.startNode(0)
	return &trie{slices.Clone(c.nodes), string(c.labels), slices.Clone(c.plain), slices.Clone(c.fancy)}
}

// release returns c to the pool, holding on to no file's text.
func (c *compiler) release() {
	clear(c.rules)
	clear(c.keys)
	clear(c.spare)
	clear(c.fancy)
	c.nodes, c.plain, c.fancy, c.labels = c.nodes[:0], c.plain[:0], c.fancy[:0], c.labels[:0]
	c.rules, c.keys, c.spare, c.pending = c.rules[:0], c.keys[:0], c.spare[:0], c.pending[:0]
	compilers.Put(c)
}

func (c *compiler) startNode(at int) {
	c.nodes = append(c.nodes, node{uint32(at), uint32(len(c.pending)), uint32(len(c.plain)), uint32(len(c.fancy))})
}

// addNode writes the node for b and queues its children.
func (c *compiler) addNode(b branch) {
	keys := c.keys[b.start:b.end]
	if len(keys) <= leafSize {
		c.startNode(0)
		c.addRules(keys)
		return
	}
	at := firstDifference(keys, b.depth)
	c.startNode(at)

	// A counting sort on the byte at that offset. Shorter keys stay here.
	var count [256]int32
	first, stay := len(c.labels), len(keys)
	for _, k := range keys {
		if len(k.prefix) > at {
			if count[k.prefix[at]] == 0 {
				c.labels = append(c.labels, k.prefix[at])
			}
			count[k.prefix[at]]++
			stay--
		}
	}
	start := b.start + stay
	for _, label := range c.labels[first:] {
		end := start + int(count[label])
		c.pending = append(c.pending, branch{start, end, at + 1})
		count[label], start = int32(start), end
	}
	stay = 0
	for _, k := range c.spare[:copy(c.spare, keys)] {
		if len(k.prefix) > at {
			c.keys[count[k.prefix[at]]] = k
			count[k.prefix[at]]++
		} else {
			keys[stay] = k
			stay++
		}
	}
	c.addRules(keys[:stay])
}

// firstDifference returns the least offset, from depth on, at which two keys
// have different bytes. If there is none it returns the greatest length.
func firstDifference(keys []key, depth int) int {
	longest, at := "", math.MaxInt
	for _, k := range keys {
		for i := depth; i < min(at, len(longest), len(k.prefix)); i++ {
			if k.prefix[i] != longest[i] {
				at = i
			}
		}
		if at == depth {
			return at
		}
		if len(k.prefix) > len(longest) {
			longest = k.prefix
		}
	}
	return min(at, len(longest))
}

// addRules gives the last node its rules. Of many copies it keeps the best.
func (c *compiler) addRules(keys []key) {
	if len(keys) > 64 {
		slices.SortFunc(keys, func(a, b key) int {
			x, y := &c.rules[a.rule], &c.rules[b.rule]
			return cmp.Or(strings.Compare(x.Pattern, y.Pattern), cmp.Compare(y.Rank, x.Rank))
		})
		keys = slices.CompactFunc(keys, func(a, b key) bool { return c.rules[a.rule].Pattern == c.rules[b.rule].Pattern })
	}
	for _, k := range keys {
		if k.plain {
			c.plain = append(c.plain, c.rules[k.rule].Line())
		} else {
			c.fancy = append(c.fancy, c.rules[k.rule])
		}
	}
}
