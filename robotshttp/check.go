package robotshttp

import (
	"net/url"
	"strings"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/pattern"
)

// A view is what a site asks of one agent.
type view struct {
	agent string
	group *robots.Group
	delay time.Duration // at all hours
	rates []robots.Rate // for some hours; any past the first few count for all
}

func (s *site) viewFor(agent string) *view {
	v := s.view.Load()
	if v == nil || v.agent != agent {
		file := s.file
		if file == nil {
			file = closed
		}
		v = newView(file, agent)
		s.view.Store(v)
	}
	return v
}

func newView(file *robots.Robots, agent string) *view {
	const maxRates = 8
	// Google's dialect would compare a whole header, and so miss the crawler's group.
	v := &view{agent: agent, group: file.Group(robots.Token(agent))}
	v.delay, _ = v.group.CrawlDelay()
	for _, r := range v.group.RequestRates() {
		if r.From != r.Until && len(v.rates) < maxRates {
			v.rates = append(v.rates, r)
		} else {
			v.delay = max(v.delay, r.Interval())
		}
	}
	return v
}

// interval returns the time to leave between requests now: the longest that any record asks for.
func (v *view) interval() time.Duration {
	interval := v.delay
	for _, r := range v.rates {
		if r.Applies(time.Now()) {
			interval = max(interval, r.Interval())
		}
	}
	return interval
}

// check returns the error for a URL or path that may not be fetched. A server
// may or may not resolve "/a/../b", so both readings must be allowed.
func (s *site) check(v *view, rawURL string) error {
	if v.group.Allowed(rawURL) {
		if rawURL = resolveDots(rawURL); rawURL == "" || v.group.Allowed(rawURL) {
			return nil
		}
	}
	if s.file == nil {
		return s.err
	}
	return &DisallowedError{v.agent, v.group.Decide(rawURL)}
}

// resolveDots returns a URL without its "." and ".." segments, or "" if it plainly has none.
func resolveDots(rawURL string) string {
	if !followsSlash(rawURL, '.') && (!followsSlash(rawURL, '%') || !strings.Contains(rawURL, "/%2")) {
		return ""
	}
	target := pattern.Target(rawURL, dialect.RFC)
	end := strings.IndexAny(target+"?", "?#")
	path := escapedDots.Replace(target[:end])
	return anyHost + new(url.URL).ResolveReference(&url.URL{Path: path}).Path + target[end:]
}

// followsSlash looks for c and not for the slash, of which a URL has more.
func followsSlash(s string, c byte) bool {
	for len(s) > 1 {
		i := strings.IndexByte(s[1:], c)
		if i < 0 || s[i] == '/' {
			return i >= 0
		}
		s = s[i+1:]
	}
	return false
}

var escapedDots = strings.NewReplacer("%2e", ".", "%2E", ".")

// anyHost keeps a path that starts with "//" from being taken for a host.
const anyHost = "//host"

// requestTarget returns what net/http would ask for, in a form that Allowed reads rightly.
func requestTarget(u *url.URL) string {
	target := u.RequestURI()
	if strings.HasPrefix(target, "//") {
		return anyHost + target
	}
	return target
}
