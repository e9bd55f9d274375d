// Package urlarg checks URLs that a person typed. The matcher takes any text
// for a URL, so a slip would silently get the verdict for some other path.
package urlarg

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
)

// Check returns an error unless s is clearly a URL or a path.
func Check(s string) error {
	if isUsual(s) {
		return nil
	}
	s = strings.TrimSpace(s)
	if hasSecondPart(s) {
		return fmt.Errorf(`"%s" has a tab, a line end or a second URL in it; give each URL alone`, printable.Short(s))
	}
	if isClear(s) {
		return nil
	}
	return fmt.Errorf(`"%s" is neither a URL nor a path; start it with "/" or "https://"`, printable.Short(s))
}

// CheckSite returns an error unless s is clearly a host or an http(s) address.
func CheckSite(s string) error {
	scheme, rest, hasScheme := strings.Cut(s, "://")
	if !hasScheme {
		scheme, rest = "https", s
	}
	u, err := url.Parse(scheme + "://" + rest[:pattern.HostLen(rest)])
	switch {
	case err == nil && u.User != nil && hasScheme:
		return fmt.Errorf("%s has credentials in it, and crawlers send none", printable.Short(u.Host))
	case err != nil, u.Scheme != "http" && u.Scheme != "https", u.User != nil, hasSecondPart(s):
	case isHostName(strings.TrimSuffix(u.Hostname(), ".")), hasScheme && u.Host != "" && !strings.ContainsAny(u.Host, `,;"`):
		return nil
	}
	return fmt.Errorf(`"%s" is neither a host nor an http(s) address`, printable.Short(s))
}

// isUsual passes nearly every URL of a long list in one pass: https, a host, and only visible ASCII.
func isUsual(s string) bool {
	rest, ok := strings.CutPrefix(s, "https://")
	for i := range len(rest) {
		if rest[i] <= ' ' || rest[i] > '~' {
			return false
		}
	}
	return ok && pattern.HostLen(rest) > 0
}

func hasSecondPart(s string) bool {
	for i := range len(s) {
		if s[i] >= '\t' && s[i] <= '\r' || s[i] == ' ' && (strings.HasPrefix(s[i:], " /") || strings.HasPrefix(s[i:], " http")) {
			return true
		}
	}
	return false
}

// scripts are endings that make "index.php/a" a path and not a host.
var scripts = []string{"php", "html", "htm", "asp", "aspx", "jsp", "cgi", "cfm"}

func isClear(s string) bool {
	target := pattern.Target(s, dialect.RFC)
	before := s[:len(s)-len(target)]
	if before == "" {
		return s != "" && s[0] != '#'
	}
	if scheme, host, ok := strings.Cut(before, "://"); ok {
		return scheme != "" && host != "" && !strings.ContainsFunc(scheme, isNotLetter) && !strings.ContainsFunc(host, unicode.IsSpace)
	}
	// With no scheme, "page.html" could be a host too, and "docs/intro" a host and a path.
	return strings.HasPrefix(target, "/") && isHost(strings.TrimPrefix(before, "//"))
}

func isHost(s string) bool {
	host, _, _ := strings.Cut(s, ":")
	return isHostName(host)
}

func isHostName(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" {
		return true
	}
	dot := strings.LastIndexByte(host, '.')
	return dot > 0 && len(host)-dot > 2 && !slices.Contains(scripts, strings.ToLower(host[dot+1:])) &&
		(!strings.ContainsFunc(host[dot+1:], isNotLetter) || strings.HasPrefix(host[dot+1:], "xn--")) &&
		!strings.ContainsFunc(host, func(r rune) bool { return isNotLetter(r) && !strings.ContainsRune("0123456789-_.", r) })
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }
