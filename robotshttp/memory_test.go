package robotshttp_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/robotshttp"
)

const defaultMaxBytes = 64 << 20

// A baseFunc is a Base that, unlike a web, keeps no log to swell the heap.
type baseFunc func(*http.Request) (*http.Response, error)

func (f baseFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func always(body string, header ...string) baseFunc {
	return func(*http.Request) (*http.Response, error) { return respond(200, body, header...), nil }
}

func numberedURL(i int) string { return fmt.Sprintf("https://www.site%d.example/", i) }

// repeatLine returns lines that differ in a number, up to a size.
func repeatLine(format string, size int) string {
	var b strings.Builder
	for i := 0; b.Len() < size-len(format)-8; i++ {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

// visit has agents ask about origins, often enough to have the rules indexed.
func visit(ctx context.Context, cache *robotshttp.Cache, origins int, agents ...string) {
	for i := range origins {
		for _, agent := range agents {
			transport := &robotshttp.Transport{UserAgent: agent, Cache: cache, MaxWait: -1}
			for range 4 {
				_ = transport.Wait(ctx, numberedURL(i)+"a/1")
			}
		}
	}
}

func stalls(r *http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: 200, Body: &stalling{ctx: r.Context(), left: robots.DefaultMaxBytes - 1}}, nil
}

// TestMemory measures the heap of a Cache with the default bound. Run it with -v for the figures.
func TestMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("parses hundreds of megabytes")
	}
	var agents []string
	var agentLines string
	for c := 'a'; c < 'a'+20; c++ {
		agents, agentLines = append(agents, string(c)), agentLines+"User-agent: "+string(c)+"\n"
	}
	const star = "User-agent: *\n"
	fetchAll := func(origins int) func(context.Context, *robotshttp.Cache) {
		return func(ctx context.Context, c *robotshttp.Cache) { visit(ctx, c, origins, bot) }
	}
	fetchAtOnce := func(origins int, patience time.Duration) func(context.Context, *robotshttp.Cache) {
		return func(ctx context.Context, c *robotshttp.Cache) {
			for i := range origins {
				go func() {
					ctx, cancel := context.WithTimeout(ctx, patience)
					defer cancel()
					_ = c.Check(ctx, numberedURL(i))
				}()
			}
			time.Sleep(10 * time.Second)
		}
	}
	for _, c := range []struct {
		name string
		base baseFunc
		use  func(context.Context, *robotshttp.Cache)
	}{
		{"newlines", always(strings.Repeat("\n", 2<<20)), fetchAll(12)},
		{"wildcard rules", always(star + repeatLine("Allow:/%d*\n", 2<<20)), fetchAll(12)},
		{"agent lines", always(repeatLine("User-agent:*\nAllow:/%d\n", 2<<20)), fetchAll(20)},
		{"long validators", always("", "ETag", strings.Repeat("x", 60<<10)), fetchAll(2000)},
		{"certificates", func(*http.Request) (*http.Response, error) {
			chain := []*x509.Certificate{{Raw: make([]byte, 200<<10)}}
			return nil, &tls.CertificateVerificationError{UnverifiedCertificates: chain, Err: x509.UnknownAuthorityError{Cert: chain[0]}}
		}, fetchAll(2000)},
		{"long errors", func(*http.Request) (*http.Response, error) { return nil, errors.New(strings.Repeat("x", 100<<10)) }, fetchAll(1000)},
		{"twenty agents", always(strings.Repeat(agentLines+repeatLine("Allow:/a/%d*\n", 1000), 200)),
			func(ctx context.Context, c *robotshttp.Cache) { visit(ctx, c, 100, agents...) }},
		{"abandoned stalls", stalls, fetchAtOnce(300, time.Second)},
		{"awaited stalls", stalls, fetchAtOnce(300, time.Minute)},
		{"paces", always(star + "Crawl-delay: 3600"), fetchAll(120_000)},
		{"pauses", func(r *http.Request) (*http.Response, error) {
			if r.URL.Path == "/robots.txt" {
				return respond(404, ""), nil
			}
			return respond(429, "", "Retry-After", "86400"), nil
		}, func(_ context.Context, c *robotshttp.Cache) {
			client := &http.Client{Transport: &robotshttp.Transport{UserAgent: bot, Base: c.Base, Cache: c}}
			for i := range 250_000 {
				_ = get(client, numberedURL(i))
			}
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				before := heap()
				cache := &robotshttp.Cache{UserAgent: bot, Base: c.base}
				c.use(t.Context(), cache)
				held := heap() - before
				runtime.KeepAlive(cache)
				if t.Logf("%.1f MiB", float64(held)/(1<<20)); held > defaultMaxBytes {
					t.Error("that is over the bound of 64 MiB")
				}
				time.Sleep(time.Minute) // for the fetches to end
			})
		})
	}
}

func TestOneOriginCannotEvictTheRest(t *testing.T) {
	var manyAgents []string
	for i := range 40 {
		manyAgents = append(manyAgents, fmt.Sprint("Agent", i))
	}
	for name, c := range map[string]struct {
		text     string
		maxBytes int
		agents   []string
	}{
		"newlines":              {strings.Repeat("\n", 2<<20), 0, []string{bot}},
		"agent lines":           {strings.Repeat("User-agent:a\n", 160_000), 0, []string{bot}},
		"a copy for each agent": {"User-agent: *\n" + repeatLine("Allow:/%d*\n", 100<<10), 16 << 20, manyAgents},
		"more than the bound":   {"User-agent: *\n" + repeatLine("Allow:/%d*\n", 2<<20), 4 << 20, []string{bot}},
	} {
		fetches := 0
		cache := &robotshttp.Cache{MaxBytes: c.maxBytes, Base: baseFunc(func(r *http.Request) (*http.Response, error) {
			if fetches++; r.URL.Host == "example.com" {
				return respond(200, c.text), nil
			}
			return respond(200, rules), nil
		})}
		visit(t.Context(), cache, 500, bot)
		for _, agent := range c.agents {
			for range 2 {
				equal(t, name, (&robotshttp.Transport{UserAgent: agent, Cache: cache}).Wait(t.Context(), page), nil)
			}
		}
		visit(t.Context(), cache, 500, bot)
		equal(t, name+": fetches", fetches, 500+len(c.agents))
	}
}

func TestNewlinesAreSizedByWhatTheyHold(t *testing.T) {
	if size := robots.Parse([]byte(strings.Repeat("\n", 2<<20))).Size(); size < 10<<20 || size > 12<<20 {
		t.Errorf("Size is %d; want a little over 5 bytes for each line", size)
	}
}

func TestStalledDownloadsGiveWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		large := rules + repeatLine("Disallow: /%d/\n", 500<<10)
		cache := &robotshttp.Cache{UserAgent: bot, Base: baseFunc(func(r *http.Request) (*http.Response, error) {
			switch r.URL.Host {
			case "example.com":
				return respond(200, rules), nil
			case "large.example":
				return respond(200, large), nil
			}
			return stalls(r)
		})}
		impatient, cancel := context.WithTimeout(t.Context(), 3*time.Second)
		defer cancel()
		var wg sync.WaitGroup
		for i := range 40 {
			wg.Go(func() { _ = cache.Check(impatient, numberedURL(i)) })
		}
		synctest.Wait()
		start := time.Now()
		equal(t, "a small file", outcome(cache.Check(t.Context(), private)), "disallowed")
		equal(t, "its wait", time.Since(start), 0)
		equal(t, "a large file", outcome(cache.Check(t.Context(), "https://large.example/private")), "disallowed")
		if waited := time.Since(start); waited > 4*time.Second {
			t.Errorf("it waited %v; want at most a second after the others' callers left", waited)
		}
		wg.Wait()
		time.Sleep(time.Minute)
	})
}
