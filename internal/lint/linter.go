package lint

import (
	"bytes"
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/search"
)

// maxOutput is roughly how many bytes of findings one check may produce.
const maxOutput = 4 << 20

// A linter holds one file while it is checked.
type linter struct {
	data         []byte // as given
	text         []byte // decoded, and cut at the size limit
	file         *group.File
	google       *group.File // text as Google reads it; see asGoogle
	knownClasses []group.Class

	ignores   map[ignore]bool
	foreign   bool           // much of the file is not robots.txt, so stray lines are no news
	explained map[int32]bool // lines whose fault has been reported
	lostAgent int32          // the first of them that was meant for a User-agent line
	findings  []Finding

	// For the check that is running:
	check  Check
	search search.Search
	output int
}

const ignoreDirective = "robots:ignore"

// An ignore is a "robots:ignore" comment, with the line that it applies to.
type ignore struct {
	line  int
	check Check
}

func newLinter(data []byte) *linter {
	l := &linter{data: data}
	l.file = new(group.File)
	l.text, l.file.Truncated = lines.Text(data, dialect.RFC, lines.DefaultMaxBytes)
	l.file.Table.Parse(l.text, dialect.RFC)
	l.readIgnores()
	return l
}

func (l *linter) readIgnores() {
	if !bytes.Contains(l.text, []byte(ignoreDirective)) {
		return
	}
	l.ignores = map[ignore]bool{}
	for n, line := range l.lines {
		_, names, _ := bytes.Cut(line.Comment, []byte(ignoreDirective))
		if len(line.Body) == 0 {
			n++
		}
		for name := range bytes.FieldsFuncSeq(names, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			l.ignores[ignore{int(n), Check(bytes.ToLower(name))}] = true
		}
	}
}

// lines yields each line as written, with its number.
func (l *linter) lines(yield func(int32, *lines.Line) bool) {
	s := lines.NewScanner(l.text, dialect.RFC)
	for n := int32(1); s.Scan() && yield(n, &s.Line); {
		n++
	}
}

// values yields the number and value of each line of some kind that has not
// been explained. A record's value comes with its key.
func (l *linter) values(want func(lines.Kind) bool) iter.Seq2[int32, string] {
	return func(yield func(int32, string) bool) {
		t := &l.file.Table
		for n := int32(1); n <= t.Len(); n++ {
			if want(t.Kind(n)) && !l.explained[n] && !yield(n, t.Value(n)) {
				return
			}
		}
	}
}

func (l *linter) classes() []group.Class {
	if l.knownClasses == nil {
		l.knownClasses = l.file.Classes()
	}
	return l.knownClasses
}

// asGoogle returns the same lines in Google's dialect.
func (l *linter) asGoogle() *group.File {
	if l.google == nil {
		l.google = group.Parse(l.text, dialect.Google, len(l.text))
	}
	return l.google
}

func (l *linter) runCheck(id Check, run func(*linter)) {
	l.check, l.output = id, 0
	l.search.Reset()
	run(l)
	why := "the file is too complex to finish the %s check, so it may have more such problems; use fewer rules, groups or wildcards"
	if l.full() {
		why = "the %s check has too many findings to list them all; mend these and run it again"
	} else if !l.search.Incomplete() {
		return
	}
	l.check, l.output = AnalysisLimit, 0
	l.reportf(1, Warning, why, id)
}

// full reports whether the running check has used up its output.
func (l *linter) full() bool { return l.output > maxOutput }

// report adds a finding of the running check, unless a comment silences it.
func (l *linter) report(f Finding) {
	f.Check = l.check
	if l.full() || l.ignores[ignore{f.Line, f.Check}] {
		return
	}
	l.output += 100 + len(f.Message)
	for _, leak := range f.Leaks {
		l.output += 40 + len(leak.Rule.Pattern) + len(leak.URL)
	}
	l.findings = append(l.findings, f)
}

func (l *linter) reportf(line int32, severity Severity, format string, args ...any) {
	l.reportFor(nil, line, severity, format, args...)
}

// reportFor is reportf for a finding that affects only some agents.
func (l *linter) reportFor(agents []string, line int32, severity Severity, format string, args ...any) {
	if !l.full() {
		l.report(Finding{Severity: severity, Line: int(line), Message: fmt.Sprintf(format, args...), Agents: agents})
	}
}

// loseAgent notes a User-agent line that crawlers cannot read.
func (l *linter) loseAgent(line int32) {
	if l.lostAgent == 0 || line < l.lostAgent {
		l.lostAgent = line
	}
}

// explain keeps later checks from reporting the symptoms of a line's fault.
func (l *linter) explain(line int32) {
	if l.explained == nil {
		l.explained = map[int32]bool{}
	}
	l.explained[line] = true
}

// quote makes text from the file fit for a message.
func quote[S string | []byte](s S) string {
	return `"` + printable.Short(string(s[:min(len(s), 200)])) + `"`
}

// listOf names a few tokens for a message: "a, b, c and 5 more".
func listOf(tokens []string) string {
	const most = 3
	names := make([]string, 0, most+1)
	for _, token := range tokens[:min(len(tokens), most+1)] {
		names = append(names, printable.Short(token))
	}
	if len(tokens) > most+1 {
		names[most] = fmt.Sprint(len(tokens)-most, " more")
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// others mentions how many more lines a finding stands for.
func others(count int) string {
	switch count {
	case 0:
		return ""
	case 1:
		return " (and 1 more line like it)"
	}
	return fmt.Sprintf(" (and %d more lines like it)", count)
}
