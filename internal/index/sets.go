package index

import (
	"slices"
	"sync"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/pattern"
)

// Sets are the rules of one merged group.
type Sets []*Set

// Best returns the rank of the rule that decides p, or floor if that is higher.
func (sets Sets) Best(p *pattern.Path, floor Rank) Rank {
	for _, s := range sets {
		floor = s.bestMatch(p, floor)
	}
	return floor
}

// Match is Best for the part of a URL that follows its host. It allocates only to build tries and buffers.
func (sets Sets) Match(target string, d dialect.Dialect) Rank {
	if len(sets) == 0 {
		return 0
	}
	// Most URLs start in a way that no prefix does, and lack a byte that each
	// unprefixed rule needs. Then only a blanket can match, and no Path is needed.
	t := sets[0].trie.Load()
	onlyUnprefixed := t != nil && len(sets) == 1 && pattern.PlainHead(target) && !t.filter.has(target[1], target[2])
	if onlyUnprefixed && len(t.unprefixed) == 0 {
		return t.blanket
	}
	m := pattern.MaskOf(target)
	switch {
	case m&pattern.Special != 0 || target == "" || target[0] != '/': // it must be normalised
	case onlyUnprefixed && firstPossible(t.unprefixed, m) == nil:
		return t.blanket
	case len(target) <= smallPath:
		var buf [smallPath]byte
		p := pattern.Path{Text: buf[:copy(buf[:], target)], Mask: m} // it is normal as it stands
		return sets.Best(&p, 0)
	}
	return sets.matchInBuffer(target, m, d)
}

// smallPath is the room for a path on the stack.
const smallPath = 128

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// matchInBuffer is Match for a target that is long, or may grow as it is normalised.
func (sets Sets) matchInBuffer(target string, m pattern.Mask, d dialect.Dialect) Rank {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = slices.Grow(*buf, pattern.Room(target))
	p := pattern.NewPath(*buf, target, m, d)
	return sets.Best(&p, 0)
}
