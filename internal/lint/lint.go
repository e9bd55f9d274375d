// Package lint finds the mistakes in a robots.txt.
//
// A check is a function with a row in [Checks]. It reads the file's [Source],
// and reports each [Finding], with the edits that its message advises if those
// are certain.
package lint

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/search"
)

// A Result is what the checks found in a file.
type Result struct {
	Source   *Source
	Findings []Finding // by line

	// Faulty holds the lines that do not mean what they seem to. Their fault
	// is reported once, and later checks leave their symptoms alone.
	Faulty map[int32]bool

	// NotRobots says that the file is, or largely is, something else.
	NotRobots bool

	Steps int // the work that the checks took, as a search counts it
}

// Lint runs every check on a file.
func Lint(data []byte) *Result { return lint(data, Checks) }

// WhyNotRobots says why a text is no robots.txt, or one that cannot be read. It returns "" for any other.
func WhyNotRobots(text string) string {
	notRobotsAndEncoding := Checks[:2]
	if r := lint([]byte(text), notRobotsAndEncoding); r.NotRobots && len(r.Findings) > 0 {
		return r.Findings[0].Message
	}
	return ""
}

func lint(data []byte, checks []Description) *Result {
	l := &linter{Result: Result{Source: newSource(data), Faulty: map[int32]bool{}}, fused: map[int32]bool{}, leaking: map[string]bool{}}
	l.src, l.file, l.table = l.Source, l.Source.File, &l.Source.File.Table
	l.starDisallows = l.file.Fallback().HasDisallow()
	for i := 0; i < len(checks) && !l.done; i++ {
		l.run(&checks[i])
	}
	l.Steps += min(l.trials.Steps(), math.MaxInt32-l.Steps)
	slices.SortStableFunc(l.Findings, func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) })
	return &l.Result
}

// A linter is what the checks of one file share.
type linter struct {
	Result
	src   *Source
	file  *group.File
	table *lines.Table

	done          bool            // no further check has anything useful to say
	lostAgent     int32           // the first line that was meant for a User-agent line, but is none
	fused         map[int32]bool  // the lines of groups that run into the next
	leaking       map[string]bool // the tokens that missing-disallow has dealt with
	sites         map[string]bool // see ownSites
	starDisallows bool            // "*" has a Disallow that is not empty
	trials        search.Search   // the budget for trying out edits

	// For the check that is running:
	check  Check
	search search.Search
	output int
}

func (l *linter) run(c *Description) {
	l.check, l.output = c.ID, 0
	l.search.Reset()
	c.run(l)
	l.Steps += min(l.search.Steps()+costPerOutputByte*l.output, math.MaxInt32-l.Steps)
	why := "the file is too complex to finish the %s check, so it may have more such problems; use fewer rules, groups or wildcards"
	if l.full() {
		why = "the %s check has too many findings to list them all; fix these and run it again"
	} else if !l.search.Incomplete() {
		return
	}
	l.check, l.output = AnalysisLimit, 0
	l.report(finding(1, Warning, why, c.ID))
}

const costPerOutputByte = 16

// maxOutput is roughly how many bytes of findings one check may produce.
const maxOutput = 4 << 20

// full reports whether the running check has used up its output.
func (l *linter) full() bool { return l.output > maxOutput }

// silent reports whether a finding on a line would be dropped.
func (l *linter) silent(line int32) bool { return l.full() || l.src.Ignores(line, l.check) }

// report adds a finding of the running check, unless a comment silences it.
func (l *linter) report(f Finding) {
	if l.silent(f.Line) {
		return
	}
	f.Check = l.check
	l.output += 100 + len(f.Message)
	for _, leak := range f.Leaks {
		l.output += 40 + len(leak.Rule.Pattern) + len(leak.URL)
	}
	for _, e := range f.Edits {
		l.output += 32 + len(e.Text)
	}
	l.Findings = append(l.Findings, f)
}

// values yields the number and value of each line of some kind that is not faulty.
func (l *linter) values(want func(lines.Kind) bool) iter.Seq2[int32, string] {
	return func(yield func(int32, string) bool) {
		for n := int32(1); n <= l.table.Len(); n++ {
			if want(l.table.Kind(n)) && !l.Faulty[n] && !yield(n, l.table.Value(n)) {
				return
			}
		}
	}
}

// loseAgent notes a User-agent line that crawlers cannot read.
func (l *linter) loseAgent(line int32) {
	if l.lostAgent == 0 || line < l.lostAgent {
		l.lostAgent = line
	}
}
