package robotshttp

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/pattern"
)

const (
	defaultTimeout = 30 * time.Second
	maxHops        = 10
)

// A Response is what a site answered when asked for its robots.txt.
type Response struct {
	// Status is that of the last answer. It is 3xx if redirects led nowhere,
	// which counts as 404.
	Status int
	// Body is the file, cut just past the size limit. It is empty unless Status is 2xx.
	Body []byte
}

// Fetch gets a robots.txt by its own address, for a tool that wants the text.
// It follows the package's rules, but neither reads nor fills the cache. If
// the file is unreachable, the error is an [UnreachableError].
func (c *Cache) Fetch(ctx context.Context, address string) (*Response, error) {
	u, err := url.Parse(address)
	if err != nil || !isHTTP(u.Scheme) || u.Host == "" {
		return nil, errNotHTTP
	}
	fetcher := c.fetcher(caller{name: name{header: c.UserAgent}}, "")
	fetcher.pacer = new(pacer) // which has no room, and so keeps no pause
	a, err := fetcher.fetch(ctx, u)
	if err != nil {
		return nil, cmp.Or[error](ctx.Err(), a.unreachable(u, err, 1))
	}
	return &Response{a.status, a.body}, nil
}

// A fetcher asks for one robots.txt.
type fetcher struct {
	userAgent string
	base      http.RoundTripper
	server    string // where to connect for the first URL's origin, if not to its host
	parser    robots.Parser
	timeout   time.Duration
	have      validators
	reserve   func(ctx context.Context, bytes int) error // is asked before memory is used
	pacer     *pacer                                     // whose pauses it keeps to and adds to
}

func (c *Cache) fetcher(who caller, server string) fetcher {
	if c.Base != nil {
		who.base = c.Base
	}
	return fetcher{
		userAgent: who.header,
		base:      who.base,
		server:    server,
		parser:    c.Parser,
		timeout:   cmp.Or(max(c.Timeout, 0), defaultTimeout),
		reserve:   func(context.Context, int) error { return nil },
		pacer:     &c.pacer,
	}
}

// fetch follows redirects to an answer. An error means unreachable.
func (f fetcher) fetch(ctx context.Context, u *url.URL) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()
	first := origin{u.Scheme, u.Host}
	serverFor := func(u *url.URL) *url.URL {
		server := *u
		if f.server != "" && first.is(origin{u.Scheme, u.Host}) {
			server.Host = f.server
		}
		return &server
	}
	for hops := 0; ; hops++ {
		a, err := f.get(ctx, u, serverFor(u))
		if err != nil || !a.isRedirect() {
			return a, err
		}
		next, err := u.Parse(a.header.Get("Location"))
		switch {
		case hops == maxHops || err != nil || a.header.Get("Location") == "" || isHTTP(next.Scheme) && next.Hostname() == "":
			return answer{status: a.status, address: a.address}, nil
		case !isHTTP(next.Scheme):
			return answer{}, errors.New("it redirects to an address that is not http or https")
		case len(next.String()) > pattern.MaxURL:
			return answer{}, errors.New("it redirects to an address of over 64 KiB")
		case isPrivate(serverFor(next).Hostname()) && !isPrivate(serverFor(u).Hostname()):
			return answer{}, errors.New("it redirects to a private address")
		case time.Now().Before(f.pacer.pausedUntil(originOf(next))):
			return answer{}, errors.New("it redirects to a site that has asked for a pause")
		}
		next.User, next.Fragment = nil, ""
		u = next
	}
}

// get asks a server for u, with no header of any other request.
func (f fetcher) get(ctx context.Context, u, server *url.URL) (answer, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, server.String(), nil)
	if err != nil {
		return answer{}, err
	}
	req.Host = u.Host
	address := u.String()
	if f.have.url != address {
		f.have = validators{}
	}
	for field, value := range map[string]string{"User-Agent": f.userAgent, "If-None-Match": f.have.etag, "If-Modified-Since": f.have.lastModified} {
		if value != "" {
			req.Header.Set(field, value)
		}
	}
	resp, err := roundTrip(f.base, req)
	if err != nil {
		return answer{}, err
	}
	defer resp.Body.Close()
	defer context.AfterFunc(ctx, func() { _ = resp.Body.Close() })() // not every Base ends a read with its context

	if asksForPause(resp) {
		f.pacer.pauseAfterFetch(originOf(u), resp.Header)
	}
	if resp.StatusCode == http.StatusNotModified && f.have.url != "" {
		return answer{status: resp.StatusCode, header: resp.Header}, nil
	}
	a, err := readAnswer(resp, sizeLimit(f.parser), func(bytes int) error { return f.reserve(ctx, bytes) })
	if a.address = address; a.status/100 == 2 {
		a.validators = validatorsOf(address, a.header)
		err = cmp.Or(context.Cause(ctx), err) // a body that was closed may seem to have ended
	}
	return a, err
}
