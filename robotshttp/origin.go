package robotshttp

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"github.com/robots/robots/internal/pattern"
)

// Origin returns the address of the robots.txt that governs a URL, such as
// "https://example.com/robots.txt". Two URLs share rules and a pace exactly
// when they have the same one, so it is the key to partition a queue by.
//
// Case and default ports are folded. A host in Unicode and its Punycode form
// are not. It is an error if rawURL is not an absolute http or https URL.
func Origin(rawURL string) (string, error) {
	o, err := parseOrigin(rawURL)
	if err != nil {
		return "", err
	}
	return o.robotsTxt().String(), nil
}

// An origin is a scheme, and a host with any port that is not the default.
type origin struct{ scheme, host string }

func (o origin) robotsTxt() *url.URL {
	return &url.URL{Scheme: o.scheme, Host: o.host, Path: pattern.RobotsTxt}
}

func parseOrigin(rawURL string) (origin, error) {
	// The rest may hold a malformed escape, which is only text to robots.txt.
	raw := cutOrigin(strings.TrimSpace(rawURL))
	u, err := url.Parse(raw.scheme + "://" + raw.host)
	if err != nil {
		return origin{}, errNotHTTP
	}
	return originOf(u)
}

// cutOrigin returns the start of a URL as written.
func cutOrigin(rawURL string) origin {
	scheme, rest, _ := strings.Cut(rawURL, "://")
	return origin{scheme, rest[:pattern.HostLen(rest)]}
}

func originOf(u *url.URL) (origin, error) {
	o := origin{strings.ToLower(u.Scheme), strings.ToLower(u.Host)}
	if !isHTTP(o.scheme) || u.Hostname() == "" {
		return origin{}, errNotHTTP
	}
	o.host = strings.TrimSuffix(o.host, ":"+u.Port())
	if port := strings.TrimLeft(u.Port(), "0"); u.Port() != "" && o.scheme+port != "http80" && o.scheme+port != "https443" {
		o.host += ":" + cmp.Or(port, "0")
	}
	return o, nil
}

func isHTTP(scheme string) bool { return scheme == "http" || scheme == "https" }

// errNotHTTP does not quote the URL, which may hold a password.
var errNotHTTP = errors.New("robotshttp: not an absolute http or https URL with a valid host")
