package robotshttp_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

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

// TestTheHostCheckedIsTheHostSent uses net/http itself, against a server whose default virtual host has no rules.
func TestTheHostCheckedIsTheHostSent(t *testing.T) {
	var pages atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch open := r.Host == "i.test" || strings.HasPrefix(r.Host, "127."); {
		case open:
		case r.URL.Path == "/robots.txt":
			http.Redirect(w, r, "/moved.txt", http.StatusFound)
		case r.URL.Path == "/moved.txt":
			_, _ = io.WriteString(w, "User-agent: *\nDisallow: /private\nDisallow: /*secret\nDisallow: /*%C2%A0\n")
		default:
			pages.Add(1)
		}
	}))
	defer server.Close()
	address := server.Listener.Addr().String()
	base := &http.Transport{DialContext: func(ctx context.Context, network, to string) (net.Conn, error) {
		if to != address && to != "xn--i-9bb.test:80" { // where net/http connects for "İ.test"
			return nil, fmt.Errorf("no such host as %s", to)
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
	defer base.CloseIdleConnections()

	const noPath = `robotshttp: the URL's Path or Opaque does not start with "/"`
	for _, c := range []struct {
		url        url.URL
		host, want string
	}{
		{url.URL{Host: address, Path: "/public"}, "shop.test", "allowed"},
		{url.URL{Host: address, Path: "/private"}, "shop.test", "disallowed"},
		{url.URL{Host: address, Path: "/private"}, "bücher.test", "disallowed"},
		{url.URL{Host: "İ.test", Path: "/private"}, "", "disallowed"},
		{url.URL{Host: address, Opaque: "//shop.test/private"}, "", "disallowed"},
		{url.URL{Host: address, Opaque: "http://shop.test/private"}, "i.test", "disallowed"},
		{url.URL{Host: address, Opaque: "/private"}, "shop.test", "disallowed"},
		{url.URL{Host: address, Opaque: "/a#/../private"}, "shop.test", "disallowed"},
		{url.URL{Host: address, Path: "/a", RawQuery: "b#secret"}, "shop.test", "disallowed"},
		{url.URL{Host: address, Path: "/a", RawQuery: "b\u00a0"}, "shop.test", "disallowed"},
		{url.URL{Host: address, Path: "private"}, "shop.test", noPath},
		{url.URL{Host: address, Opaque: "https://shop.test/private"}, "", noPath},
		{url.URL{Host: address, Path: "/private"}, "shop.test/x", "robotshttp: not an absolute http or https URL with a valid host"},
	} {
		c.url.Scheme = "http"
		err := send(&robotshttp.Transport{UserAgent: bot, Base: base}, &http.Request{URL: &c.url, Host: c.host})
		equal(t, fmt.Sprint(&c.url, " with Host ", c.host), outcome(err), c.want)
	}
	equal(t, "pages", pages.Load(), 1)
}

func TestUnicodeAndPunycodeAreOneOrigin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := serving(slowly)
		client := &http.Client{Transport: w.transport()}
		for _, host := range []string{"bücher.example", "xn--bcher-kva.example", "Bücher.EXAMPLE:443"} {
			equal(t, host, get(client, "https://"+host+"/"), nil)
		}
		equal(t, "fetches", len(w.fetches), 1)
		equal(t, "times", w.seconds(), []float64{0, 10, 20})
	})
}

func TestACopyServesTheAgentThatFetchedIt(t *testing.T) {
	w := &web{robots: func(r *http.Request) (*http.Response, error) {
		if strings.Contains(r.UserAgent(), "\n") {
			return nil, errors.New("invalid header")
		}
		if r.UserAgent() == "Banned" {
			return respond(403, ""), nil
		}
		return respond(200, rules), nil
	}}
	transport := &robotshttp.Transport{Base: w, Cache: &robotshttp.Cache{UserAgent: "Banned"}}
	for _, c := range [][2]string{
		{"ExampleBot/1.0\n", `robotshttp: the User-Agent "ExampleBot/1.0\n" has a control character`},
		{"Banned", "allowed"}, {bot, "disallowed"}, {"Mozilla/5.0 (compatible; examplebot/2.0)", "disallowed"}, {"Banned", "allowed"},
	} {
		equal(t, c[0], outcome(send(transport, newRequest(t.Context(), t, private, http.Header{"User-Agent": {c[0]}}))), c[1])
	}
	equal(t, "fetches, one for each token", len(w.fetches), 2)
}

func TestUpgradedConnectionIsWritable(t *testing.T) {
	near, far := net.Pipe()
	w := serving("")
	w.page = func(*http.Request) (*http.Response, error) { return &http.Response{StatusCode: 101, Body: near}, nil }
	resp, err := (&robotshttp.Transport{UserAgent: bot, Base: w, Timeout: time.Minute}).RoundTrip(newRequest(t.Context(), t, page, nil))
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	conn, ok := resp.Body.(io.Writer)
	if !ok {
		t.Fatalf("the body is a %T, which cannot be written to", resp.Body)
	}
	go func() { _, _ = io.WriteString(conn, "hello") }()
	got, _ := io.ReadAll(io.LimitReader(far, 5))
	equal(t, "sent", string(got), "hello")
}

func TestFaultyBase(t *testing.T) {
	for name, faulty := range map[string]func(*http.Request) (*http.Response, error){
		"nothing": func(*http.Request) (*http.Response, error) { return nil, nil },
		"a panic": func(*http.Request) (*http.Response, error) { panic("oops") },
		"a lost body": func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: 200, ContentLength: 9}, nil
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			equal(t, name+" for robots.txt", outcome((&web{robots: faulty}).cache().Check(t.Context(), page)), "unreachable")

			w := serving(slowly)
			w.page = faulty
			client := &http.Client{Transport: w.transport()}
			func() {
				defer func() { equal(t, name+": the caller sees a panic", recover() != nil, name == "a panic") }()
				equal(t, name+" for a page is an error", get(client, page) != nil, true)
			}()
			w.page = nil
			equal(t, name+": the next page", get(client, page), nil)
			equal(t, name+": times", w.seconds(), []float64{0, 10})
		})
	}
}

func TestTimeoutsSaySo(t *testing.T) {
	hang := func(r *http.Request) (*http.Response, error) { return nil, sleep(r.Context(), time.Hour) }
	slowPages := serving("")
	slowPages.page = hang
	for w, want := range map[*web]bool{{robots: hang}: true, slowPages: true, new(web).answer(503, ""): false} {
		synctest.Test(t, func(t *testing.T) {
			client := &http.Client{Transport: &robotshttp.Transport{UserAgent: bot, Base: w, Timeout: time.Second}}
			for range 2 { // the second may come from the cache
				if err := get(client, page); os.IsTimeout(err) != want || errors.Is(err, context.DeadlineExceeded) != want {
					t.Errorf("%v: Timeout() is %v; want %v", err, os.IsTimeout(err), want)
				}
			}
		})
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
