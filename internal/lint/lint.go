// Package lint finds the mistakes in a robots.txt.
package lint

import (
	"cmp"
	"slices"

	"github.com/robots/robots/internal/group"
)

// A Finding is one problem in a robots.txt.
type Finding struct {
	Check    Check    `json:"check"`
	Severity Severity `json:"severity"`
	Line     int      `json:"line"`
	// Message says what happens and what to write instead. It is one line, and
	// safe to print: text from the file is shortened and escaped.
	Message string   `json:"message"`
	Agents  []string `json:"agents,omitempty"`  // the tokens affected, if only some are
	Leaks   []Leak   `json:"leaks,omitempty"`   // MissingDisallow only: the first 100
	Omitted int      `json:"omitted,omitempty"` // leaks beyond those
}

// A Leak is a Disallow under "*" and a URL that gets past it.
type Leak struct {
	Rule group.Rule `json:"rule"`
	URL  string     `json:"url"` // a path, or a whole URL if the path starts with "//"
}

// A Check is the stable name of a kind of [Finding]. The comment
// "# robots:ignore NAME", on a finding's line or alone on the line above,
// silences it.
type Check string

// The checks. Each has a section in docs/checks.md.
const (
	MissingDisallow   Check = "missing-disallow"   // a named group lacks a Disallow of "*"
	FusedGroups       Check = "fused-groups"       // a group with no rules takes those of the next
	EmptyGroup        Check = "empty-group"        // the last group has no rules
	RuleOutsideGroup  Check = "rule-outside-group" // a rule above the first User-agent
	DeadRule          Check = "dead-rule"          // a rule that decides no URL
	InvalidPattern    Check = "invalid-pattern"    // a path that does not match what it seems to
	InvalidAgent      Check = "invalid-agent"      // a name that does not reach the crawler meant
	Syntax            Check = "syntax"             // a line that is misspelt or unreadable
	InvalidValue      Check = "invalid-value"      // a known record that cannot be used
	UnsupportedRecord Check = "unsupported-record" // a record that crawlers ignore
	GoogleDiffers     Check = "google-differs"     // a line whose plain meaning Google misses
	BlocksEverything  Check = "blocks-everything"  // "*" shuts the whole site
	Encoding          Check = "encoding"           // the file is not UTF-8
	NotRobots         Check = "not-robots"         // the file is a web page or the like
	TooLarge          Check = "too-large"          // rules past 500 KiB
	AnalysisLimit     Check = "analysis-limit"     // a check was stopped before its end
)

// checks run in this order. A cause comes before its symptoms, so that it can
// keep them from being reported.
var checks = []struct {
	id  Check
	run func(*linter)
}{
	{NotRobots, checkNotRobots},
	{Encoding, checkEncoding},
	{TooLarge, checkTooLarge},
	{Syntax, checkSyntax},
	{InvalidAgent, checkAgents},
	{InvalidPattern, checkPatterns},
	{InvalidValue, checkValues},
	{UnsupportedRecord, checkUnsupported},
	{GoogleDiffers, checkGoogleDiffers},
	{RuleOutsideGroup, checkOutsideGroup},
	{FusedGroups, checkFusedGroups},
	{EmptyGroup, checkEmptyGroup},
	{MissingDisallow, checkMissingDisallow},
	{DeadRule, checkDeadRules},
	{BlocksEverything, checkBlocksEverything},
}

// Lint returns the problems in a robots.txt, by line, or nil for a sound file.
// It reads the file as [Parse] does.
//
// Work and output are bounded. A file that is built to exceed the bounds gets
// an [AnalysisLimit] warning, never a silent pass.
func Lint(data []byte) []Finding { return newLinter(data).run() }

func (l *linter) run() []Finding {
	for _, c := range checks {
		l.runCheck(c.id, c.run)
	}
	slices.SortStableFunc(l.findings, func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) })
	return l.findings
}

// A Severity says how much a [Finding] matters. They compare in order.
type Severity int

// The severities.
const (
	Info    Severity = iota // harmless, or perhaps meant
	Warning                 // probably not what the owner meant
	Error                   // crawlers lose a rule, or the file
)
