package robots

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robots/robots/internal/lint"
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

// String returns the finding as "line 3: warning: message (check)".
func (f Finding) String() string {
	return fmt.Sprintf("line %d: %v: %s (%s)", f.Line, f.Severity, f.Message, f.Check)
}

// A Leak is a Disallow under "*" and a URL that gets past it.
type Leak struct {
	Rule Rule   `json:"rule"`
	URL  string `json:"url"` // a path, or a whole URL if the path starts with "//"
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

// Lint returns the problems in a robots.txt, by line, or nil for a sound file.
// It reads the file as [Parse] does.
//
// Work and output are bounded. A file that is built to exceed the bounds gets
// an [AnalysisLimit] warning, never a silent pass.
func Lint(data []byte) []Finding { return findings(lint.Lint(data)) }

func findings(found []lint.Finding) []Finding {
	all := slices.Grow([]Finding(nil), len(found))
	for _, f := range found {
		leaks := slices.Grow([]Leak(nil), len(f.Leaks))
		for _, leak := range f.Leaks {
			leaks = append(leaks, Leak{Rule(leak.Rule), leak.URL})
		}
		all = append(all, Finding{Check(f.Check), Severity(f.Severity), f.Line, f.Message, f.Agents, leaks, f.Omitted})
	}
	return all
}

// A Severity says how much a [Finding] matters. They compare in order.
type Severity int

// The severities.
const (
	Info    Severity = iota // harmless, or perhaps meant
	Warning                 // probably not what the owner meant
	Error                   // crawlers lose a rule, or the file
)

var severityNames = []string{"info", "warning", "error"}

// String returns "info", "warning" or "error".
func (s Severity) String() string {
	if s < Info || s > Error {
		return fmt.Sprintf("Severity(%d)", int(s))
	}
	return severityNames[s]
}

// MarshalText returns the same as String.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "info", "warning" or "error", in any case.
func (s *Severity) UnmarshalText(text []byte) error {
	i := slices.Index(severityNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("%q is not info, warning or error", text)
	}
	*s = Severity(i)
	return nil
}
