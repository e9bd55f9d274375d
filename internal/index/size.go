package index

import (
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// Size estimates, on the high side, the bytes of a table and of tries over all its rules.
func Size(t *lines.Table) int {
	const (
		perPlain, perFancy = 48, 80 // a rule and its share of the nodes
		perShelf, perTrie  = 96, 384
	)
	size, rules := t.Size(lines.Span{Start: 1, End: t.Len() + 1})*9/8, 0
	for n := int32(1); n <= t.Len(); n++ {
		raw := t.Value(n)
		fancy := perFancy + 4*len(raw) // with every byte escaped, and rounded up
		switch {
		case !t.Kind(n).IsRule():
			continue
		case mayBeTwo(t, n):
			size += 2 * fancy
		case pattern.Plain(raw):
			size += perPlain
		default:
			size += fancy
		}
		rules++
	}
	// A shelf gets a trie only if it has a rule.
	shelves := classes * longSets(t)
	return size + shelves*perShelf + min(shelves, rules)*perTrie
}

// longSets returns the most sets with shelves that one crawler can use: its
// own merged group, that of "*", and each long block that has several agents.
func longSets(t *lines.Table) int {
	sets := min(2, int(t.Len()/longList))
	for _, b := range t.Blocks {
		if b.FirstRule-b.Start > 1 && b.End-b.FirstRule >= longList {
			sets++
		}
	}
	return sets
}
