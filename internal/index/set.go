package index

import (
	"iter"
	"slices"
	"sync/atomic"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// A Set is the rules on some lines of a file. It is safe for concurrent use.
type Set struct {
	Table *lines.Table
	Spans []lines.Span

	isShard    bool // it is a part of another Set, and is not divided again
	uses       atomic.Uint32
	trie       atomic.Pointer[trie]
	exceptions atomic.Pointer[Exceptions]
}

// compileAt is the URL, counting from 1, for which a Set builds its trie. Many
// sets are asked about one URL only, and reading the rules once is far cheaper.
const compileAt = 2

// bestMatch returns the highest rank of the rules that match p, or best if that is higher.
func (s *Set) bestMatch(p *pattern.Path, best Rank) Rank {
	t := s.trie.Load()
	if t == nil {
		if s.uses.Add(1) != compileAt {
			return s.scan(p, best)
		}
		t = compile(s)
		s.trie.Store(t)
	}
	return t.bestMatch(s.Table, p, best)
}

// scan is bestMatch without a trie.
func (s *Set) scan(p *pattern.Path, best Rank) Rank {
	t := s.Table
	var buf [2]Rule
	p.Work += s.Size()
	for _, span := range s.Spans {
		for n := span.Start; n < span.End; n++ {
			if !t.Kind(n).IsRule() {
				continue
			}
			switch head := t.Head(n); {
			case !p.Excludes(head) || isGoogleAllow(t, n):
				best = bestOf(appendLine(buf[:0], t, n), p, best)
			case span.End-span.Start >= longList && pattern.PlainHead(head) && p.Excludes(head[:3]):
				// The next lines of a long list mostly start alike, and cannot match either.
				n = t.RunEnd(n, span.End) - 1
			}
		}
	}
	return best
}

// AppendRules appends the rules of s that are of one kind to dst, in file order.
func (s *Set) AppendRules(dst []Rule, kind lines.Kind) []Rule {
	count := 0
	for range s.linesOf(kind) {
		count++
	}
	dst = slices.Grow(dst, count)
	for n := range s.linesOf(kind) {
		dst = appendLine(dst, s.Table, n)
	}
	return dst
}

func (s *Set) linesOf(kind lines.Kind) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, span := range s.Spans {
			for n := span.Start; n < span.End; n++ {
				if s.Table.Kind(n) == kind && !yield(n) {
					return
				}
			}
		}
	}
}

// Size returns the bytes that the table spends on the lines of s.
func (s *Set) Size() (size int) {
	for _, span := range s.Spans {
		size += s.Table.Size(span)
	}
	return size
}
