package lint

import (
	"strings"
	"unicode"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
)

// A Source is a file with its text, its comments and the position of each line.
// It is not safe for concurrent use.
type Source struct {
	Data []byte      // as given
	Text string      // decoded, and cut at the size limit
	File *group.File // in the default dialect

	hasComments bool
	ignores     map[ignore]bool

	// These are worked out when they are first needed.
	google  *group.File
	classes []group.Class
	vitals  []Vital
}

// IgnoreDirective starts the list of checks that a comment silences.
const IgnoreDirective = "robots:ignore"

type ignore struct {
	line  int32
	check Check
}

func newSource(data []byte) *Source {
	file := group.Parse(data, dialect.RFC, lines.DefaultMaxBytes)
	s := &Source{Data: data, Text: file.Table.Text, File: file, hasComments: strings.Contains(file.Table.Text, "#")}
	if s.hasComments && strings.Contains(s.Text, IgnoreDirective) {
		s.readIgnores()
	}
	return s
}

func (s *Source) readIgnores() {
	s.ignores = map[ignore]bool{}
	for n, line := range s.Lines {
		_, names, _ := strings.Cut(line.Comment, IgnoreDirective)
		if len(line.Body) == 0 {
			n++
		}
		for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			s.ignores[ignore{n, Check(strings.ToLower(name))}] = true
		}
	}
}

// Ignores reports whether a comment silences a check on a line.
func (s *Source) Ignores(line int32, c Check) bool { return s.ignores[ignore{line, c}] }

// Lines yields each line as written, with its number.
func (s *Source) Lines(yield func(int32, *lines.Line) bool) {
	var line lines.Line
	for n := int32(1); n <= s.File.Table.Len(); n++ {
		if line = s.File.Table.Line(n); !yield(n, &line) {
			return
		}
	}
}

// Line returns line n as written.
func (s *Source) Line(n int32) *lines.Line {
	line := s.File.Table.Line(n)
	return &line
}

// CommentsAbove returns the first of the comment lines right above line n, or n if there are none.
func (s *Source) CommentsAbove(n int32) int32 {
	for ; n > 1; n-- {
		if line := s.Line(n - 1); !line.IsComment() {
			break
		}
	}
	return n
}

// Google returns the same lines in Google's dialect.
func (s *Source) Google() *group.File {
	if s.google == nil {
		s.google = new(group.File)
		s.google.Table.Parse(s.Text, dialect.Google)
	}
	return s.google
}

// Classes returns the classes of the file's agents.
func (s *Source) Classes() []group.Class {
	if s.classes == nil {
		s.classes = s.File.Classes()
	}
	return s.classes
}

// AgentCounts returns how many agents each block names.
func (s *Source) AgentCounts() []int {
	counts := make([]int, len(s.File.Table.Blocks))
	for _, g := range s.File.Groups() {
		for _, a := range g.AgentLines() {
			counts[a.Block]++
		}
	}
	return counts
}

func (s *Source) countLines(test func(int32, *lines.Line) bool) (t tally) {
	for n, line := range s.Lines {
		if test(n, line) {
			t.add(n)
		}
	}
	return t
}
