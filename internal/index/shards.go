package index

import "github.com/robots/robots/internal/lines"

// shards divide a long list of rules by the byte after the "/". Each shard is
// a Set that builds its own trie only once URLs reach it. That saves most of the
// work, since such lists mostly cover parts of a site that no link leads to.
type shards [slots]Set

// longList is the number of lines from which a Set is divided into shards. Such lists are
// mostly sorted, so they are also read in runs of lines that start alike.
const longList = 1024

// newShards returns empty shards for s, or nil if it needs none.
func newShards(s *Set) *shards {
	size := 0
	for _, span := range s.Spans {
		size += int(span.End - span.Start)
	}
	if size < longList || s.isShard {
		return nil
	}
	all := new(shards)
	for i := range all {
		all[i].Table, all[i].isShard = s.Table, true
	}
	return all
}

// add puts a run of lines in their shard. They start like raw, with three bytes that stand for themselves.
func (all *shards) add(raw string, run lines.Span) {
	s := &all[slotOf(raw[1])]
	if last := len(s.Spans) - 1; last >= 0 && s.Spans[last].End == run.Start {
		s.Spans[last].End = run.End
	} else {
		s.Spans = append(s.Spans, run)
	}
}
