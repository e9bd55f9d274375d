package robotshttp_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"testing"

	"github.com/robots/robots"
	"github.com/robots/robots/robotshttp"
)

func TestTransportChecksEveryRequest(t *testing.T) {
	for path, want := range map[string]struct {
		outcome string
		pages   int
	}{
		"/public": {"allowed", 1}, "/private": {"disallowed", 0}, "/%70rivate": {"disallowed", 0},
		"/go?to=/public": {"allowed", 2}, "/go?to=/private": {"disallowed", 1}, "/go?to=//other.example/private": {"disallowed", 1},
		"/a/../private": {"disallowed", 0}, "/a/%2E%2e/private": {"disallowed", 0}, "/./private": {"disallowed", 0},
		"/private/../a": {"disallowed", 0}, "/a?b=/../../private": {"allowed", 1}, "//x/private": {"allowed", 1}, "//../private": {"disallowed", 0},
	} {
		w := serving(rules)
		equal(t, path, outcome(get(&http.Client{Transport: w.transport()}, "https://example.com"+path)), want.outcome)
		equal(t, path+": pages fetched", len(w.pages), want.pages)
		if !strings.HasPrefix(path, "/go") {
			equal(t, path+" by Check", outcome(w.cache().Check(t.Context(), "https://example.com"+path)), want.outcome)
		}
	}
}

type body struct {
	io.Reader
	closed bool
}

func (b *body) Close() error { b.closed = true; return nil }

func newRequest(ctx context.Context, t *testing.T, url string, header http.Header) *http.Request {
	t.Helper()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, &body{})
	if err != nil {
		t.Fatal(err)
	}
	req.Header = header
	return req
}

func send(rt http.RoundTripper, req *http.Request) error {
	resp, err := rt.RoundTrip(req)
	if err == nil {
		err = resp.Body.Close()
	}
	return err
}

func TestRefusal(t *testing.T) {
	req := newRequest(t.Context(), t, private, nil)
	err := send(serving(rules).transport(), req)
	var disallowed *robotshttp.DisallowedError
	if !errors.As(err, &disallowed) || disallowed.Decision.Rule.Line != 4 || disallowed.Agent != bot || !req.Body.(*body).closed {
		t.Errorf("got %v, body closed %v; want the decision of line 4 and a closed body", err, req.Body.(*body).closed)
	}
}

func TestTheAgentCheckedIsTheAgentSent(t *testing.T) {
	const header = "Mozilla/5.0 (compatible; ExampleBot/1.0)"
	for _, c := range []struct {
		transport  string
		request    http.Header
		want, sent string
	}{
		{bot, nil, "allowed", bot},
		{bot, http.Header{"User-Agent": {"Other"}, "user-agent": {"Other"}}, "allowed", bot},
		{"", http.Header{"User-Agent": {header, "Other"}}, "allowed", header},
		{"", http.Header{"User-Agent": {"Other"}}, "disallowed", ""},
		{"", nil, robotshttp.ErrNoUserAgent.Error(), ""},
	} {
		w, req := serving(rules), newRequest(t.Context(), t, "https://example.com/", c.request.Clone())
		equal(t, "outcome", outcome(send(&robotshttp.Transport{UserAgent: c.transport, Base: w}, req)), c.want)
		equal(t, "the caller's header", req.Header, c.request)
		if c.sent != "" {
			equal(t, "headers sent", []http.Header{w.fetches[0].Header, w.pages[0].Header}, []http.Header{{"User-Agent": {c.sent}}, {"User-Agent": {c.sent}}})
		}
	}
}

func TestGoogleDialectFindsTheGroup(t *testing.T) {
	cache := serving(rules).cache()
	cache.Parser.Dialect = robots.Google
	equal(t, "outcomes", []string{outcome(cache.Check(t.Context(), page)), outcome(cache.Check(t.Context(), private))}, []string{"allowed", "disallowed"})
}

func TestEachAgentGetsItsOwnGroup(t *testing.T) {
	transport := &robotshttp.Transport{Base: serving(rules)}
	for _, c := range [][2]string{{bot, "allowed"}, {"Other", "disallowed"}, {bot, "allowed"}} {
		equal(t, c[0], outcome(send(transport, newRequest(t.Context(), t, "https://example.com/", http.Header{"User-Agent": {c[0]}}))), c[1])
	}
}

func TestFetchTakesOnlyContextValuesFromTheRequest(t *testing.T) {
	w := serving(rules)
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{})
	req := newRequest(ctx, t, "https://me:secret@example.com/a?key=secret", http.Header{"Cookie": {"secret"}, "Authorization": {"secret"}})
	// The Cache has no Base, so it must use the Transport's.
	equal(t, "error", send(&robotshttp.Transport{UserAgent: bot, Base: w, Cache: new(robotshttp.Cache)}, req), nil)
	fetch := w.fetches[0]
	equal(t, "request", fetch.Method+" "+fetch.URL.String(), "GET https://example.com/robots.txt")
	equal(t, "header", fetch.Header, http.Header{"User-Agent": {bot}})
	equal(t, "has the context's values", httptrace.ContextClientTrace(fetch.Context()) != nil, true)
	equal(t, "the page's cookie", w.pages[0].Header.Get("Cookie"), "secret")
}
