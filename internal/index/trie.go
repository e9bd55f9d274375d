package index

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// A trie sorts rules by their literal prefixes. It only narrows the field: a
// node looks at the one byte in which its children differ, and every rule met
// on the way down is then matched in full.
type trie struct {
	// These rules have no prefix but "/".
	blanket  Rank // the best of those that match every path
	home     Rank // the best of those that match "/" alone
	floating []Rule

	heads   heads
	nodes   []node
	entries []entry
	fancy   []Rule
	shelves *shelves
}

// Bytes are told apart by their low bits only, so that a node's children fit one word.
const classes = 64

func classOf(c byte) uint8 { return c % classes }

type node struct {
	children   uint64 // a bit for each class of byte that leads to a child
	at         uint32 // the offset of that byte
	firstChild uint32
	start, end uint32 // of its entries
}

// An entry is a rule with a prefix, and two bytes from the end of that. Few
// paths that lack the prefix have those, so most rules are never looked at.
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

// A ref is the line of a rule that is just a prefix, as written. If negative,
// it is the complement of the index of a fancy rule, which is any other.
type ref int32

func (t *trie) raise(table *lines.Table, p *pattern.Path, best Rank) Rank {
	best, text := max(best, t.blanket), p.Text
	if len(t.floating) > 0 {
		best = bestOf(t.floating, p, best)
	}
	if len(text) < 2 {
		return max(best, t.home)
	}
	if len(text) > 2 && !t.heads.has(text[1], text[2]) {
		return best
	}
	if t.shelves != nil {
		best = t.shelves[classOf(text[1])].raise(p, best)
	}
	for n := &t.nodes[0]; ; {
		p.Work += int(n.end - n.start)
		for _, e := range t.entries[n.start:n.end] {
			// Many fancy rules can share a prefix, so their masks are tested before any call.
			if e.fits(text) && (e.ref > 0 || !p.Mask.Lacks(t.fancy[^e.ref].Mask)) {
				best = t.try(table, e.ref, p, best)
			}
		}
		if int(n.at) >= len(text) {
			return best
		}
		bit := uint64(1) << classOf(text[n.at])
		if n.children&bit == 0 {
			return best
		}
		n = &t.nodes[int(n.firstChild)+bits.OnesCount64(n.children&(bit-1))]
	}
}

// try is raise for one rule.
func (t *trie) try(table *lines.Table, r ref, p *pattern.Path, best Rank) Rank {
	if r < 0 {
		return bestOf(t.fancy[^r:][:1], p, best)
	}
	p.Work += 4 + len(p.Text)/64
	if p.HasPrefix(table.Value(int32(r))) {
		return max(best, plainRank(table, int32(r)))
	}
	return best
}

func plainRank(t *lines.Table, line int32) Rank {
	return rankOf(t.Value(line), t.Kind(line) == lines.Allow, line)
}
