package robots

import (
	"net/url"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/pattern"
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
	g = g.orEmpty()
	return g.allows(pattern.Target(url, g.google))
}

// AllowedURL is like [Group.Allowed] for the path and query that net/http
// would request for u. A nil u is disallowed.
func (g *Group) AllowedURL(u *url.URL) bool {
	if u == nil {
		return false
	}
	target := pattern.RequestURI(u)
	if u.Opaque != "" && (strings.HasPrefix(u.Opaque, "//") || u.Opaque[0] != '/') {
		target = pattern.Target(target, false)
	}
	if len(u.Scheme)+len("://")+len(u.Host)+len(target) > pattern.MaxURL {
		return false
	}
	return g.orEmpty().allows(target)
}

// Decide is like [Group.Allowed], and also says why.
func (g *Group) Decide(url string) Decision { return g.orEmpty().decide(url, index.Sets.Match) }

func (g *Group) decide(url string, match func(sets index.Sets, target string, google bool) index.Rank) Decision {
	d := Decision{Reason: NoRuleMatched, Group: g.token, GroupLine: g.line()}
	if len(url) > pattern.MaxURL {
		d.Reason = URLTooLong
		return d
	}
	target := pattern.Target(url, g.google)
	if g.isRobotsTxt(target) {
		d.Allowed, d.Reason = true, RobotsTxt
		return d
	}
	best := match(g.sets, target, g.google)
	d.Allowed = best.Allows()
	switch {
	case g.exempt:
		d.Reason = CrawlerExempt
	case g.token == "":
		d.Reason = NoGroup
	case best != 0:
		d.Reason, d.Rule = RuleMatched, g.file.rule(best.Line())
	}
	if d.Allowed && g.token != "" && g.token != agent.Any {
		if other := match(g.file.fallback().sets, target, g.google); !other.Allows() {
			d.Bypassed, d.Leaks = g.file.rule(other.Line()), isLeak(other, best)
		}
	}
	return d
}

func (g *Group) allows(target string) bool {
	return g.sets.Match(target, g.google).Allows() || g.isRobotsTxt(target)
}

// isRobotsTxt reports whether target is robots.txt itself, to which no rule
// applies (RFC 9309, 2.2.2). Google's parser makes no such exception.
func (g *Group) isRobotsTxt(target string) bool {
	return !g.google && pattern.IsRobotsTxt(target)
}
