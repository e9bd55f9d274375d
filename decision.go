package robots

import (
	"fmt"

	"github.com/robots/robots/internal/printable"
)

// A Decision is a verdict on one URL, with its grounds.
type Decision struct {
	Allowed bool
	Reason  Reason
	Rule    Rule // the rule that decided; zero unless Reason is RuleMatched

	// Group is the token of the group used, as first written: "*" for the
	// fallback, or "" if none applies. GroupLine is its first User-agent line.
	Group     string
	GroupLine int

	// Bypassed is the rule by which "*" disallows a URL that a named group
	// allows. It is zero otherwise.
	Bypassed Rule
}

// A Reason says what settled a [Decision].
type Reason int

// The reasons for a verdict.
const (
	NoRuleMatched Reason = iota // allowed: the group has no rule for the URL
	RuleMatched                 // the Decision's Rule settled it
	NoGroup                     // allowed: no group names the agent and there is no "*"
	CrawlerExempt               // allowed: the crawler reads none of the file's groups
	RobotsTxt                   // allowed: the URL is /robots.txt
	URLTooLong                  // disallowed: the URL is over 64 KiB
)

// String returns the verdict and its grounds as a sentence for a site's owner.
// Text from the file is shortened and its control characters are escaped.
func (d Decision) String() string {
	switch d.Reason {
	case NoGroup:
		return "allowed: no group names this agent, and there is no * group"
	case CrawlerExempt:
		return "allowed: this crawler ignores the * group and has none of its own to obey"
	case RobotsTxt:
		return "allowed: /robots.txt is always allowed"
	case URLTooLong:
		return "disallowed: the URL is longer than 64 KiB"
	}
	verdict, group := "disallowed", printable.Short(d.Group)
	if d.Allowed {
		verdict = "allowed"
	}
	s := verdict + ": no rule in the " + group + " group matches"
	if d.Reason == RuleMatched {
		s = fmt.Sprintf("%s by line %d (%v) in the %s group", verdict, d.Rule.Line, d.Rule, group)
	}
	if d.Bypassed.Line != 0 {
		s += fmt.Sprintf("; the * group and its line %d (%v) are not consulted", d.Bypassed.Line, d.Bypassed)
	}
	return s
}

// String returns the rule as a line of robots.txt, for showing: a long pattern
// is shortened and control characters are escaped.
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
