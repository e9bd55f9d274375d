package index

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

const (
	leafSize = 4   // so few rules are cheaper to try than to tell apart
	crowded  = 128 // so many rules in one node are worth searching for copies
)

// A compiler is scratch space, so that a trie is allocated at its exact size.
type compiler struct {
	trie
	table       *lines.Table
	prefixes    []string // the literal prefix of each rule
	rules       []Rule   // those that are not plain
	keys, spare []key
	pending     []branch // for each node
}

// A key stands for a rule while it is sorted. It has no pointer, so it is cheap to move.
type key struct {
	line   int32
	prefix int32 // index in prefixes
	rule   int32 // index in rules, or -1 for a plain rule
	class  uint8 // of the byte that it is being sorted by
}

// A branch is the keys below a node, whose first depth bytes have been sorted.
type branch struct{ start, end, depth int }

var compilers = sync.Pool{New: func() any { return new(compiler) }}

func compile(s *Set) *trie {
	c := compilers.Get().(*compiler)
	defer c.release()
	c.table = s.Table
	t := &trie{shelves: newShelves(s)}
	for n, raw := range s.Table.Rules(s.Spans) {
		switch {
		case mayBeTwo(s.Table, n):
			c.addFancy(n)
		case t.shelves != nil && pattern.PlainHead(raw):
			t.shelves.add(raw, n)
			c.heads.add(raw)
		case pattern.Plain(raw):
			c.addKey(n, raw, -1)
		default:
			c.addFancy(n)
		}
	}
	t.heads, t.heads.floating = c.heads, slices.Clone(c.heads.floating)

	// Every path starts with "/", so the first byte tells nothing.
	c.pending = append(c.pending, branch{0, len(c.keys), 1})
	for i := 0; i < len(c.pending); i++ {
		c.addNode(c.pending[i])
	}
	c.startNode()
	t.nodes, t.plain, t.fancy = slices.Clone(c.nodes), slices.Clone(c.plain), slices.Clone(c.fancy)
	return t
}

// release returns c to the pool, holding on to no file.
func (c *compiler) release() {
	clear(c.prefixes)
	clear(c.rules)
	clear(c.fancy)
	c.nodes, c.plain, c.fancy, c.heads = c.nodes[:0], c.plain[:0], c.fancy[:0], heads{floating: c.heads.floating[:0]}
	c.table, c.prefixes, c.rules, c.keys, c.pending = nil, c.prefixes[:0], c.rules[:0], c.keys[:0], c.pending[:0]
	compilers.Put(c)
}

func (c *compiler) addFancy(n int32) {
	first := len(c.rules)
	c.rules = appendLine(c.rules, c.table, n)
	for i := first; i < len(c.rules); i++ {
		c.addKey(n, pattern.Prefix(c.rules[i].Pattern), i)
	}
}

func (c *compiler) addKey(line int32, prefix string, rule int) {
	k := key{line: line, prefix: int32(len(c.prefixes)), rule: int32(rule)}
	c.keys, c.prefixes = append(c.keys, k), append(c.prefixes, prefix)
	if len(prefix) > 1 {
		c.heads.add(prefix)
	} else {
		c.heads.addFloating(c.rule(k))
	}
}

func (c *compiler) rule(k key) Rule {
	if k.rule >= 0 {
		return c.rules[k.rule]
	}
	return Rule{Pattern: c.prefixes[k.prefix], Rank: plainRank(c.table, k.line)}
}

func (c *compiler) startNode() *node {
	c.nodes = append(c.nodes, node{firstChild: uint32(len(c.pending)), plain: uint32(len(c.plain)), fancy: uint32(len(c.fancy))})
	return &c.nodes[len(c.nodes)-1]
}

// addNode writes the node for b and queues its children. It is one pass of a
// radix sort, in which keys that are too short to have the byte stay behind.
func (c *compiler) addNode(b branch) {
	n, keys := c.startNode(), c.keys[b.start:b.end]
	at := c.firstDifference(keys, b.depth)
	if at == math.MaxInt {
		c.addRules(keys)
		return
	}
	const short = classes
	var count [short + 1]int32
	var children uint64
	c.spare = append(c.spare[:0], keys...)
	for i := range c.spare {
		k := &c.spare[i]
		k.class = short
		if prefix := c.prefixes[k.prefix]; at < len(prefix) {
			k.class = classOf(prefix[at])
			children |= 1 << k.class
		}
		count[k.class]++
	}
	n.at, n.children = uint32(at), children

	start := b.start + int(count[short])
	count[short] = int32(b.start)
	for ; children != 0; children &= children - 1 {
		class := bits.TrailingZeros64(children)
		end := start + int(count[class])
		c.pending = append(c.pending, branch{start, end, at + 1})
		count[class], start = int32(start), end
	}
	for _, k := range c.spare {
		c.keys[count[k.class]] = k
		count[k.class]++
	}
	c.addRules(c.keys[b.start:count[short]])
}

// firstDifference returns the least offset, from depth on, at which two keys
// have different bytes. It is MaxInt if there is none, or they are too few.
func (c *compiler) firstDifference(keys []key, depth int) int {
	longest, at := "", math.MaxInt
	for i := 0; i < len(keys) && at > depth && len(keys) > leafSize; i++ {
		prefix := c.prefixes[keys[i].prefix]
		if end := min(at, len(longest), len(prefix)); end > depth && prefix[depth:end] != longest[depth:end] {
			for at = depth; prefix[at] == longest[at]; {
				at++
			}
		}
		if len(prefix) > len(longest) {
			longest = prefix
		}
	}
	return at
}

// addRules gives the last node its rules. Of many copies it keeps the best.
func (c *compiler) addRules(keys []key) {
	if len(keys) > crowded {
		slices.SortFunc(keys, func(a, b key) int {
			x, y := c.rule(a), c.rule(b)
			return cmp.Or(strings.Compare(x.Pattern, y.Pattern), cmp.Compare(y.Rank, x.Rank))
		})
		keys = slices.CompactFunc(keys, func(a, b key) bool { return c.rule(a).Pattern == c.rule(b).Pattern })
	}
	for _, k := range keys {
		if k.rule < 0 {
			c.plain = append(c.plain, k.line)
		} else {
			c.fancy = append(c.fancy, c.rules[k.rule])
		}
	}
}
