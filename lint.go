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

	// Edits are the change that the message advises, if that is certain. Applied
	// alone, they remove the finding and change no verdict beyond what the
	// message says. They never close the home page to Googlebot or to an unnamed
	// crawler. A UTF-16 file gets none, and [MissingDisallow] leaves them to [Fix].
	Edits []Edit `json:"edits,omitempty"`
}

// An Edit replaces the bytes of the input from Start up to End with Text. The
// Edits of one finding are in order and do not overlap.
type Edit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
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
	MissingSignal     Check = "missing-signal"     // a named group lacks a Content-Signal or Content-Usage opt-out of "*"
	FusedGroups       Check = "fused-groups"       // a group with no rules takes those of the next
	EmptyGroup        Check = "empty-group"        // the last group has no rules
	RuleOutsideGroup  Check = "rule-outside-group" // a rule above the first User-agent
	DeadRule          Check = "dead-rule"          // a rule that decides no URL
	InvalidPattern    Check = "invalid-pattern"    // a path that does not match what it seems to
	InvalidAgent      Check = "invalid-agent"      // a name that does not reach the crawler meant
	RetiredAgent      Check = "retired-agent"      // a token that its crawler does not use
	Syntax            Check = "syntax"             // a line that is misspelt or unreadable
	InvalidValue      Check = "invalid-value"      // a known record that cannot be used
	UnsupportedRecord Check = "unsupported-record" // a record that crawlers ignore
	GoogleDiffers     Check = "google-differs"     // a line whose plain meaning Google misses
	BlocksEverything  Check = "blocks-everything"  // "*" shuts the whole site
	BlockedSearch     Check = "blocked-search"     // Googlebot or bingbot is shut out, and others are not
	BlockedSitemap    Check = "blocked-sitemap"    // a rule blocks a sitemap that the file lists
	BlockedAssets     Check = "blocked-assets"     // a rule keeps search engines from scripts or styles
	Encoding          Check = "encoding"           // the file is not UTF-8
	NotRobots         Check = "not-robots"         // the file is a web page, a program or the like
	TooLarge          Check = "too-large"          // rules past 500 KiB
	AnalysisLimit     Check = "analysis-limit"     // a check was stopped before its end
)

// CheckInfo describes a [Check] for people.
type CheckInfo struct {
	ID      Check  `json:"id"`
	Summary string `json:"summary"` // one sentence
	Help    string `json:"help"`    // why it matters, and what to do
}

// Checks returns every check, in a new slice.
func Checks() []CheckInfo {
	all := make([]CheckInfo, len(lint.Checks))
	for i, c := range lint.Checks {
		all[i] = CheckInfo{Check(c.ID), c.Summary, c.Help}
	}
	return all
}

// Lint returns the problems in a robots.txt, by line, or nil for a sound file.
// It reads the file as [Parse] does.
//
// Work and output are bounded. A file that is built to exceed the bounds gets
// an [AnalysisLimit] warning, never a silent pass.
func Lint(data []byte) []Finding { return findings(lint.Lint(data).Findings) }

func findings(found []lint.Finding) []Finding {
	found = lint.Fold(found)
	all := slices.Grow([]Finding(nil), len(found))
	for _, f := range found {
		leaks := slices.Grow([]Leak(nil), len(f.Leaks))
		for _, leak := range f.Leaks {
			leaks = append(leaks, Leak{ownRule(leak.Rule), strings.Clone(leak.URL)})
		}
		edits := slices.Grow([]Edit(nil), len(f.Edits))
		for _, e := range f.Edits {
			edits = append(edits, Edit{e.Start, e.End, strings.Clone(e.Text)})
		}
		all = append(all, Finding{Check(f.Check), Severity(f.Severity), int(f.Line), f.Message, ownStrings(f.Agents), leaks, f.Omitted, edits})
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
