package robots

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
)

// Allowed reports whether the group's crawler may fetch url. The longest
// matching pattern decides, an Allow wins a tie, and with no match the URL is
// allowed (RFC 9309, 2.2.2).
//
// Surrounding space aside, url is a path if it starts with one "/" or with
// "?". Anything else starts with a host, after an optional "scheme://" or
// "//", so "example.com/a" is "/a" but "a/b" is "/b". The host is not checked.
// The path and query are matched, case-sensitively. A URL of more than 64 KiB
// is disallowed. The Google dialect matches trailing blanks, as Google does.
func (g *Group) Allowed(url string) bool {
	if len(url) > pattern.MaxURL {
		return false
	}
	rules := g.orEmpty()
	return rules.Allows(rules.Target(url))
}

// AllowedURL is like [Group.Allowed] for the path and query that net/http
// would request for u. A nil u is disallowed.
func (g *Group) AllowedURL(u *url.URL) bool {
	if u == nil {
		return false
	}
	target := u.RequestURI()
	if u.Opaque != "" && (strings.HasPrefix(u.Opaque, "//") || u.Opaque[0] != '/') {
		target = pattern.Target(target, dialect.RFC)
	}
	if len(u.Scheme)+len("://")+len(u.Host)+len(target) > pattern.MaxURL {
		return false
	}
	return g.orEmpty().Allows(target)
}

// Decide is like [Group.Allowed], and also says why.
func (g *Group) Decide(url string) Decision {
	rules := g.orEmpty()
	if len(url) > pattern.MaxURL {
		return Decision{Reason: URLTooLong, Group: rules.Token(), GroupLine: int(rules.Line())}
	}
	target := rules.Target(url)
	if rules.IsRobotsTxt(target) {
		return Decision{Allowed: true, Reason: RobotsTxt, Group: rules.Token(), GroupLine: int(rules.Line())}
	}
	return decision(rules, rules.Decide(target, index.Sets.Match))
}

func decision(g *group.Group, v group.Verdict) Decision {
	d := Decision{Allowed: v.Rule.Allows(), Reason: NoRuleMatched, Group: g.Token(), GroupLine: int(g.Line()), Leaks: v.Leaks}
	switch {
	case g.Exempt():
		d.Reason = CrawlerExempt
	case g.Token() == "":
		d.Reason = NoGroup
	case v.Rule != 0:
		d.Reason, d.Rule = RuleMatched, Rule(g.File().Rule(v.Rule.Line()))
	}
	if v.Bypassed != 0 {
		d.Bypassed = Rule(g.File().Rule(v.Bypassed.Line()))
	}
	return d
}

// A Decision is a verdict on one URL, with its grounds.
//
// So that [Group.Decide] need not allocate, its Group and patterns are parts of
// the file's text, and keep all of that in memory. To keep many Decisions for
// longer than their files, copy those with [strings.Clone].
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
	verdict, token := "disallowed", printable.Short(d.Group)
	if d.Allowed {
		verdict = "allowed"
	}
	s := verdict + ": no rule in the " + token + " group matches"
	if d.Reason == RuleMatched {
		s = fmt.Sprintf("%s by line %d (%v) in the %s group", verdict, d.Rule.Line, d.Rule, token)
	}
	if d.Bypassed.Line != 0 {
		s += fmt.Sprintf("; the * group and its line %d (%v) are not consulted", d.Bypassed.Line, d.Bypassed)
	}
	return s
}
