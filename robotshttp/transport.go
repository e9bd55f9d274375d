package robotshttp

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/robots/robots"
)

const defaultMaxWait = 5 * time.Minute

// A Transport is an [http.RoundTripper] that sends only what robots.txt
// allows, and no faster than the site asks by Crawl-delay, Request-rate and
// Retry-After. It sees every request of a Client, so it checks each hop of a
// redirect too.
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

	// Token is the product token to check, if it is not to be taken from the
	// header. If there is no header, it is also sent as one.
	Token string

	// Base makes the requests. If it is nil, http.DefaultTransport is used.
	Base http.RoundTripper

	// Cache holds each origin's rules and pace. If it is nil, the Transport
	// has its own with the defaults. Transports that share one share the pace.
	// Set one to save it, or to load it.
	Cache *Cache

	// MinDelay is the least interval between requests to any one origin.
	// MaxDelay caps the interval that robots.txt may ask for; it shortens
	// neither MinDelay nor a Retry-After. Zero means no floor, and no cap.
	MinDelay, MaxDelay time.Duration

	// MaxWait refuses a request whose turn is further off than this. The
	// default is 5 minutes. If it is negative, no request waits for a turn.
	MaxWait time.Duration

	// Timeout limits each request from its turn to the end of its body, which
	// no field of http.Transport does. Zero means no limit.
	Timeout time.Duration

	own Cache
}

// RoundTrip checks req, waits for its turn and passes it to Base. A request
// that it refuses never reaches the network; the error is then a
// [DisallowedError], an [UnreachableError], a [TooSoonError], [ErrNoUserAgent],
// that of the request's context, or says that the request is malformed.
func (t *Transport) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	var (
		target target
		turn   turn
	)
	err = target.setRequest(req)
	headers := req.Header["User-Agent"]
	who := t.caller(headers)
	if err == nil {
		turn, err = t.admit(req.Context(), &target, who)
	}
	if err != nil {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, err
	}
	defer func() { // also if Base panics, or the origin would stay busy for ever
		if turn.taken || asksForPause(resp) {
			t.cache().pacer.finish(turn, resp)
		}
	}()
	if len(headers) != 1 || headers[0] != who.header {
		req = withUserAgent(req, who.header)
	}
	if resp, err = t.send(req); err == nil && resp.StatusCode/100 == 3 && resp.Request == nil {
		resp.Request = req // not every Base sets it, and the next hop is known by it
	}
	return resp, err
}

// Check is like [Cache.Check], with the Transport's agent, Base and Cache. It takes no turn.
func (t *Transport) Check(ctx context.Context, rawURL string) error {
	target := textTarget(rawURL)
	_, err := t.cache().check(ctx, &target, t.caller(nil))
	return err
}

// Get is like [Cache.Get], with the Transport's agent, Base and Cache.
func (t *Transport) Get(ctx context.Context, rawURL string) (*robots.Robots, error) {
	got, err := t.GetCopy(ctx, rawURL)
	return got.File, err
}

// Wait blocks until the Transport's agent may fetch an absolute URL, for a
// scheduler that would rather wait before it starts a request's clock. It takes
// the origin's next turn and keeps it for that agent's next request there,
// which then does not wait again. Make that request before another turn comes.
// The errors are those of [Transport.RoundTrip].
func (t *Transport) Wait(ctx context.Context, rawURL string) error {
	target := textTarget(rawURL)
	_, err := t.admit(ctx, &target, t.caller(nil))
	return err
}

// CloseIdleConnections closes those of Base, if it can.
func (t *Transport) CloseIdleConnections() {
	(&http.Client{Transport: t.Base}).CloseIdleConnections()
}

func (t *Transport) cache() *Cache {
	if t.Cache != nil {
		return t.Cache
	}
	return &t.own
}

// caller returns who a request with these User-Agent headers is from. net/http sends only the first.
func (t *Transport) caller(headers []string) *caller {
	header := t.UserAgent
	if header == "" && len(headers) > 0 {
		header = headers[0]
	}
	if header == "" {
		header = t.Token
	}
	return &caller{name{header, t.Token}, t.Base, t.MinDelay}
}

// admit checks a target and waits for its turn.
func (t *Transport) admit(ctx context.Context, target *target, who *caller) (turn, error) {
	c := t.cache()
	e, err := c.check(ctx, target, who)
	switch {
	case err != nil && !e.isPaused():
		return turn{}, err
	case err == nil && e.longest == 0 && t.MinDelay <= 0 && !c.pacer.mayHold(e.origin):
		return turn{origin: e.origin}, nil
	}
	// Nothing below refers to e, so a long queue keeps no evicted entry in memory.
	v := visit{
		origin:   e.origin,
		key:      e.key,
		redirect: target.revisits(e.origin),
		hold:     target.req == nil, // only Wait comes with no request
		maxWait:  cmp.Or(t.MaxWait, defaultMaxWait),
		recheck:  t.recheck(*target, *who),
	}
	return c.pacer.await(ctx, v, t.spacing(e), err == nil)
}

// recheck returns a visit's recheck function.
func (t *Transport) recheck(target target, who caller) func(context.Context) (spacing, error) {
	return func(ctx context.Context) (spacing, error) {
		switch e, err := t.cache().check(ctx, &target, &who); {
		case err == nil:
			return t.spacing(e), nil
		case e.isPaused():
			return spacing{}, errPaused
		default:
			return spacing{}, err
		}
	}
}

// spacing returns what an entry asks of a request that is sent now.
func (t *Transport) spacing(e *entry) spacing {
	bounded := func(d time.Duration) time.Duration {
		if t.MaxDelay > 0 {
			d = min(d, t.MaxDelay)
		}
		return min(max(d, t.MinDelay), maxInterval)
	}
	return spacing{bounded(e.at(time.Now())), max(bounded(e.longest), e.forOthers), e.unpacedUntil}
}

// withUserAgent returns a copy of req with just that User-Agent.
func withUserAgent(req *http.Request, userAgent string) *http.Request {
	clone := *req
	clone.Header = make(http.Header, len(req.Header)+1)
	for field, values := range req.Header {
		if !strings.EqualFold(field, "User-Agent") {
			clone.Header[field] = values
		}
	}
	clone.Header["User-Agent"] = []string{userAgent}
	return &clone
}

// send passes req to Base, under t.Timeout.
func (t *Transport) send(req *http.Request) (*http.Response, error) {
	if t.Timeout <= 0 {
		return roundTrip(t.Base, req)
	}
	ctx, cancel := context.WithTimeout(req.Context(), t.Timeout)
	resp, err := roundTrip(t.Base, req.WithContext(ctx))
	if err != nil {
		cancel()
		return nil, err
	}
	body := timedBody{resp.Body, cancel}
	if w, ok := resp.Body.(io.Writer); ok { // the body of a 101 is the connection
		resp.Body = timedConn{body, w}
	} else {
		resp.Body = body
	}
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

type timedConn struct {
	timedBody
	io.Writer
}
