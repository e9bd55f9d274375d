package robotshttp

import (
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"strings"
	"time"
)

const defaultMaxWait = 5 * time.Minute

// A Transport is an [http.RoundTripper] that sends only what robots.txt
// allows, and no faster than its Crawl-delay and Request-rate ask. It sees
// every request of a Client, so it checks each hop of a redirect too.
//
// Waiting counts against Client.Timeout, and many sites ask for ten seconds or
// more, so put time-outs on Base, or in the Transport's own Timeout.
//
// A Transport is safe for concurrent use. Do not copy it, or change its
// fields, after its first use.
type Transport struct {
	// UserAgent is sent with every request and is the agent that is checked,
	// by its [robots.Token]. If it is empty, each request's own
	// User-Agent header is the agent.
	UserAgent string

	// Base makes the requests. If it is nil, http.DefaultTransport is used.
	Base http.RoundTripper

	// Cache holds each origin's rules and pace. If it is nil, the Transport
	// has its own with the defaults. Transports that share one share the pace.
	Cache *Cache

	// MaxWait refuses a request whose turn is further off than this. The
	// default is 5 minutes. If it is negative, no request waits.
	MaxWait time.Duration

	// Timeout limits each request from its turn to the end of its body, which
	// no field of http.Transport does. Zero means no limit.
	Timeout time.Duration

	own Cache
}

// RoundTrip checks req, waits for its turn and passes it to Base. A request
// that it refuses never reaches the network; the error is then a
// [DisallowedError], an [UnreachableError], a [TooSoonError], [ErrNoUserAgent]
// or that of the request's context.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	var sent string
	values := req.Header["User-Agent"]
	if len(values) > 0 {
		sent = values[0] // net/http sends no other
	}
	agent := cmp.Or(t.UserAgent, sent)
	if err := t.admit(req, agent); err != nil {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, err
	}
	if sent != agent || len(values) > 1 {
		clone := *req
		clone.Header = make(http.Header, len(req.Header)+1)
		maps.Copy(clone.Header, req.Header)
		maps.DeleteFunc(clone.Header, func(name string, _ []string) bool { return strings.EqualFold(name, "User-Agent") })
		clone.Header["User-Agent"] = []string{agent}
		req = &clone
	}
	return t.send(req)
}

func (t *Transport) send(req *http.Request) (*http.Response, error) {
	if t.Timeout <= 0 {
		return orDefault(t.Base).RoundTrip(req)
	}
	ctx, cancel := context.WithTimeout(req.Context(), t.Timeout)
	resp, err := orDefault(t.Base).RoundTrip(req.WithContext(ctx))
	if err != nil || resp.Body == nil {
		cancel()
		return resp, err
	}
	resp.Body = timedBody{resp.Body, cancel}
	return resp, nil
}

type timedBody struct {
	io.ReadCloser
	cancel context.CancelFunc
}

func (b timedBody) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}

func (t *Transport) admit(req *http.Request, agent string) error {
	if agent == "" {
		return ErrNoUserAgent
	}
	if req.URL == nil {
		return errNotHTTP
	}
	s, err := t.cache().siteFor(req.Context(), req.URL, caller{agent, t.Base})
	if err != nil {
		return err
	}
	return t.pass(req.Context(), s, agent, requestTarget(req.URL), false)
}

// Wait blocks until UserAgent may fetch an absolute URL, for a scheduler that
// would rather wait before it starts a request's clock. It takes the origin's
// next turn and keeps it for the next request to that origin, which then does
// not wait again. Only that one request is covered, so make it before the next
// Wait returns; a redirect waits for a turn of its own. The errors are those
// of [Transport.RoundTrip].
func (t *Transport) Wait(ctx context.Context, rawURL string) error {
	if t.UserAgent == "" {
		return ErrNoUserAgent
	}
	s, err := t.cache().siteOf(ctx, rawURL, caller{t.UserAgent, t.Base})
	if err != nil {
		return err
	}
	return t.pass(ctx, s, t.UserAgent, rawURL, true)
}

// pass checks a URL and waits for its turn.
func (t *Transport) pass(ctx context.Context, s *site, agent, rawURL string, hold bool) error {
	v := s.viewFor(agent)
	if err := s.check(v, rawURL); err != nil {
		return err
	}
	if interval := v.interval(); interval > 0 {
		c := t.cache()
		return c.pacer.await(ctx, turn{s.origin, interval, cmp.Or(t.MaxWait, defaultMaxWait), hold, c.maxBytes() / 4})
	}
	return nil
}

// CloseIdleConnections closes those of Base, if it can.
func (t *Transport) CloseIdleConnections() {
	(&http.Client{Transport: t.Base}).CloseIdleConnections()
}

func (t *Transport) cache() *Cache { return cmp.Or(t.Cache, &t.own) }
