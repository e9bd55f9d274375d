package lint

import (
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/urlarg"
)

// hostOf returns the host name of an absolute URL in lower case, or "" if it has none.
func hostOf(absolute string) string {
	// A path may be unencoded, so only what comes before it is parsed.
	_, rest, _ := strings.Cut(absolute, "://")
	u, err := url.Parse(absolute[:len(absolute)-len(rest)+pattern.HostLen(rest)])
	if err != nil || u.Scheme != "http" && u.Scheme != "https" && u.Scheme != "ftp" {
		return ""
	}
	return strings.ToLower(u.Hostname())
}

var bareHost = regexp.MustCompile(`^(?i)(www\.[\w.-]+|[\w.-]+\.(com|net|org))$`)

// hostOfRule returns the host that a pattern starts with, or "".
func hostOfRule(value string) string {
	switch {
	case pattern.Valid(value):
		return ""
	case strings.Contains(value[:min(len(value), len("https://"))], "://"):
		return hostOf(strings.Replace(value, "://*.", "://any.", 1))
	case value[0] != '?' && urlarg.Check(value) == nil, bareHost.MatchString(value):
		return hostOf("https://" + value)
	}
	return ""
}

// hostFault is the fault of a pattern that starts with a host. Cutting it down
// to its path is right only if that host is the one which serves the file.
func (l *linter) hostFault(value, host string) patternFault {
	path := "/" + strings.TrimPrefix(pattern.Target(value, dialect.RFC), "/")
	isWhole := pattern.Blanket(path) || path == "/$"
	site := strings.TrimPrefix(host, "www.")
	// With no sitemap to go by, a subdomain is mostly another site, and a main domain this one.
	if own := l.ownSites(); own[site] || len(own) == 0 && strings.Count(site, ".") <= 1 && !isWhole {
		return rewrite(Error, unrooted, path, "leave out the host")
	}
	remedy := fmt.Sprintf("this file covers only the host that serves it, so for %s use that host's own file", printable.Short(host))
	if !isWhole {
		remedy += ", with the path alone"
	}
	return patternFault{Error, unrooted, remedy, nil}
}

// ownSites returns the host of the file's sitemaps, less "www.". If they are on
// several hosts, it maps each to false: the file may be served by any of them.
func (l *linter) ownSites() map[string]bool {
	if l.sites == nil {
		l.sites = map[string]bool{}
		for _, v := range l.src.Vitals() {
			if v.Kind == Sitemap {
				l.sites[strings.TrimPrefix(hostOf(v.URL), "www.")] = true
			}
		}
		for site := range l.sites {
			l.sites[site] = len(l.sites) == 1
		}
	}
	return l.sites
}

// isUnreachable reports whether no crawler on the internet can reach a host.
// "undefined" is what a script writes for a variable that was not set.
func isUnreachable(host string) bool {
	if addr, err := netip.ParseAddr(host); err == nil {
		return !addr.IsGlobalUnicast() || addr.IsPrivate()
	}
	return host == "undefined" || host == "null" || slices.Contains([]string{"localhost", "local", "internal"}, host[strings.LastIndexByte(host, '.')+1:])
}
