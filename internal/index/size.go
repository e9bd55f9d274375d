package index

import (
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// Size estimates, on the high side, the bytes of a table and of tries over all its rules.
func Size(t *lines.Table) int {
	const (
		perPlain, perStored = 48, 80 // a rule and its share of the nodes
		perShard, perTrie   = 104, 384
	)
	size, rules := t.Size(lines.Span{Start: 1, End: t.Len() + 1})*9/8, 0 // allocations are rounded up
	for n := int32(1); n <= t.Len(); n++ {
		if !t.Kind(n).IsRule() {
			continue
		}
		raw := t.Value(n)
		switch stored := perStored + 4*len(raw); { // with every byte escaped, and rounded up
		case isGoogleAllow(t, n):
			size += 2 * stored
		case pattern.Plain(raw):
			size += perPlain
		default:
			size += stored
		}
		rules++
	}
	// A shard gets a trie only if it has a rule.
	shards := slots * longSets(t)
	return size + shards*perShard + min(shards, rules)*perTrie
}

// longSets returns the most sets with shards that one crawler can use: its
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
