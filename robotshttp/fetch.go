package robotshttp

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/robots/robots"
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
	var body bytes.Buffer
	f := c.fetcher(caller{})
	f.keep = &body
	a, err := f.fetch(ctx, u, validators{})
	if err != nil {
		return nil, cmp.Or[error](ctx.Err(), a.unreachable(u, err, 1))
	}
	return &Response{a.status, body.Bytes()}, nil
}

// A caller is what a Transport lends to a Cache that lacks its own.
type caller struct {
	agent string
	base  http.RoundTripper
}

// A fetcher asks for robots.txt.
type fetcher struct {
	caller
	parser  robots.Parser
	timeout time.Duration
	keep    io.Writer // is given the text
}

func (c *Cache) fetcher(from caller) fetcher {
	from.agent = cmp.Or(c.UserAgent, from.agent)
	if c.Base != nil {
		from.base = c.Base
	}
	return fetcher{from, c.Parser, cmp.Or(max(c.Timeout, 0), defaultTimeout), io.Discard}
}

func orDefault(base http.RoundTripper) http.RoundTripper {
	if base == nil {
		return http.DefaultTransport
	}
	return base
}

// validators let a server say that a copy is still good.
type validators struct{ url, etag, lastModified string }

// An answer is the last response of a fetch.
type answer struct {
	status int
	header http.Header
	file   *robots.Robots // nil for 304
	validators
}

// fetch follows redirects to an answer. An error means unreachable.
func (f fetcher) fetch(ctx context.Context, u *url.URL, have validators) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()
	for hops := 0; ; hops++ {
		a, err := f.get(ctx, u, have)
		if err != nil || a.status/100 != 3 || a.status == http.StatusNotModified {
			return a, err
		}
		next, err := u.Parse(a.header.Get("Location"))
		switch {
		case hops == maxHops || err != nil || a.header.Get("Location") == "" || isHTTP(next.Scheme) && next.Hostname() == "":
			return answer{status: a.status, file: new(robots.Robots)}, nil
		case !isHTTP(next.Scheme):
			return answer{}, errors.New("it redirects to an address that is not http or https")
		case isPrivate(next.Hostname()) && !isPrivate(u.Hostname()):
			return answer{}, errors.New("it redirects to a private address")
		}
		next.User, next.Fragment = nil, ""
		u = next
	}
}

// get makes one request, with no header of any other.
func (f fetcher) get(ctx context.Context, u *url.URL, have validators) (answer, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return answer{}, err
	}
	if have.url != u.String() {
		have = validators{}
	}
	for name, value := range map[string]string{"User-Agent": f.agent, "If-None-Match": have.etag, "If-Modified-Since": have.lastModified} {
		if value != "" {
			req.Header.Set(name, value)
		}
	}
	resp, err := orDefault(f.base).RoundTrip(req)
	if err != nil {
		return answer{}, err
	}
	if resp.Body == nil { // which http.Client forgives too
		resp.Body = http.NoBody
	}
	defer resp.Body.Close()
	defer context.AfterFunc(ctx, func() { _ = resp.Body.Close() })() // not every Base ends a read with its context

	a := answer{status: resp.StatusCode, header: resp.Header, validators: have}
	switch class := a.status / 100; {
	case class == 2:
		a.validators = validators{u.String(), resp.Header.Get("ETag"), resp.Header.Get("Last-Modified")}
		a.file, err = f.read(resp)
		err = cmp.Or(ctx.Err(), err) // a body that was closed may seem to have ended
	case class == 4 && a.status != http.StatusTooManyRequests:
		a.file, a.validators = new(robots.Robots), validators{}
	case class != 3, a.status == http.StatusNotModified && have.url == "":
		err = fmt.Errorf("status %d", a.status)
	}
	return a, err
}

func (f fetcher) read(resp *http.Response) (*robots.Robots, error) {
	var body io.Reader = resp.Body
	// Base decodes gzip only if it asked for it. Left encoded, the file would allow everything.
	switch encoding := strings.ToLower(resp.Header.Get("Content-Encoding")); encoding {
	case "gzip", "x-gzip":
		unzipped, err := gzip.NewReader(body)
		if err != nil {
			return nil, fmt.Errorf("gzip: %w", err)
		}
		body = unzipped
	case "br", "zstd", "deflate", "compress":
		return nil, fmt.Errorf("it is encoded as %s, which was not asked for", encoding)
	}
	return f.parser.Read(io.TeeReader(body, f.keep))
}
