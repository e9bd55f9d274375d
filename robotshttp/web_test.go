package robotshttp_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/robots/robots/robotshttp"
)

// In most tests a web stands in for the network.

const (
	bot   = "ExampleBot/1.0 (+https://example.com/bot)"
	rules = "User-agent: *\nDisallow: /\nUser-agent: ExampleBot\nDisallow: /private\n"
)

// A web answers requests for robots.txt with a function and others with 200, and logs them.
type web struct {
	robots func(*http.Request) (*http.Response, error)
	page   func(*http.Request) (*http.Response, error) // optional

	mu      sync.Mutex
	fetches []*http.Request
	pages   []*http.Request
	times   []time.Time // of the pages
}

func (w *web) RoundTrip(req *http.Request) (*http.Response, error) {
	isRobots := strings.HasSuffix(req.URL.Path, ".txt")
	w.mu.Lock()
	if isRobots {
		w.fetches = append(w.fetches, req)
	} else {
		w.pages, w.times = append(w.pages, req), append(w.times, time.Now())
	}
	w.mu.Unlock()
	if isRobots {
		return w.robots(req)
	}
	if w.page != nil {
		return w.page(req)
	}
	if to := req.URL.Query().Get("to"); to != "" {
		return respond(http.StatusFound, "", "Location", to), nil
	}
	return respond(http.StatusOK, "page"), nil
}

// answer makes w give one answer from now on.
func (w *web) answer(status int, body string, header ...string) *web {
	w.robots = func(*http.Request) (*http.Response, error) { return respond(status, body, header...), nil }
	return w
}

func serving(text string) *web { return new(web).answer(http.StatusOK, text) }

func respond(status int, body string, header ...string) *http.Response {
	resp := &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}
	for i := 0; i < len(header); i += 2 {
		resp.Header.Add(header[i], header[i+1])
	}
	return resp
}

func (w *web) cache() *robotshttp.Cache { return &robotshttp.Cache{UserAgent: bot, Base: w} }

func (w *web) transport() *robotshttp.Transport {
	return &robotshttp.Transport{UserAgent: bot, Base: w}
}

// outcome names what an error means to a caller.
func outcome(err error) string {
	var tooSoon *robotshttp.TooSoonError
	switch {
	case err == nil:
		return "allowed"
	case errors.Is(err, robotshttp.ErrDisallowed) && errors.Is(err, robotshttp.ErrUnreachable):
		return "unreachable"
	case errors.Is(err, robotshttp.ErrDisallowed):
		return "disallowed"
	case errors.As(err, &tooSoon):
		return "too soon"
	}
	return err.Error()
}

func get(client *http.Client, url string) error {
	resp, err := client.Get(url)
	if err == nil {
		err = resp.Body.Close()
	}
	return err
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// A stalling body gives some bytes, and then nothing until its request is cancelled.
type stalling struct {
	ctx    context.Context
	left   int
	onRead func(n int) // is told of each byte read, and takes them all back at the end
}

func (b *stalling) Read(p []byte) (int, error) {
	if b.left == 0 {
		<-b.ctx.Done()
		return 0, b.ctx.Err()
	}
	n := min(len(p), b.left)
	clear(p[:n])
	b.left -= n
	if b.onRead != nil {
		b.onRead(n)
		context.AfterFunc(b.ctx, func() { b.onRead(-n) })
	}
	return n, nil
}

func (b *stalling) Close() error { return nil }

// heap returns the bytes that are in use. It takes two collections to empty a sync.Pool.
func heap() int {
	runtime.GC()
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}
