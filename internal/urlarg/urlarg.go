// Package urlarg checks URLs that a person typed. The matcher takes any text
// for a URL, so a slip would silently get the verdict for some other path.
package urlarg

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
)

// Check returns an error unless s is clearly a URL or a path.
func Check(s string) error {
	s = strings.TrimSpace(s)
	if hasSecondPart(s) {
		return fmt.Errorf(`"%s" has a tab, a line end or a second URL in it; give each URL alone`, printable.Short(s))
	}
	if isClear(s) {
		return nil
	}
	return fmt.Errorf(`"%s" is neither a URL nor a path; start it with "/" or "https://"`, printable.Short(s))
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
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" {
		return true
	}
	dot := strings.LastIndexByte(host, '.')
	return dot > 0 && len(host)-dot > 2 && !slices.Contains(scripts, strings.ToLower(host[dot+1:])) &&
		!strings.ContainsFunc(host[dot+1:], isNotLetter) &&
		!strings.ContainsFunc(host, func(r rune) bool { return isNotLetter(r) && !strings.ContainsRune("0123456789-_.", r) })
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }
