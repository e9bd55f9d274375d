package robotshttp

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/pattern"
)

// A target is what a request asks for, and of whom. It is either a URL that a
// caller gave as text, or the URL of an http.Request.
type target struct {
	origin origin // as written
	text   string
	url    *url.URL
}

func textTarget(rawURL string) target { return target{origin: cutOrigin(rawURL), text: rawURL} }

// requestTarget returns what net/http would send for req.
func requestTarget(req *http.Request) (target, error) {
	u := req.URL
	if u == nil {
		return target{}, errNotHTTP
	}
	t := target{origin: origin{u.Scheme, cmp.Or(req.Host, u.Host)}, url: u}
	if u.Opaque == "" && (u.Path == "" || u.Path[0] == '/') {
		return t, nil
	}
	sent := u.RequestURI()
	if sent[0] == '/' || sent == "*" {
		return t, nil
	}
	// A whole URL in the request line overrides the Host header (RFC 9112, 3.2.2).
	named, err := parseOrigin(sent)
	if err != nil || named.scheme != u.Scheme {
		return target{}, errNoPath
	}
	t.origin = named
	return t, nil
}

// Servers and proxies each guess differently at such a request, so none can be checked.
var errNoPath = errors.New(`robotshttp: the URL's Path or Opaque does not start with "/"`)

// resolve returns t's canonical origin. If a request for t connects to some
// other spelling or address, it returns that server too.
func (t *target) resolve() (o origin, server string, err error) {
	written := t.origin
	if t.url != nil {
		server = t.url.Host
	} else if written, err = parseOrigin(t.text); err == nil {
		server = written.host
	} else {
		return origin{}, "", err
	}
	// net/http turns a Unicode name into ASCII in one way to connect, and in
	// another for the Host header, so the canonical name may not reach its server.
	if server == written.host && isASCII(server) {
		server = ""
	}
	o, err = written.canonical()
	return o, server, err
}

// refusal returns g's decision against t, if there is one. Servers differ in
// whether they resolve "/a/../b", and in whether a "#" that is sent ends the
// URL, so each of those readings must be allowed.
func (t *target) refusal(g *robots.Group) (robots.Decision, bool) {
	if t.url == nil {
		return refusal(g, t.text)
	}
	u := t.url
	if u.Opaque == "" && u.Path != "*" && !followsSlash(u.Path, '.') && isPlainQuery(u.RawQuery) && g.AllowedURL(u) {
		return robots.Decision{}, false
	}
	sent := u.RequestURI()
	if sent[0] == '/' || sent == "*" {
		sent = anyHost + "/" + strings.TrimPrefix(sent, "/")
	}
	if d, refused := refusal(g, sent); refused {
		return d, true
	}
	// The final "#" keeps trailing space, which is sent too, from being trimmed.
	return refusal(g, strings.ReplaceAll(sent, "#", "%23")+"#")
}

// isPlainQuery reports whether a query reads the same as sent and as part of a URL.
func isPlainQuery(query string) bool {
	return query == "" || query[len(query)-1]-'!' <= '~'-'!' && strings.IndexByte(query, '#') < 0
}

// refusal returns g's decision against a URL, as written or with its dot segments resolved.
func refusal(g *robots.Group, rawURL string) (robots.Decision, bool) {
	if g.Allowed(rawURL) {
		if rawURL = resolveDots(rawURL); rawURL == "" || g.Allowed(rawURL) {
			return robots.Decision{}, false
		}
	}
	return g.Decide(rawURL), true
}

// resolveDots returns a URL without its "." and ".." segments, or "" if it plainly has none.
func resolveDots(rawURL string) string {
	if !followsSlash(rawURL, '.') && (!followsSlash(rawURL, '%') || !strings.Contains(rawURL, "/%2")) {
		return ""
	}
	rest := pattern.Target(rawURL, false)
	end := strings.IndexAny(rest+"?", "?#")
	path := escapedDots.Replace(rest[:end])
	return anyHost + new(url.URL).ResolveReference(&url.URL{Path: path}).Path + rest[end:]
}

// followsSlash reports whether s holds "/" and then c. It searches for c,
// which is the rarer of the two in a URL.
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
