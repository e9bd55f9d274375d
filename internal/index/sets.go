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
		floor = s.raise(p, floor)
	}
	return floor
}

// Match is Best for the part of a URL that follows its host. It does not allocate.
func (sets Sets) Match(target string, d dialect.Dialect) Rank {
	if len(sets) == 0 {
		return 0
	}
	// Most URLs are settled by their first bytes, or else by their mask, with no Path made.
	t := sets[0].trie.Load()
	onlyFloating := t != nil && len(sets) == 1 && pattern.PlainHead(target) && !t.heads.has(target[1], target[2])
	if onlyFloating && len(t.floating) == 0 {
		return t.blanket
	}
	m := pattern.MaskOf(target)
	switch {
	case m&pattern.Special != 0 || target == "" || target[0] != '/':
	case onlyFloating && skipLacking(t.floating, m) == nil:
		return t.blanket
	case len(target) <= smallPath:
		var buf [smallPath]byte
		var p pattern.Path
		p.Text, p.Mask = buf[:copy(buf[:], target)], m
		return sets.Best(&p, 0)
	}
	return sets.matchUnusual(target, m, d)
}

// smallPath is the room for a path on the stack.
const smallPath = 128

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (sets Sets) matchUnusual(target string, m pattern.Mask, d dialect.Dialect) Rank {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = slices.Grow(*buf, pattern.Room(target))
	p := pattern.NewPath(*buf, target, m, d)
	return sets.Best(&p, 0)
}
