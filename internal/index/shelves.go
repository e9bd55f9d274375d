package index

import "github.com/robots/robots/internal/lines"

// shelves divide a long list of rules by the byte after the "/". A shelf is
// compiled only once URLs reach it: such lists mostly cover parts of a site
// that no link leads to.
type shelves [classes]Set

// longList is the number of lines from which a Set is shelved. Such lists are
// mostly sorted, so they are also read in runs of lines that start alike.
const longList = 1024

// newShelves returns empty shelves for s, or nil if it needs none.
func newShelves(s *Set) *shelves {
	size := 0
	for _, span := range s.Spans {
		size += int(span.End - span.Start)
	}
	if size < longList || s.isShelf {
		return nil
	}
	all := new(shelves)
	for i := range all {
		all[i].Table, all[i].isShelf = s.Table, true
	}
	return all
}

// add shelves a run of lines that start like raw, which has a plain head.
func (all *shelves) add(raw string, run lines.Span) {
	s := &all[classOf(raw[1])]
	if last := len(s.Spans) - 1; last >= 0 && s.Spans[last].End == run.Start {
		s.Spans[last].End = run.End
	} else {
		s.Spans = append(s.Spans, run)
	}
}
