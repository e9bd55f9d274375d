package index

import (
	"math/bits"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// A trie sorts rules by their literal prefixes. It only narrows the field: a
// node looks at the one byte in which its children differ, and every rule met
// on the way down is then matched in full.
//
// Each node's rules end where those of the next node start.
type trie struct {
	nodes   []node
	plain   []int32 // lines of the rules that are just a prefix, as written
	fancy   []Rule  // the others
	shelves *shelves
	heads   heads
}

// Bytes are told apart by their low bits only, so that a node's children fit one word.
const classes = 64

func classOf(c byte) uint8 { return c % classes }

type node struct {
	children     uint64 // a bit for each class of byte that leads to a child
	at           uint32 // the offset of that byte
	firstChild   uint32
	plain, fancy uint32 // where its rules start
}

func (t *trie) raise(table *lines.Table, p *pattern.Path, best Rank) Rank {
	if t.shelves != nil && len(p.Text) > 1 {
		best = t.shelves[classOf(p.Text[1])].raise(p, best)
	}
	for i, nodes, text := 0, t.nodes, p.Text; ; {
		next, n := &nodes[i+1], &nodes[i]
		if n.plain != next.plain {
			best = max(best, bestPlain(table, t.plain[n.plain:next.plain], p))
		}
		if n.fancy != next.fancy {
			best = bestFancy(t.fancy[n.fancy:next.fancy], p, best)
		}
		if int(n.at) >= len(text) {
			return best
		}
		bit := uint64(1) << classOf(text[n.at])
		if n.children&bit == 0 {
			return best
		}
		i = int(n.firstChild) + bits.OnesCount64(n.children&(bit-1))
	}
}

func bestPlain(table *lines.Table, rules []int32, p *pattern.Path) (best Rank) {
	p.Work += len(rules) * (4 + len(p.Text)/64)
	for _, line := range rules {
		if p.HasPrefix(table.Value(line)) {
			best = max(best, plainRank(table, line))
		}
	}
	return best
}

func bestFancy(rules []Rule, p *pattern.Path, best Rank) Rank {
	p.Work += len(rules)
	have := p.Mask
	for i := range rules {
		if r := &rules[i]; !have.Lacks(r.Mask) && r.Rank > best && p.Matches(r.Pattern) {
			best = r.Rank
		}
	}
	return best
}

func plainRank(t *lines.Table, line int32) Rank {
	return rankOf(t.Value(line), t.Kind(line) == lines.Allow, line)
}

// Size estimates, on the high side, the bytes of a table and of tries over all its rules.
func Size(t *lines.Table) int {
	const perPlain, perFancy = 48, 80 // a rule and its share of the nodes
	size := t.Size(lines.Span{Start: 1, End: t.Len() + 1}) * 9 / 8
	for n := int32(1); n <= t.Len(); n++ {
		if raw := t.Value(n); t.Kind(n).IsRule() && pattern.Plain(raw) {
			size += perPlain
		} else if t.Kind(n).IsRule() {
			size += perFancy + 3*len(raw)
		}
	}
	return size
}
