package robotshttp

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/robots/robots/internal/pattern"
)

// Origin returns the address of the robots.txt that governs a URL, such as
// "https://example.com/robots.txt". URLs that share rules and a pace have the
// same one, so it is the key to partition a queue by.
//
// Case and default ports are folded, and a host in Unicode is given in
// Punycode. It is an error if rawURL is not an absolute http or https URL.
func Origin(rawURL string) (string, error) {
	written, err := parseOrigin(rawURL)
	if err != nil {
		return "", err
	}
	written.host = strings.Map(func(r rune) rune {
		if r == 'İ' { // whose lower case, "i", would name another host
			return r
		}
		return unicode.ToLower(r)
	}, written.host)
	o, err := written.canonical()
	if err != nil {
		return "", err
	}
	return o.robotsTxt().String(), nil
}

// An origin is a scheme and a host, with any port. Only canonical ones are
// stored, so a lookup can first try an origin as it was written.
type origin struct{ scheme, host string }

// cutOrigin returns the start of a URL as written, without checking it.
func cutOrigin(rawURL string) origin {
	scheme := "https"
	rest, ok := strings.CutPrefix(rawURL, "https://") // which is quicker than a search
	if !ok {
		scheme, rest, _ = strings.Cut(rawURL, "://")
	}
	return origin{scheme, rest[:pattern.HostLen(rest)]}
}

// parseOrigin returns the origin of a URL as net/url reads it.
func parseOrigin(rawURL string) (origin, error) {
	// The rest may hold a malformed escape, which is only text to robots.txt.
	start := cutOrigin(strings.TrimSpace(rawURL))
	u, err := url.Parse(start.scheme + "://" + start.host)
	if err != nil {
		return origin{}, errNotHTTP
	}
	return origin{u.Scheme, u.Host}, nil
}

// maxHost is the length of the longest name in the DNS, with a port.
const maxHost = 255 + len(":65535")

// canonical returns o as a server takes it from the Host header: in Punycode
// and lower case, with no default port.
func (o origin) canonical() (origin, error) {
	if !isASCII(o.host) && len(o.host) <= utf8.UTFMax*maxHost {
		o.host = hostHeader(o.host)
	}
	u := url.URL{Scheme: strings.ToLower(o.scheme), Host: strings.ToLower(o.host)}
	notInHost := func(r rune) bool { return r <= ' ' || r == '/' || r == '?' || r == '#' || r == '@' }
	if !isHTTP(u.Scheme) || u.Hostname() == "" || len(u.Host) > maxHost || strings.ContainsFunc(u.Host, notInHost) {
		return origin{}, errNotHTTP
	}
	o = origin{u.Scheme, strings.TrimSuffix(u.Host, ":"+u.Port())}
	if port := strings.TrimLeft(u.Port(), "0"); u.Port() != "" && o.scheme+port != "http80" && o.scheme+port != "https443" {
		o.host += ":" + cmp.Or(port, "0")
	}
	return o, nil
}

// originOf returns the canonical origin of u, or else the zero one, to which no request goes.
func originOf(u *url.URL) origin {
	o, _ := origin{u.Scheme, u.Host}.canonical()
	return o
}

// hostHeader returns the Host header that net/http sends for a host, or "".
// The standard library offers its Punycode in no other way.
func hostHeader(host string) string {
	var wire strings.Builder
	_ = (&http.Request{URL: &url.URL{Host: host}}).Write(&wire) // on an error there is no Host line
	_, rest, _ := strings.Cut(wire.String(), "\r\nHost: ")
	header, _, _ := strings.Cut(rest, "\r\n")
	return header
}

// is reports whether two origins are the same, however they are written.
func (o origin) is(other origin) bool {
	a, errA := o.canonical()
	b, errB := other.canonical()
	return a == b && errA == nil && errB == nil
}

// clone returns an origin that does not keep a whole URL in memory.
func (o origin) clone() origin { return origin{strings.Clone(o.scheme), strings.Clone(o.host)} }

func (o origin) robotsTxt() *url.URL {
	return &url.URL{Scheme: o.scheme, Host: o.host, Path: pattern.RobotsTxt}
}

func isHTTP(scheme string) bool { return scheme == "http" || scheme == "https" }

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// errNotHTTP does not quote the URL, which may hold a password.
var errNotHTTP = errors.New("robotshttp: not an absolute http or https URL with a valid host")

// An originMap is read without a lock and, unlike a built-in map, gives back
// the memory of deleted keys. A string hashes faster than an origin, hence two.
type originMap[V any] struct{ http, https sync.Map }

func (m *originMap[V]) hosts(o origin) *sync.Map {
	if o.scheme == "https" {
		return &m.https
	}
	return &m.http
}

func (m *originMap[V]) get(o origin) *V {
	if !isHTTP(o.scheme) {
		return nil
	}
	found, _ := m.hosts(o).Load(o.host)
	v, _ := found.(*V)
	return v
}

func (m *originMap[V]) values(yield func(*V) bool) {
	for _, hosts := range []*sync.Map{&m.http, &m.https} {
		for _, v := range hosts.Range {
			if !yield(v.(*V)) {
				return
			}
		}
	}
}

func (m *originMap[V]) set(o origin, v *V) { m.hosts(o).Store(o.host, v) }

func (m *originMap[V]) delete(o origin) { m.hosts(o).Delete(o.host) }
