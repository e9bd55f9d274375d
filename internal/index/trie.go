package index

import (
	"strings"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// A trie sorts rules by their literal prefixes. It only narrows the field: a
// node looks at the one byte in which its children differ, and every rule met
// on the way down is then matched in full.
//
// Nodes are in breadth-first order, so each one's children and rules end where
// those of the next node start.
type trie struct {
	nodes  []node
	labels string  // for each node, the byte that leads to it
	plain  []int32 // lines of the rules that are just a prefix, as written
	fancy  []Rule  // the others
}

type node struct {
	at                     uint32 // offset of the byte that picks a child
	children, plain, fancy uint32 // where its parts start
}

func (t *trie) best(table *lines.Table, p *pattern.Path) (best Rank) {
	for i := 0; ; {
		n, next := &t.nodes[i], &t.nodes[i+1]
		p.Work += int(8 + 4*(next.plain-n.plain) + next.fancy - n.fancy)
		for _, line := range t.plain[n.plain:next.plain] {
			if prefix := table.Value(line); p.HasPrefix(prefix) {
				p.Work += len(prefix) / 32
				best = max(best, rankOf(prefix, table.Kind(line) == lines.Allow, line))
			}
		}
		fancy, have := t.fancy[n.fancy:next.fancy], p.Mask
		for j := range fancy {
			if r := &fancy[j]; !have.Lacks(r.Mask) && r.Rank > best && p.Matches(r.Pattern) {
				best = r.Rank
			}
		}
		if n.children == next.children || int(n.at) >= len(p.Text) {
			return best
		}
		child := strings.IndexByte(t.labels[n.children:next.children], p.Text[n.at])
		if child < 0 {
			return best
		}
		i = int(n.children) + child
	}
}
