package index

import (
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// Size estimates, on the high side, the bytes of a table and of tries over all its rules.
func Size(t *lines.Table) int {
	const (
		perPlain, perWildcard = 48, 80 // a rule and its share of the nodes
		perShard              = 448
	)
	size := t.Size(lines.Span{Start: 1, End: t.Len() + 1})*9/8 + int(t.Len()/longList)*slots*perShard
	for n := int32(1); n <= t.Len(); n++ {
		raw := t.Value(n)
		wildcard := perWildcard + 4*len(raw) // with every byte escaped, and rounded up
		switch {
		case !t.Kind(n).IsRule():
		case mayBeIndexPage(t, n):
			size += 2 * wildcard
		case pattern.Plain(raw):
			size += perPlain
		default:
			size += wildcard
		}
	}
	return size
}
