package robots

import (
	"net/url"
	"slices"
	"strings"
	"sync"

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
// is disallowed.
func (g *Group) Allowed(url string) bool {
	if len(url) > pattern.MaxURL {
		return false
	}
	best, _ := g.orEmpty().match(pattern.Target(url))
	return best.Allows()
}

// AllowedURL is like [Group.Allowed] for the path and query that net/http
// would request for u. A nil u is disallowed.
func (g *Group) AllowedURL(u *url.URL) bool {
	if u == nil {
		return false
	}
	target := u.RequestURI()
	if u.Opaque != "" && (strings.HasPrefix(u.Opaque, "//") || u.Opaque[0] != '/') {
		target = pattern.Target(target)
	}
	if len(u.Scheme)+len("://")+len(u.Host)+len(target) > pattern.MaxURL {
		return false
	}
	best, _ := g.orEmpty().match(target)
	return best.Allows()
}

// Decide is like [Group.Allowed], and also says why.
func (g *Group) Decide(url string) Decision {
	g = g.orEmpty()
	d := Decision{Group: g.token, GroupLine: g.line()}
	if len(url) > pattern.MaxURL {
		d.Reason = URLTooLong
		return d
	}
	target := pattern.Target(url)
	best, isRobotsTxt := g.match(target)
	d.Allowed = best.Allows()
	switch {
	case isRobotsTxt:
		d.Reason = RobotsTxt
	case g.exempt:
		d.Reason = CrawlerExempt
	case g.token == "":
		d.Reason = NoGroup
	case best != 0:
		d.Reason, d.Rule = RuleMatched, g.file.rule(best.Line())
	}
	if d.Allowed && g.token != "" && g.token != agent.Any {
		if other, _ := g.file.fallback().match(target); !other.Allows() {
			d.Bypassed = g.file.rule(other.Line())
		}
	}
	return d
}

var pathBuffers = sync.Pool{New: func() any { return new([]byte) }}

// match returns the rank of the rule that decides a path and query. No rule
// decides robots.txt itself (RFC 9309, 2.2.2), except for Google.
func (g *Group) match(target string) (best index.Rank, isRobotsTxt bool) {
	var small [192]byte
	buf, google := small[:0], g.file.table.Google
	if room := pattern.Room(target); room > len(small) {
		large := pathBuffers.Get().(*[]byte)
		defer pathBuffers.Put(large)
		*large = slices.Grow(*large, room)
		buf = *large
	}
	p := pattern.NewPath(buf, target, google)
	if !google && p.IsRobotsTxt() {
		return 0, true
	}
	return g.sets.Best(&p), false
}
