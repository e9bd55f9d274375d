package index

import (
	"slices"
	"sync"

	"github.com/robots/robots/internal/pattern"
)

// Sets are the rules of one merged group.
type Sets []*Set

// Best returns the rank of the rule that decides p, or floor if that is higher.
func (sets Sets) Best(p *pattern.Path, floor Rank) Rank {
	for _, s := range sets {
		floor = s.raise(p, floor)
	}
	return floor
}

// Match is Best for the part of a URL that follows its host. It does not allocate.
func (sets Sets) Match(target string, google bool) Rank {
	if len(sets) == 1 {
		if t := sets[0].trie.Load(); t != nil && t.heads.settles(target) {
			return t.heads.root
		}
	}
	const small = 128
	m := pattern.MaskOf(target)
	if m&pattern.Special != 0 || len(target) > small || target == "" || target[0] != '/' {
		return sets.matchUnusual(target, google)
	}
	var buf [small]byte
	var p pattern.Path
	p.Text, p.Mask = buf[:copy(buf[:], target)], m
	return sets.Best(&p, 0)
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (sets Sets) matchUnusual(target string, google bool) Rank {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = slices.Grow(*buf, pattern.Room(target))
	p := pattern.NewPath(*buf, target, google)
	return sets.Best(&p, 0)
}
