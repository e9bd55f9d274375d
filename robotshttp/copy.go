package robotshttp

import (
	"context"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/robots/robots"
)

// A Copy is an origin's robots.txt as a [Cache] has it, with what is known of its fetch.
type Copy struct {
	// File has the rules, and the text: see [robots.Robots.Text] and [robots.Robots.Line].
	File *robots.Robots

	// Token is the product token that the copy serves, in lower case.
	Token string

	// Status is that of the last answer: 2xx for a file, and 4xx for none. It
	// is 3xx if redirects led nowhere, which counts as 404.
	Status int

	// URL is the address that gave that answer, after any redirects.
	URL string

	// Fetched is when the answer came, or was last confirmed by a 304. It may
	// be long ago, if the file has been unreachable since.
	Fetched time.Time
}

// Group returns the group by which the agent's requests are checked.
func (c Copy) Group() *robots.Group { return c.File.Group(c.Token) }

// GetCopy is like [Cache.Get], and also tells what was fetched. With an error
// comes a Copy whose File disallows everything.
func (c *Cache) GetCopy(ctx context.Context, rawURL string) (Copy, error) {
	return c.get(ctx, rawURL, &caller{name: name{header: c.UserAgent}})
}

// GetCopy is like [Cache.GetCopy], with the Transport's agent, Base and Cache.
func (t *Transport) GetCopy(ctx context.Context, rawURL string) (Copy, error) {
	return t.cache().get(ctx, rawURL, t.caller(nil))
}

// maxSitemapBytes is needed because a site chooses the address that relative
// URLs are resolved against, and each costs the length of that in time or memory.
const maxSitemapBytes = 16 << 20

// Sitemaps returns the file's sitemaps as absolute URLs, once each and in file
// order. Relative ones are resolved against c.URL. It stops at 16 MiB of them,
// counting none as shorter than c.URL.
//
// It leaves out those that a redirect could not lead to: any that is not http
// or https, or that points from a public host to localhost or a private address.
func (c Copy) Sitemaps() (urls []string) {
	base, err := url.Parse(c.URL)
	if err != nil {
		return nil
	}
	seen, size, baseIsPrivate := map[string]bool{}, 0, isPrivate(base.Hostname())
	for _, written := range c.File.Sitemaps() {
		if startsWithHost.MatchString(written) && !startsWithScript.MatchString(written) {
			written = "//" + written
		}
		u, err := base.Parse(strings.ReplaceAll(written, " ", "%20")) // net/url leaves a space in a query as it is
		if err != nil || !isHTTP(u.Scheme) || u.Hostname() == "" || !baseIsPrivate && isPrivate(u.Hostname()) {
			continue
		}
		u.User, u.Host, u.Fragment = nil, strings.ToLower(u.Host), ""
		address := u.String()
		if size += max(len(address), len(c.URL)); size > maxSitemapBytes {
			break
		}
		if !seen[address] {
			urls, seen[address] = append(urls, address), true
		}
	}
	return urls
}

// "www.example.com/sitemap.xml" has lost its scheme, but "index.php/sitemap.xml" is a path.
var (
	startsWithHost   = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*\.[A-Za-z]{2,}(:\d+)?/`)
	startsWithScript = regexp.MustCompile(`^[^/]*\.(php|aspx?|jsp|cgi|html?)/`)
)
