package index

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// A trie sorts rules by their literal prefixes; the package's comment has an
// example. It only narrows the field: each rule on the way down is matched in full.
type trie struct {
	// These rules have no prefix but "/", and are not in the nodes.
	blanket    Rank   // the best of those that match every path
	home       Rank   // the best of those that match "/" alone
	unprefixed []Rule // the others, such as "/*.pdf$"

	filter  prefixFilter
	nodes   []node  // the root first
	entries []entry // of all the nodes
	stored  []Rule  // the rules in nodes that cannot be read straight from the text, as with a wildcard or an escape
	shards  *shards // for a long list, which take most of its rules; otherwise nil
}

// A node has a slot for each value of a byte's low six bits, so that the slots
// in use fit one word. Bytes that share a slot share a child.
const slots = 64

func slotOf(c byte) uint8 { return c % slots }

// A node's children lie side by side in trie.nodes, in order of slot. The child
// for a slot is found by counting the bits of children below that slot.
type node struct {
	children   uint64 // a bit for each slot that has a child
	at         uint32 // the offset of the byte that picks the child
	firstChild uint32
	start, end uint32 // of its entries: the rules whose prefix ends before that byte
}

// An entry is a rule in a node. It holds the last two bytes of the rule's prefix
// and their offset. A path with other bytes there cannot match, so most rules
// are passed over without a look at the file's text.
type entry struct {
	ref      ref
	at, pair uint16
}

func newEntry(r ref, prefix string) entry {
	at := min(len(prefix)-2, math.MaxUint16)
	return entry{r, uint16(at), binary.LittleEndian.Uint16([]byte(prefix[at : at+2]))}
}

func (e entry) fits(path []byte) bool {
	at := int(e.at)
	return at < len(path)-1 && binary.LittleEndian.Uint16(path[at:at+2]) == e.pair
}

// A ref says where a rule is. Most rules are a plain prefix, which is read from
// the file's text, and their ref is their line. Any other has a negative ref,
// and is trie.stored[^ref].
type ref int32

// bestMatch returns the highest rank of the rules that match p, or best if that is higher.
func (t *trie) bestMatch(table *lines.Table, p *pattern.Path, best Rank) Rank {
	best, text := max(best, t.blanket), p.Text
	if len(t.unprefixed) > 0 {
		best = bestOf(t.unprefixed, p, best)
	}
	if len(text) < 2 {
		return max(best, t.home)
	}
	if len(text) > 2 && !t.filter.has(text[1], text[2]) {
		return best
	}
	if t.shards != nil {
		best = t.shards[slotOf(text[1])].bestMatch(p, best)
	}
	for n := &t.nodes[0]; ; {
		p.Work += int(n.end - n.start)
		for _, e := range t.entries[n.start:n.end] {
			// Many wildcard rules can share a prefix, so their masks are tested before any call.
			if e.fits(text) && (e.ref > 0 || !p.Mask.Lacks(t.stored[^e.ref].Mask)) {
				best = t.try(table, e, p, best)
			}
		}
		if int(n.at) >= len(text) {
			return best
		}
		bit := uint64(1) << slotOf(text[n.at])
		if n.children&bit == 0 {
			return best
		}
		n = &t.nodes[int(n.firstChild)+bits.OnesCount64(n.children&(bit-1))]
	}
}

// Comparing a prefix costs this many steps of a search, and one more for each bytesPerStep.
const costPerPrefix, bytesPerStep = 4, 64

// try is bestMatch for one rule.
func (t *trie) try(table *lines.Table, e entry, p *pattern.Path, best Rank) Rank {
	r := e.ref
	if r < 0 {
		return bestOf(t.stored[^r:][:1], p, best)
	}
	p.Work += costPerPrefix + len(p.Text)/bytesPerStep
	if prefix := table.Head(int32(r))[:int(e.at)+2]; p.HasPrefix(prefix) {
		return max(best, plainRank(table, int32(r), prefix))
	}
	return best
}

func plainRank(t *lines.Table, line int32, prefix string) Rank {
	return rankOf(prefix, t.Kind(line) == lines.Allow, line)
}
