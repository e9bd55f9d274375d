package index

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

const (
	leafSize  = 16  // a node with no more rules is not split: trying them all is quicker
	manyRules = 512 // a list with more rules has its duplicates removed, or each URL would try them all
)

// A compiler builds a trie in buffers that it reuses, so that the result can be
// allocated at its exact size.
type compiler struct {
	trie
	table       *lines.Table
	keys, spare []key    // the rules to sort into nodes, and room to sort them
	pending     []branch // the keys of each node, which is also the queue of nodes to write
}

// A key is a rule with its prefix, while it is sorted into a node.
type key struct {
	prefix string
	ref    ref
	slot   uint8 // of the byte that it is being sorted by
}

// A branch is the keys below a node, whose first depth bytes have been sorted.
type branch struct{ start, end, depth int }

var compilers = sync.Pool{New: func() any { return new(compiler) }}

func compile(s *Set) *trie {
	c := compilers.Get().(*compiler)
	defer c.release()
	c.table, c.shards = s.Table, newShards(s)
	for _, span := range s.Spans {
		c.addSpan(span)
	}

	// Every path starts with "/", so the first byte tells nothing.
	c.pending = append(c.pending, branch{0, len(c.keys), 1})
	for i := 0; i < len(c.pending); i++ {
		c.addNode(c.pending[i])
	}
	t := c.trie
	t.unprefixed = slices.Clone(withoutCopies(c.unprefixed, func(r Rule) Rule { return r }))
	t.nodes, t.entries, t.stored = slices.Clone(c.nodes), slices.Clone(c.entries), slices.Clone(c.stored)
	return &t
}

// release returns c to the pool, holding on to no file.
func (c *compiler) release() {
	c.trie = trie{unprefixed: emptied(c.unprefixed), stored: emptied(c.stored), nodes: c.nodes[:0], entries: c.entries[:0]}
	c.table, c.keys, c.spare, c.pending = nil, emptied(c.keys), emptied(c.spare), c.pending[:0]
	compilers.Put(c)
}

func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

func (c *compiler) addSpan(s lines.Span) {
	for n, t := s.Start, c.table; n < s.End; n++ {
		switch {
		case !t.Kind(n).IsRule():
		case isGoogleAllow(t, n):
			c.addStored(n)
		case c.shards != nil && pattern.PlainHead(t.Head(n)):
			raw := t.Head(n)
			run := lines.Span{Start: n, End: t.RunEnd(n, s.End)}
			c.shards.add(raw, run)
			c.filter.add(raw)
			n = run.End - 1
		default:
			if raw := t.Value(n); len(raw) > 1 && len(raw) <= math.MaxUint16 && pattern.Plain(raw) {
				c.addKey(raw, ref(n))
			} else {
				c.addStored(n)
			}
		}
	}
}

func (c *compiler) addStored(n int32) {
	var buf [2]Rule
	for _, r := range appendLine(buf[:0], c.table, n) {
		switch prefix := pattern.Prefix(r.Pattern); {
		case len(prefix) > 1:
			c.addKey(prefix, ^ref(len(c.stored)))
			c.stored = append(c.stored, r)
		case r.Blanket():
			c.blanket = max(c.blanket, r.Rank)
		case r.Pattern == "/$":
			c.home = max(c.home, r.Rank)
		default:
			c.unprefixed = append(c.unprefixed, r)
		}
	}
}

func (c *compiler) addKey(prefix string, r ref) {
	c.keys = append(c.keys, key{prefix: prefix, ref: r})
	c.filter.add(prefix)
}

func (c *compiler) rule(k key) Rule {
	if k.ref < 0 {
		return c.stored[^k.ref]
	}
	return Rule{Pattern: k.prefix, Rank: plainRank(c.table, int32(k.ref), k.prefix)}
}

// addNode writes the node for b and queues its children. It is one pass of a
// radix sort by the first byte in which the keys differ: it counts the keys for
// each slot, turns the counts into offsets, and moves each key to its place. Keys
// that are too short to have that byte become the node's own entries.
func (c *compiler) addNode(b branch) {
	c.nodes = append(c.nodes, node{firstChild: uint32(len(c.pending))})
	n, keys := &c.nodes[len(c.nodes)-1], c.keys[b.start:b.end]
	at := firstDifference(keys, b.depth)
	if at == math.MaxInt {
		c.addEntries(n, keys)
		return
	}
	const short = slots // a further slot, for those keys
	var count [short + 1]int32
	var children uint64
	if len(c.spare) == 0 {
		c.spare = append(c.spare, keys...) // the first node has every key, so this is room for any
	}
	spare := c.spare[:copy(c.spare, keys)]
	for i := range spare {
		k := &spare[i]
		k.slot = short
		if at < len(k.prefix) {
			k.slot = slotOf(k.prefix[at])
			children |= 1 << k.slot
		}
		count[k.slot]++
	}
	n.at, n.children = uint32(at), children

	start := b.start + int(count[short])
	count[short] = int32(b.start)
	for ; children != 0; children &= children - 1 {
		slot := bits.TrailingZeros64(children)
		end := start + int(count[slot])
		c.pending = append(c.pending, branch{start, end, at + 1})
		count[slot], start = int32(start), end
	}
	for _, k := range spare {
		c.keys[count[k.slot]] = k
		count[k.slot]++
	}
	c.addEntries(n, c.keys[b.start:count[short]])
}

// firstDifference returns the least offset, from depth on, at which two keys
// have different bytes. It is MaxInt if there is none, or they are too few.
//
// It looks a little way ahead at first, and then twice as far each time.
// Otherwise two long keys could be compared in full again at every node.
func firstDifference(keys []key, depth int) int {
	for limit := depth + 16; len(keys) > leafSize; depth, limit = limit, limit+2*(limit-depth) {
		longest, at := "", limit
		for i := 0; i < len(keys) && at > depth; i++ {
			prefix := keys[i].prefix
			if end := min(at, len(longest), len(prefix)); end > depth && prefix[depth:end] != longest[depth:end] {
				for at = depth; prefix[at] == longest[at]; {
					at++
				}
			}
			if len(prefix) > len(longest) {
				longest = prefix
			}
		}
		if at < limit {
			return at
		}
		if len(longest) <= limit {
			break
		}
	}
	return math.MaxInt
}

func (c *compiler) addEntries(n *node, keys []key) {
	n.start = uint32(len(c.entries))
	for _, k := range withoutCopies(keys, c.rule) {
		c.entries = append(c.entries, newEntry(k.ref, k.prefix))
	}
	n.end = uint32(len(c.entries))
}

// withoutCopies keeps the best of the items that have one pattern, if there are many items.
func withoutCopies[T key | Rule](items []T, rule func(T) Rule) []T {
	if len(items) <= manyRules {
		return items
	}
	best := make(map[string]Rank, len(items))
	for _, item := range items {
		r := rule(item)
		best[r.Pattern] = max(best[r.Pattern], r.Rank)
	}
	if len(best) == len(items) {
		return items
	}
	return slices.DeleteFunc(items, func(item T) bool { r := rule(item); return r.Rank < best[r.Pattern] })
}
