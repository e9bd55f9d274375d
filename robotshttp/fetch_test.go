package robotshttp_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/robotshttp"
)

const private = "https://example.com/private"

func TestStatus(t *testing.T) {
	for want, statuses := range map[string][]int{
		"disallowed":  {200, 203},
		"allowed":     {300, 301, 400, 401, 403, 404, 410}, // these redirects have no Location
		"unreachable": {100, 304, 429, 500, 503, 999},
	} {
		for _, status := range statuses {
			equal(t, fmt.Sprint(status), outcome(new(web).answer(status, rules).cache().Check(t.Context(), private)), want)
		}
	}
}

func TestNilBody(t *testing.T) {
	w := &web{robots: func(*http.Request) (*http.Response, error) { return &http.Response{StatusCode: 200}, nil }}
	equal(t, "outcome", outcome(w.cache().Check(t.Context(), private)), "allowed")
}

func TestUnreachable(t *testing.T) {
	withBody := func(r io.Reader, header ...string) *http.Response {
		resp := respond(200, "", header...)
		resp.Body = io.NopCloser(r)
		return resp
	}
	for name, answer := range map[string]func(*http.Request) (*http.Response, error){
		"a network error": func(*http.Request) (*http.Response, error) { return nil, errors.New("no route \x1b[2J") },
		"a time-out":      func(r *http.Request) (*http.Response, error) { <-r.Context().Done(); return nil, r.Context().Err() },
		"a body that breaks off": func(*http.Request) (*http.Response, error) {
			return withBody(io.MultiReader(strings.NewReader("User-agent: *\n"), iotest.ErrReader(io.ErrUnexpectedEOF))), nil
		},
		"a body that stalls": func(*http.Request) (*http.Response, error) {
			resp := respond(200, "")
			resp.Body, _ = io.Pipe()
			return resp, nil
		},
		"broken gzip": func(*http.Request) (*http.Response, error) {
			return withBody(bytes.NewReader(zipped(rules)[:20]), "Content-Encoding", "gzip"), nil
		},
		"an encoding not asked for": func(*http.Request) (*http.Response, error) { return respond(200, "x", "Content-Encoding", "br"), nil },
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			file, err := (&web{robots: answer}).cache().Get(t.Context(), private)
			equal(t, name, outcome(err), "unreachable")
			if file.Group(bot).Allowed("/") || time.Since(start) > 30*time.Second || strings.Contains(outcome(err)+fmt.Sprint(err), "\x1b") {
				t.Errorf("%s: after %v, got %q and rules that say %v", name, time.Since(start), err, file.Group(bot).Decide("/"))
			}
		})
	}
}

func TestEncodings(t *testing.T) {
	once := string(zipped(rules))
	twice := string(zipped(once))
	const binary = "\x1f\x9d\x90\x55\x00\x01"
	for _, c := range []struct {
		status       int
		body, header string
		want         string
	}{
		{200, twice, "Content-Encoding|gzip, gzip", "disallowed"},
		{200, twice, "Content-Encoding|gzip|Content-Encoding|X-GZIP", "disallowed"},
		{200, once, "Content-Encoding|identity, gzip", "disallowed"},
		{200, once, "Server|net/http removed one layer and both header lines", "disallowed"},
		{200, rules, "Content-Encoding|UTF-8", "disallowed"},
		{200, rules, "Content-Encoding|gzip", "disallowed"},
		{200, "", "Content-Encoding|gzip", "allowed"},
		{204, "", "Content-Encoding|br", "allowed"},
		{200, binary, "Content-Encoding|x-compress", "unreachable"},
		{200, binary, "Content-Encoding|gzip", "unreachable"},
		{200, binary, "Content-Encoding|newfangled", "unreachable"},
		{200, once, "Content-Encoding|br|Content-Encoding|gzip", "unreachable"},
		{200, string(zipped(string(zipped(twice)))), "Content-Encoding|gzip", "unreachable"},
		{200, string(zipped(strings.Repeat(string(zipped("")), 500_000))), "Content-Encoding|gzip, gzip", "unreachable"},
		{200, rules, "Cookie|" + strings.Repeat("x", 64<<10), "unreachable"},
		{206, rules[:14], "Content-Range|bytes 0-13/68", "unreachable"},
		{206, rules[14:], "Content-Range|bytes 14-67/68", "unreachable"},
		{206, rules[:14], "Content-Range|", "unreachable"},
		{206, rules, "Content-Range|bytes 0-67/68", "disallowed"},
	} {
		w := new(web).answer(c.status, c.body, strings.Split(c.header, "|")...)
		equal(t, fmt.Sprintf("%d %.60s %.12q", c.status, c.header, c.body), outcome(w.cache().Check(t.Context(), private)), c.want)
	}
}

// TestEncodingsOverNetHTTP covers what net/http does to a response before a fetch sees it.
func TestEncodingsOverNetHTTP(t *testing.T) {
	for _, c := range []struct {
		codings []string
		body    []byte
		chunked bool
		want    string
	}{
		{[]string{"gzip", "gzip"}, zipped(string(zipped(rules))), false, "disallowed"},
		{[]string{"gzip, gzip"}, zipped(string(zipped(rules))), false, "disallowed"},
		{[]string{"identity", "gzip"}, zipped(rules), false, "disallowed"},
		{[]string{"gzip"}, nil, false, "allowed"},
		{[]string{"gzip"}, nil, true, "allowed"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if w.Header()["Content-Encoding"] = c.codings; c.chunked {
				_ = http.NewResponseController(w).Flush()
			}
			_, _ = w.Write(c.body)
		}))
		cache := &robotshttp.Cache{UserAgent: bot, Base: server.Client().Transport}
		equal(t, fmt.Sprintf("%q, %d bytes", c.codings, len(c.body)), outcome(cache.Check(t.Context(), server.URL+"/private")), c.want)
		server.Close()
	}
}

func zipped(text string) []byte {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return buf.Bytes()
}

type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	clear(p)
	return len(p), nil
}

func TestSizeLimit(t *testing.T) {
	var filler endless
	bomb := bytes.NewReader(zipped(rules + strings.Repeat("#", 64<<20)))
	for encoding, body := range map[string]io.Reader{"": io.MultiReader(strings.NewReader(rules), &filler), "gzip": bomb} {
		w := &web{robots: func(*http.Request) (*http.Response, error) {
			resp := respond(200, "", "Content-Encoding", encoding)
			resp.Body = io.NopCloser(body)
			return resp, nil
		}}
		if file, err := w.cache().Get(t.Context(), private); err != nil || !file.Truncated() || file.Group(bot).Allowed(private) {
			t.Errorf("encoding %q: error %v, truncated %v", encoding, err, file.Truncated())
		}
	}
	if filler.read > robots.DefaultMaxBytes || int64(bomb.Len()) < bomb.Size()/2 {
		t.Errorf("read %d bytes of the endless body, and left %d of the bomb's %d", filler.read, bomb.Len(), bomb.Size())
	}
}

func TestRedirectChains(t *testing.T) {
	for hops, want := range map[int]string{1: "disallowed", 10: "disallowed", 11: "allowed"} {
		w := new(web)
		w.robots = func(*http.Request) (*http.Response, error) {
			if len(w.fetches) > hops {
				return respond(200, rules), nil
			}
			return respond(301, "", "Location", fmt.Sprintf("//user:secret@%d.example/r.txt", len(w.fetches))), nil
		}
		c := w.cache()
		equal(t, fmt.Sprint(hops, " hops"), outcome(c.Check(t.Context(), private)), want)
		equal(t, "from the cache", outcome(c.Check(t.Context(), private)), want)
		equal(t, "last request", w.fetches[len(w.fetches)-1].URL.String(), fmt.Sprintf("https://%d.example/r.txt", min(hops, 10)))
	}
}

func TestRedirectTargets(t *testing.T) {
	try := func(from, to string) (string, int) {
		w := &web{robots: func(r *http.Request) (*http.Response, error) {
			if r.URL.Path == "/robots.txt" {
				return respond(302, "", "Location", to+"/r.txt"), nil
			}
			return respond(200, rules), nil
		}}
		return outcome(w.cache().Check(t.Context(), from+"/private")), len(w.fetches)
	}
	for _, to := range strings.Fields(`ftp://example.com file:// http://localhost http://LOCALHOST.:81 http://a.localhost
		http://127.0.0.1 http://10.0.0.1 http://172.16.0.1 http://192.168.0.1 http://169.254.0.1 http://100.64.0.1 http://0.0.0.0
		http://[::1] http://[::] http://[fe80::1%25eth0] http://[fd00::1] http://[::ffff:10.0.0.1]
		http://2130706433 http://0x7f000001 http://127.1 http://0177.0.0.1 http://１２７。0.0.1 http://ⓛocalhost http://a。localhost http://local%C2%ADhost`) {
		if got, fetches := try("https://example.com", to); got != "unreachable" || fetches != 1 {
			t.Errorf("to %s: %s after %d requests; want unreachable after 1", to, got, fetches)
		}
	}
	for _, c := range [][3]string{
		{"https://example.com", "http://203.0.113.1", "disallowed"},
		{"https://example.com", "https://bücher.example", "disallowed"},
		{"https://example.com", "https://localhost.example", "disallowed"},
		{"http://localhost:8080", "http://127.0.0.1", "disallowed"},
		{"https://example.com", "http://[bad", "allowed"},
		{"https://example.com", "http://", "allowed"},
	} {
		got, _ := try(c[0], c[1])
		equal(t, c[0]+" to "+c[1], got, c[2])
	}
}

func TestFetch(t *testing.T) {
	w := serving(rules)
	resp, err := w.cache().Fetch(t.Context(), "https://example.com/staging.txt")
	equal(t, "response", resp, &robotshttp.Response{Status: 200, Body: []byte(rules)})
	equal(t, "error", err, nil)

	var unreachable *robotshttp.UnreachableError
	_, err = w.answer(503, "").cache().Fetch(t.Context(), "https://me:secret@example.com/robots.txt")
	if !errors.As(err, &unreachable) || unreachable.Status != 503 || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v; want unreachable with status 503 and no password", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = w.cache().Fetch(cancelled, "https://example.com/robots.txt")
	equal(t, "cancelled", outcome(err), "context canceled")
}

func TestOrigin(t *testing.T) {
	for url, want := range map[string]string{
		"HTTPS://me:pw@Example.COM:443/a%zz?b#c": "https://example.com/robots.txt",
		" http://example.com:080?a/b ":           "http://example.com/robots.txt",
		"http://example.com:443":                 "http://example.com:443/robots.txt",
		"https://bücher.example:443/":            "https://xn--bcher-kva.example/robots.txt",
		"https://BÜCHER.example:8443/":           "https://xn--bcher-kva.example:8443/robots.txt",
		"https://İ.example/":                     "https://xn--bfa.example/robots.txt",
		"https://[::1]:/":                        "https://[::1]/robots.txt",

		"example.com/a": "", "/a": "", "ftp://example.com/": "", "https:///a": "", "https://a b/": "", "/a?b=https://example.com": "",
	} {
		if got, err := robotshttp.Origin(url); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", url, got, err, want)
		}
	}
}
