package robotshttp

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/pattern"
)

// A target is what a request asks for, and of whom. It is either a URL that a
// caller gave as text, or an http.Request.
type target struct {
	origin origin // as written
	text   string
	req    *http.Request
}

func textTarget(rawURL string) target { return target{origin: cutOrigin(rawURL), text: rawURL} }

// setRequest makes t what net/http would send for req.
func (t *target) setRequest(req *http.Request) error {
	u := req.URL
	if u == nil {
		return errNotHTTP
	}
	t.req, t.origin.scheme, t.origin.host = req, u.Scheme, req.Host
	if req.Host == "" {
		t.origin.host = u.Host
	}
	if u.Opaque == "" && (u.Path == "" || u.Path[0] == '/') {
		return nil
	}
	sent := u.RequestURI()
	if sent[0] == '/' || sent == "*" {
		return nil
	}
	// A whole URL in the request line overrides the Host header (RFC 9112, 3.2.2).
	named, err := parseOrigin(sent)
	if err != nil || !strings.EqualFold(cutOrigin(sent).scheme, u.Scheme) {
		return errNoPath
	}
	t.origin = named
	return nil
}

// Servers and proxies each guess differently at such a request, so none can be checked.
var errNoPath = errors.New(`robotshttp: the URL's Path or Opaque does not start with "/"`)

// resolve returns t's canonical origin. If a request for t connects to some
// other spelling or address, it returns that server too.
func (t *target) resolve() (o origin, server string, err error) {
	written := t.origin
	if t.req != nil {
		server = t.req.URL.Host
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

// revisits reports whether t is a redirect whose chain has been to an origin
// before. It may have left and come back, as by way of a login page. A very
// long chain does not count, or a loop would be followed at full speed.
func (t *target) revisits(o origin) (found bool) {
	for req, hops := t.req, 0; req != nil && req.Response != nil && req.Response.Request != nil; hops++ {
		if hops == maxHops {
			return false
		}
		req = req.Response.Request
		var earlier target
		found = found || earlier.setRequest(req) == nil && earlier.origin.is(o)
	}
	return found
}

// disallowedAs returns a reading of t that g disallows, or "" if there is none.
// Servers differ in whether they resolve "/a/../b", and in whether a "#" that
// is sent ends the URL, so each of those readings must be allowed.
func (t *target) disallowedAs(g *robots.Group) string {
	if t.req == nil {
		afterHost := t.text[len(t.origin.scheme)+len("://")+len(t.origin.host):]
		return disallowedAs(g, t.text, afterHost)
	}
	u := t.req.URL
	if u.Opaque == "" && u.Path != "*" && !followsSlash(u.Path, '.') && isPlainQuery(u.RawQuery) && g.AllowedURL(u) {
		return ""
	}
	sent := u.RequestURI()
	if sent[0] != '/' && sent != "*" {
		sent = sent[len(u.Scheme)+len("://"):]
		sent = sent[pattern.HostLen(sent):]
	}
	if !strings.HasPrefix(sent, "/") {
		sent = "/" + sent
	}
	if reading := disallowedAs(g, pattern.AsURL(sent), sent); reading != "" {
		return reading
	}
	// The final "#" keeps trailing space, which is sent too, from being trimmed.
	whole := strings.ReplaceAll(sent, "#", "%23") + "#"
	return disallowedAs(g, pattern.AsURL(whole), whole)
}

// isPlainQuery reports whether a query reads the same as sent and as part of a URL.
func isPlainQuery(query string) bool {
	return query == "" || query[len(query)-1]-'!' <= '~'-'!' && strings.IndexByte(query, '#') < 0
}

// disallowedAs returns a URL, as written or without its dot segments, if g disallows it.
func disallowedAs(g *robots.Group, rawURL, afterHost string) string {
	if !g.Allowed(rawURL) {
		return rawURL
	}
	if followsSlash(afterHost, '.') || followsSlash(afterHost, '%') && strings.Contains(afterHost, "/%2") {
		if resolved := pattern.AsURL(resolveDots(strings.TrimSpace(afterHost))); !g.Allowed(resolved) {
			return resolved
		}
	}
	return ""
}

// resolveDots removes the "." and ".." segments from what follows a host.
func resolveDots(afterHost string) string {
	end := strings.IndexAny(afterHost+"?", "?#")
	path := escapedDots.Replace(afterHost[:end])
	return new(url.URL).ResolveReference(&url.URL{Path: path}).Path + afterHost[end:]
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
