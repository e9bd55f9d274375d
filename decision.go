package robots

import (
	"fmt"

	"github.com/robots/robots/internal/printable"
)

// A Decision is a verdict on one URL, with its grounds.
type Decision struct {
	Allowed bool   `json:"allowed"`
	Reason  Reason `json:"reason"`
	Rule    Rule   `json:"rule,omitzero"` // the rule that decided; zero unless Reason is RuleMatched

	// Group is the token of the group used, as first written: "*" for the
	// fallback, or "" if none applies. GroupLine is its first User-agent line.
	Group     string `json:"group,omitempty"`
	GroupLine int    `json:"groupLine,omitempty"`

	// Bypassed is the rule by which "*" disallows a URL that a named group
	// allows. It is zero otherwise. Leaks reports whether that looks like an
	// oversight, in the sense of [MissingDisallow], and not like an exception.
	Bypassed Rule `json:"bypassed,omitzero"`
	Leaks    bool `json:"leaks,omitempty"`
}

// A Reason says what settled a [Decision].
type Reason string

// The reasons for a verdict.
const (
	RuleMatched   Reason = "rule"           // the Decision's Rule settled it
	NoRuleMatched Reason = "no-rule"        // allowed: the group has no rule for the URL
	NoGroup       Reason = "no-group"       // allowed: no group names the agent and there is no "*"
	CrawlerExempt Reason = "crawler-exempt" // allowed: the crawler reads none of the file's groups
	RobotsTxt     Reason = "robots-txt"     // allowed: the URL is /robots.txt
	URLTooLong    Reason = "url-too-long"   // disallowed: the URL is over 64 KiB
)

// String returns the verdict and its grounds as a sentence for a site's owner.
// Text from the file is shortened and its control characters are escaped.
func (d Decision) String() string {
	switch d.Reason {
	case "":
		return "no decision"
	case NoGroup:
		return "allowed: no group names this agent, and there is no * group"
	case CrawlerExempt:
		return "allowed: this crawler ignores the * group, and no other binds it"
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
