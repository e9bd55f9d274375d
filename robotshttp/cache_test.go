package robotshttp_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robots/robots/robotshttp"
)

// synctest.Test also fails if a goroutine is left behind.

func TestOneFetchForManyCallers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &web{robots: func(r *http.Request) (*http.Response, error) {
			if r.URL.Host == "example.com" {
				time.Sleep(5 * time.Second)
			}
			return respond(200, rules), r.Context().Err()
		}}
		c := w.cache()
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var wg sync.WaitGroup
		wg.Go(func() {
			equal(t, "the first caller", outcome(c.Check(impatient, private)), "context deadline exceeded")
		})
		synctest.Wait()
		for i := range 1000 {
			wg.Go(func() {
				equal(t, "a later caller", outcome(c.Check(t.Context(), []string{private, "HTTPS://EXAMPLE.com:443/private"}[i%2])), "disallowed")
			})
		}
		start := time.Now()
		equal(t, "another origin", outcome(c.Check(t.Context(), "https://example.com:8443/")), "allowed")
		equal(t, "its wait", time.Since(start), 0)
		wg.Wait()
		equal(t, "fetches", len(w.fetches), 2)
	})
}

// nextFetch returns how long c goes on without a fetch, to the second.
func nextFetch(t *testing.T, w *web, c *robotshttp.Cache, want string) time.Duration {
	t.Helper()
	start := time.Now()
	for count := len(w.fetches); len(w.fetches) == count && time.Since(start) < 25*time.Hour; {
		time.Sleep(time.Second)
		if got := outcome(c.Check(t.Context(), private)); len(w.fetches) == count && got != want {
			t.Fatalf("after %v: %s; want %s", time.Since(start), got, want)
		}
	}
	return time.Since(start)
}

func TestExpiry(t *testing.T) {
	const day = 24 * time.Hour
	for header, want := range map[string]time.Duration{
		"Cache-Control|":                     day,
		"Cache-Control|public, Max-Age=600":  10 * time.Minute,
		"Cache-Control|max-age=0":            time.Minute,
		"Cache-Control|no-cache":             time.Minute,
		"Cache-Control|no-cache=Set-Cookie":  day,
		"Cache-Control|s-maxage=6,max-age=x": day,

		"Cache-Control|max-age=99999999999999999999":       day,
		"Cache-Control|max-age=600|Cache-Control|no-store": time.Minute,
		"Cache-Control|max-age=600|Age|480":                2 * time.Minute,
		"Cache-Control|max-age=31536000|Age|2592000":       day,
		"Cache-Control|max-age=600|Expires|0":              10 * time.Minute,

		// A synctest clock starts in the year 2000. The last server's is wrong.
		"Expires|0":                             time.Minute,
		"Expires|Sat, 01 Jan 2000 00:20:00 GMT": 20 * time.Minute,
		"Expires|Mon, 01 Jan 2001 00:20:00 GMT|Date|Mon, 01 Jan 2001 00:00:00 GMT|Age|60": 19 * time.Minute,
	} {
		synctest.Test(t, func(t *testing.T) {
			w := new(web).answer(200, rules, strings.Split(header, "|")...)
			c := w.cache()
			equal(t, "at first", outcome(c.Check(t.Context(), private)), "disallowed")
			w.answer(404, "")
			equal(t, header, nextFetch(t, w, c, "disallowed"), want)
			equal(t, "in the end", outcome(c.Check(t.Context(), private)), "allowed")
		})
	}
}

func TestACopyLastsTenIntervals(t *testing.T) {
	for records, want := range map[string]time.Duration{
		"Crawl-delay: 60": 10 * time.Minute, "Request-rate: 1/30 1200-1300": 5 * time.Minute, "Crawl-delay: 99999999999": 24 * time.Hour,
	} {
		synctest.Test(t, func(t *testing.T) {
			w := new(web).answer(200, rules+records, "Cache-Control", "max-age=0")
			c := w.cache()
			equal(t, "at first", outcome(c.Check(t.Context(), private)), "disallowed")
			w.answer(500, "")
			equal(t, records, nextFetch(t, w, c, "disallowed"), want)
			equal(t, records+", after a failure", nextFetch(t, w, c, "disallowed"), want)
		})
	}
}

func TestOnlyAFileOutlastsAFailure(t *testing.T) {
	for status, want := range map[int]string{200: "allowed", 204: "allowed", 301: "unreachable", 403: "unreachable", 404: "unreachable"} {
		synctest.Test(t, func(t *testing.T) {
			w := new(web).answer(status, "")
			c := w.cache()
			equal(t, "at first", outcome(c.Check(t.Context(), page)), "allowed")
			w.answer(503, "")
			for range 41 {
				time.Sleep(24 * time.Hour)
				equal(t, fmt.Sprint(status, ", then 503"), outcome(c.Check(t.Context(), page)), want)
			}
		})
	}
}

func TestSlowRefresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := new(web).answer(200, rules, "Cache-Control", "max-age=60")
		client := &http.Client{Transport: w.transport()}
		after := func(pause, timeout time.Duration) time.Duration {
			time.Sleep(pause)
			start := time.Now()
			client.Timeout = timeout
			equal(t, "error", get(client, page), nil)
			return time.Since(start)
		}
		after(0, 0)
		w.robots = func(r *http.Request) (*http.Response, error) { return nil, sleep(r.Context(), time.Hour) }
		equal(t, "a short deadline", after(time.Minute, time.Second), 500*time.Millisecond)
		equal(t, "the rest of two seconds", after(0, 10*time.Second), 1500*time.Millisecond)
		equal(t, "later in the same fetch", after(0, 10*time.Second), 0)
		equal(t, "an old copy that has outlasted a failure", after(48*time.Hour, 10*time.Second), 2*time.Second)
		time.Sleep(time.Minute)
	})
}

func TestShortDeadlinesGetTheRulesInTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &web{robots: func(r *http.Request) (*http.Response, error) {
			return respond(200, rules), sleep(r.Context(), 5*time.Second)
		}}
		client := &http.Client{Transport: w.transport(), Timeout: 2 * time.Second}
		equal(t, "failed", []bool{get(client, page) != nil, get(client, page) != nil, get(client, page) != nil}, []bool{true, true, false})
		equal(t, "fetches", len(w.fetches), 1)
	})
}

func TestCachedErrorsKeepSmallCauses(t *testing.T) {
	blocked := errors.New("blocked by the dialer")
	for cause, found := range map[error]func(error) bool{
		blocked:              func(err error) bool { return errors.Is(err, blocked) },
		syscall.ECONNREFUSED: func(err error) bool { return errors.Is(err, syscall.ECONNREFUSED) },
		&net.DNSError{Err: "no such host", IsNotFound: true}: func(err error) bool {
			var dns *net.DNSError
			return errors.As(err, &dns) && dns.IsNotFound
		},
	} {
		c := (&web{robots: func(*http.Request) (*http.Response, error) { return nil, &net.OpError{Op: "dial", Err: cause} }}).cache()
		first, second := c.Check(t.Context(), page), c.Check(t.Context(), page)
		if !errors.As(first, new(*net.OpError)) || !found(second) || first.Error() != second.Error() {
			t.Errorf("got %q, and from the cache %q, whose cause is found: %v", first, second, found(second))
		}
	}
}

func TestRevalidation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := new(web).answer(200, rules, "ETag", `"1"`, "Last-Modified", "then", "Cache-Control", "max-age=120")
		c := w.cache()
		equal(t, "at first", outcome(c.Check(t.Context(), private)), "disallowed")
		w.answer(304, "")
		for range 3 {
			equal(t, "lifetime", nextFetch(t, w, c, "disallowed"), 2*time.Minute)
			equal(t, "header", w.fetches[len(w.fetches)-1].Header,
				http.Header{"User-Agent": {bot}, "If-None-Match": {`"1"`}, "If-Modified-Since": {"then"}})
		}
	})
}

func TestValidatorsGoOnlyWhereTheyCameFrom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &web{robots: func(r *http.Request) (*http.Response, error) {
			if r.URL.Host == "example.com" {
				return respond(302, "", "Location", "https://cdn.example/r.txt"), nil
			}
			return respond(200, rules, "ETag", "1", "Cache-Control", "max-age=60"), nil
		}}
		c := w.cache()
		equal(t, "at first", outcome(c.Check(t.Context(), private)), "disallowed")
		nextFetch(t, w, c, "disallowed")
		equal(t, "tags", []string{w.fetches[2].Header.Get("If-None-Match"), w.fetches[3].Header.Get("If-None-Match")}, []string{"", "1"})
	})
}

func TestBackOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := new(web).answer(503, "")
		c := w.cache()
		var unreachable *robotshttp.UnreachableError
		if err := c.Check(t.Context(), private); !errors.As(err, &unreachable) || time.Until(unreachable.RetryAt) != 30*time.Second {
			t.Fatalf("got %v; want a retry in 30 s", err)
		}
		for _, seconds := range []time.Duration{30, 60, 120, 240, 480, 960, 1920, 3600} {
			equal(t, "back-off", nextFetch(t, w, c, "unreachable"), seconds*time.Second)
		}
		w.answer(200, rules, "Cache-Control", "max-age=60")
		equal(t, "longest back-off", nextFetch(t, w, c, "unreachable"), time.Hour)

		// From here on the last good copy holds.
		w.answer(500, "")
		nextFetch(t, w, c, "disallowed")
		w.answer(429, "", "Retry-After", "7200")
		equal(t, "back-off after a success", nextFetch(t, w, c, "disallowed"), 30*time.Second)
		w.answer(503, "", "Retry-After", time.Now().Add(5*time.Hour).UTC().Format(http.TimeFormat))
		equal(t, "Retry-After in seconds", nextFetch(t, w, c, "disallowed"), 2*time.Hour)
		equal(t, "Retry-After as a date", nextFetch(t, w, c, "disallowed"), 3*time.Hour)
		equal(t, "another path", outcome(c.Check(t.Context(), "https://example.com/")), "allowed")
	})
}

func TestEviction(t *testing.T) {
	w := serving(rules)
	c := w.cache()
	c.MaxBytes = 50 << 10
	fetchesFor := func(host string) int {
		before := len(w.fetches)
		equal(t, host, outcome(c.Check(t.Context(), "https://"+host+"/private")), "disallowed")
		return len(w.fetches) - before
	}
	busy := 0
	for i := range 1000 {
		fetchesFor(fmt.Sprintf("%d.example", i))
		busy += fetchesFor("busy.example")
	}
	equal(t, "fetches for a busy, a recent and an old origin", []int{busy, fetchesFor("998.example"), fetchesFor("900.example")}, []int{1, 0, 1})

	c = w.cache()
	c.MaxBytes = 1
	equal(t, "fetches for a file larger than the bound", fetchesFor("a.example")+fetchesFor("a.example"), 1)
}

func TestCacheRefusals(t *testing.T) {
	w := serving(rules)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := w.cache().Check(cancelled, private); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	if err := (&robotshttp.Cache{Base: w}).Check(t.Context(), private); !errors.Is(err, robotshttp.ErrNoUserAgent) {
		t.Errorf("no agent: got %v", err)
	}
	if file, err := (&robotshttp.Cache{Base: w}).Get(t.Context(), private); !errors.Is(err, robotshttp.ErrNoUserAgent) || file.Group(bot).Allowed("/") {
		t.Errorf("Get with no agent: got %v", err)
	}
	if file, err := w.cache().Get(t.Context(), "/private"); err == nil || file.Group(bot).Allowed("/") {
		t.Errorf("no host: got %v and rules that allow", err)
	}
	equal(t, "fetches", len(w.fetches), 0)

	c := w.cache()
	for url, want := range map[string]bool{"http://example.com/": true, "https://example.com/": true} {
		equal(t, url, c.Check(t.Context(), url) == nil, want)
	}
	equal(t, "a file for each scheme, and none for ftp", []bool{len(w.fetches) == 2, c.Check(t.Context(), "ftp://example.com/") != nil}, []bool{true, true})
}
