package index

import (
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// Exceptions are the Allows of some rules, less the blankets: the rules with
// which an owner picks out URLs to let in.
type Exceptions struct {
	All        Sets
	Unprefixed Sets // those that start with a wildcard
}

// Exceptions returns the Exceptions among the rules of sets.
func (sets Sets) Exceptions() (e Exceptions) {
	for _, s := range sets {
		own := s.exceptions.Load()
		if own == nil {
			own = s.findExceptions()
			s.exceptions.Store(own) // so that the agents that share s share their index too
		}
		e.All, e.Unprefixed = append(e.All, own.All...), append(e.Unprefixed, own.Unprefixed...)
	}
	return e
}

func (s *Set) findExceptions() *Exceptions {
	var all, unprefixed []int32
	for n := range s.linesOf(lines.Allow) {
		if raw := s.Table.Value(n); pattern.Valid(raw) && !pattern.Blanket(raw) {
			if all = append(all, n); pattern.Unprefixed(raw) {
				unprefixed = append(unprefixed, n)
			}
		}
	}
	return &Exceptions{OfLines(s.Table, all...), OfLines(s.Table, unprefixed...)}
}

// OfLines returns the Sets of the rules on some lines, or nil if there are no lines.
func OfLines(t *lines.Table, numbers ...int32) Sets {
	if len(numbers) == 0 {
		return nil
	}
	s := &Set{Table: t, Spans: make([]lines.Span, len(numbers))}
	for i, n := range numbers {
		s.Spans[i] = lines.Span{Start: n, End: n + 1}
	}
	return Sets{s}
}

// A Filter picks the URLs that some rule of Sets matches with a pattern of at least MinLen bytes.
type Filter struct {
	Sets   Sets
	MinLen int
}

// Picks reports whether f picks a URL, given the best of its rules that matches.
func (f Filter) Picks(best Rank) bool { return best != 0 && best.Len() >= f.MinLen }
