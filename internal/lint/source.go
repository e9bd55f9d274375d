package lint

import (
	"bytes"
	"unicode"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
)

// A Source is a file with its text, its comments and the position of each line.
// It is not safe for concurrent use.
type Source struct {
	Data []byte      // as given
	Text []byte      // decoded, and cut at the size limit
	File *group.File // in the default dialect

	ignores map[ignore]bool

	// These are worked out when they are first needed.
	starts  []int32 // of each line, from line 1, and then the end of Text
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
	s := &Source{Data: data, File: new(group.File)}
	s.Text, s.File.Truncated = lines.Text(data, dialect.RFC, lines.DefaultMaxBytes)
	s.File.Table.Parse(s.Text, dialect.RFC)
	if bytes.Contains(s.Text, []byte(IgnoreDirective)) {
		s.readIgnores()
	}
	return s
}

func (s *Source) readIgnores() {
	s.ignores = map[ignore]bool{}
	for n, line := range s.Lines {
		_, names, _ := bytes.Cut(line.Comment, []byte(IgnoreDirective))
		if len(line.Body) == 0 {
			n++
		}
		for name := range bytes.FieldsFuncSeq(names, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			s.ignores[ignore{n, Check(bytes.ToLower(name))}] = true
		}
	}
}

// Ignores reports whether a comment silences a check on a line.
func (s *Source) Ignores(line int32, c Check) bool { return s.ignores[ignore{line, c}] }

// Lines yields each line as written, with its number.
func (s *Source) Lines(yield func(int32, *lines.Line) bool) {
	scanner := lines.NewScanner(s.Text, dialect.RFC)
	for n := int32(1); scanner.Scan() && yield(n, &scanner.Line); {
		n++
	}
}

// Line returns line n as written.
func (s *Source) Line(n int32) *lines.Line {
	scanner := lines.NewScanner(s.Text[:s.start(n+1)], dialect.RFC)
	scanner.Next = s.start(n)
	scanner.Scan()
	return &scanner.Line
}

// CommentsAbove returns the first of the comment lines right above line n, or n if there are none.
func (s *Source) CommentsAbove(n int32) int32 {
	for ; n > 1; n-- {
		if line := s.Line(n - 1); len(line.Body) > 0 || line.Comment == nil {
			break
		}
	}
	return n
}

// start returns the offset of line n, which may be one past the last.
func (s *Source) start(n int32) int {
	if s.starts == nil {
		s.starts = make([]int32, 1, s.File.Table.Len()+2)
		for _, line := range s.Lines {
			s.starts = append(s.starts, int32(line.Start))
		}
		s.starts = append(s.starts, int32(len(s.Text)))
	}
	return int(s.starts[n])
}

// Google returns the same lines in Google's dialect.
func (s *Source) Google() *group.File {
	if s.google == nil {
		s.google = group.Parse(s.Text, dialect.Google, len(s.Text))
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
