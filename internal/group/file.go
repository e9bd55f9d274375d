// Package group chooses and merges the groups of a parsed file.
//
// A block is a group as written: some User-agent lines and the rules below
// them. A [Group] is what one agent obeys: every block that names it, merged.
package group

import (
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/printable"
)

// A File is a parsed robots.txt. It is safe for concurrent use, and its zero
// value is an empty file.
type File struct {
	Table     lines.Table
	Truncated bool // the input was longer than the size limit
	cache     cache
}

// Empty is a file with no lines.
var Empty File

// Parse reads the first limit bytes of data. It keeps no reference to them.
func Parse(data []byte, d dialect.Dialect, limit int) *File {
	f := new(File)
	f.Parse(data, d, limit)
	return f
}

// Parse is like the function [Parse], for a File that is still empty.
func (f *File) Parse(data []byte, d dialect.Dialect, limit int) {
	text, truncated := lines.Text(data, d, limit)
	f.Table.Parse(text, d)
	f.Truncated = truncated
}

// Group returns the group of the first of the agents that the file names, or else the "*" group.
func (f *File) Group(agents ...string) *Group {
	for _, name := range agents {
		if g, _ := f.named(name, f.Table.Dialect == dialect.RFC); g != nil {
			return g
		}
	}
	return f.Fallback()
}

// Crawler returns the group that a crawler obeys, by what its operator documents.
func (f *File) Crawler(name string) *Group {
	g, c := f.named(name, true)
	if g == nil && c.Fallback != "" {
		g, _ = f.named(c.Fallback, true)
	}
	switch {
	case c.IgnoresFile, c.IgnoresStar && g == nil:
		return f.exempt()
	case g == nil:
		return f.Fallback()
	}
	return g
}

// Agents returns each token but "*" that the file names, in file order.
func (f *File) Agents() []string {
	var tokens []string
	for _, g := range f.Groups() {
		if g.token != agent.Any {
			tokens = append(tokens, g.token)
		}
	}
	return tokens
}

// Size estimates, on the high side, the bytes that f holds once a crawler has used it.
func (f *File) Size() int {
	const fixed, perAgent = 1536, 320
	size := fixed + index.Size(&f.Table)
	for range f.agentLines {
		size += perAgent
	}
	return size
}

// An AgentLine is the number of a User-agent line, and the index of its block.
type AgentLine struct{ Line, Block int32 }

// agentLines yields each User-agent line.
func (f *File) agentLines(yield func(AgentLine) bool) {
	t := &f.Table
	for i, b := range t.Blocks {
		for n := b.Start; n < b.FirstRule; n++ {
			if t.Kind(n) == lines.Agent && !yield(AgentLine{n, int32(i)}) {
				return
			}
		}
	}
}

// A Rule is an Allow or Disallow line as written.
type Rule struct {
	Allow   bool
	Pattern string
	Line    int
}

// Rule returns the rule on a line.
func (f *File) Rule(line int32) Rule {
	return Rule{f.Table.Kind(line) == lines.Allow, f.Table.Value(line), int(line)}
}

// String returns the rule as a line that is safe to show.
func (r Rule) String() string {
	key := "Disallow:"
	if r.Allow {
		key = "Allow:"
	}
	if r.Pattern == "" {
		return key
	}
	return key + " " + printable.Short(r.Pattern)
}
