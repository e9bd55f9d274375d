package robotshttp

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/robots/robots"
)

// A Cache fetches each origin's robots.txt when it is needed and keeps it for
// as long as it is good. It is safe for concurrent use: callers that need the
// same file share one fetch, and a slow origin holds up no other.
//
// The zero value is ready to use. Do not copy a Cache, or change its fields,
// after its first use.
type Cache struct {
	// UserAgent is sent when robots.txt is fetched, and is the agent that
	// Check asks about. If it is empty, a Transport lends its own.
	UserAgent string

	// Base makes the requests. If it is nil, a Transport lends its own, and
	// otherwise http.DefaultTransport is used.
	Base http.RoundTripper

	// Parser sets the dialect, and the size limit after decompression.
	Parser robots.Parser

	// Timeout limits one fetch with its redirects. The default is 30 seconds.
	Timeout time.Duration

	// MaxBytes bounds the memory for copies. Past it the least recently used
	// go first, roughly, but never the last one. The default is 64 MiB.
	// The times of recent requests may take a quarter as much again.
	MaxBytes int

	store store
	pacer pacer
}

func (c *Cache) maxBytes() int { return cmp.Or(max(c.MaxBytes, 0), 64<<20) }

// closed stands in for a file that is unreachable.
var closed = robots.Parse([]byte("User-agent: *\nDisallow: /\n"))

// Get returns the rules for the origin of an absolute URL.
//
// The error is an [UnreachableError], that of ctx, or says that the URL is not
// http or https. With any error come rules that disallow everything. When ctx
// ends first, the fetch goes on for other callers until its own time-out.
func (c *Cache) Get(ctx context.Context, rawURL string) (*robots.Robots, error) {
	s, err := c.siteOf(ctx, rawURL, caller{})
	switch {
	case err != nil:
		return closed, err
	case s.file == nil:
		return closed, s.err
	}
	return s.file, nil
}

// Check returns nil if c.UserAgent may fetch an absolute URL, both as written
// and with its dot segments resolved. If not, the error is a [DisallowedError].
// Other errors are as for [Cache.Get], or [ErrNoUserAgent].
func (c *Cache) Check(ctx context.Context, rawURL string) error {
	if c.UserAgent == "" {
		return ErrNoUserAgent
	}
	s, err := c.siteOf(ctx, rawURL, caller{})
	if err != nil {
		return err
	}
	return s.check(s.viewFor(c.UserAgent), rawURL)
}

// A site is what is known of an origin's robots.txt at one time.
type site struct {
	origin   origin
	file     *robots.Robots // the last good copy, or nil
	lifetime time.Duration  // of that copy
	validators

	err      error // why there is no copy
	failures int   // in a row
	expires  time.Time

	view atomic.Pointer[view] // of the agent that asked last
}

func (c *Cache) siteOf(ctx context.Context, rawURL string, from caller) (*site, error) {
	if s := c.store.fresh(cutOrigin(rawURL)); s != nil {
		return s, nil
	}
	o, err := parseOrigin(rawURL)
	if err != nil {
		return nil, err
	}
	return c.site(ctx, o, from)
}

// siteFor is siteOf for a URL that has been parsed.
func (c *Cache) siteFor(ctx context.Context, u *url.URL, from caller) (*site, error) {
	if s := c.store.fresh(origin{u.Scheme, u.Host}); s != nil {
		return s, nil
	}
	o, err := originOf(u)
	if err != nil {
		return nil, err
	}
	return c.site(ctx, o, from)
}

// A flight is a fetch under way.
type flight struct {
	done chan struct{}
	site *site
}

func (c *Cache) site(ctx context.Context, o origin, from caller) (*site, error) {
	if s := c.store.fresh(o); s != nil {
		return s, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// The fetch belongs to no caller, so it takes nothing from ctx.
	f := c.store.join(o, c.maxBytes(), func(o origin, old *site) *site { return c.fetcher(from).refresh(o, old) })
	select {
	case <-f.done:
		return f.site, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// refresh returns the site that follows old, which may be nil.
func (f fetcher) refresh(o origin, old *site) *site {
	s := &site{origin: o}
	if old != nil {
		s.file, s.lifetime, s.validators, s.failures = old.file, old.lifetime, old.validators, old.failures
	}
	a, err := f.fetch(context.Background(), o.robotsTxt(), s.validators)
	if err != nil {
		s.failures++
		unreachable := a.unreachable(o.robotsTxt(), err, s.failures)
		s.err, s.expires = unreachable, unreachable.RetryAt
		return s
	}
	if a.file != nil {
		s.file, s.lifetime, s.validators = a.file, maxLifetime, a.validators
	}
	s.lifetime, s.failures = a.lifetime(s.lifetime), 0
	s.expires = time.Now().Add(s.lifetime)
	return s
}

// size estimates the bytes that the store spends on s.
func (s *site) size() int {
	const fixed = 1024 // with a view
	size := fixed + 3*len(s.origin.host) + len(s.url) + len(s.etag) + len(s.lastModified) + s.file.Size()
	if s.err != nil {
		size += 2 * len(s.err.Error())
	}
	return size
}
