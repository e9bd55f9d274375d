package group

import (
	"iter"
	"strings"
	"time"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/record"
)

// A Record is a line other than User-agent, Allow and Disallow.
type Record struct {
	Key       string
	Value     string
	Line      int
	IsSitemap bool // in any spelling
}

// Records yields all the records of the file.
func (f *File) Records(yield func(Record) bool) {
	f.RecordsIn(lines.Span{Start: 1, End: f.Table.Len() + 1})(yield)
}

// RecordsIn yields the records on some lines.
func (f *File) RecordsIn(s lines.Span) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for n := s.Start; n < s.End; n++ {
			if f.Table.Kind(n) >= lines.Sitemap {
				if line := f.Table.Line(n); !yield(Record{line.Key, line.Value, int(n), line.Kind == lines.Sitemap}) {
					return
				}
			}
		}
	}
}

// UngroupedRecords yields the records that their owner wrote for no one group:
// those above the first, and those that stand apart from one.
func (f *File) UngroupedRecords(yield func(Record) bool) {
	spans := []lines.Span{{Start: 1, End: f.Table.Len() + 1}}
	for i, b := range f.Table.Blocks {
		spans[i].End = b.Start
		spans = append(spans, f.ApartFrom(b))
	}
	for _, s := range spans {
		for rec := range f.RecordsIn(s) {
			if !yield(rec) {
				return
			}
		}
	}
}

// ApartFrom returns the end of a block that a blank line or a Sitemap sets apart from its last rule.
func (f *File) ApartFrom(b lines.Block) lines.Span {
	t, apart := &f.Table, b.End
	for n := b.End - 1; t.Kind(n) != lines.Agent && !t.Kind(n).IsRule(); n-- {
		if t.Kind(n) == lines.Sitemap || strings.TrimSpace(t.Raw(n)) == "" {
			apart = n
		}
	}
	return lines.Span{Start: apart, End: b.End}
}

// Records yields the records below each line that names g's agent, up to the next block.
func (g *Group) Records(yield func(Record) bool) {
	for _, a := range g.agentLines {
		for rec := range g.file.RecordsIn(lines.Span{Start: a.Line, End: g.file.Table.Blocks[a.Block].End}) {
			if !yield(rec) {
				return
			}
		}
	}
}

// RecordSteps returns the work to read g's records, as a search counts it.
// Many agents can share a long block, so an analysis must pay for each.
func (g *Group) RecordSteps() (steps int) {
	const perLine = 48
	for _, a := range g.agentLines {
		steps += perLine * int(g.file.Table.Blocks[a.Block].End-a.Line)
	}
	return steps
}

// Values yields the value of each of g's records whose key counts as name.
func (g *Group) Values(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rec := range g.Records {
			if record.Is(rec.Key, name) && !yield(rec.Value) {
				return
			}
		}
	}
}

// CrawlDelay returns g's first valid Crawl-delay.
func (g *Group) CrawlDelay() (time.Duration, bool) {
	for value := range g.Values(record.CrawlDelay) {
		if d, ok := record.Duration(value); ok {
			return d, true
		}
	}
	return 0, false
}
