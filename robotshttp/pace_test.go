package robotshttp_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robots/robots/robotshttp"
)

const (
	page   = "https://example.com/"
	slowly = "User-agent: *\nDisallow: /private\nCrawl-delay: 10\n"
)

// seconds returns when each page was fetched, counted from the first.
func (w *web) seconds() (all []float64) {
	for _, at := range w.times {
		all = append(all, at.Sub(w.times[0]).Seconds())
	}
	return all
}

func TestPace(t *testing.T) {
	// A synctest clock starts at midnight UTC.
	for records, want := range map[string][]float64{
		"":                                       {0, 0, 0},
		"Crawl-delay: 0.5":                       {0, 0.5, 1},
		"Crawl-delay: 1\nRequest-rate: 30/1m":    {0, 2, 4},
		"Crawl-delay: 3\nRequest-rate: 30/1m":    {0, 3, 6},
		"Request-rate: 1/9 0100-0200\n":          {0, 0, 0},
		"Request-rate: 1/9 2300-0200\nAllow: /x": {0, 9, 18},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := serving("User-agent: *\n" + records)
			cache := w.cache()
			var wg sync.WaitGroup
			for range want {
				wg.Go(func() {
					equal(t, "error", get(&http.Client{Transport: &robotshttp.Transport{UserAgent: bot, Base: w, Cache: cache}}, page), nil)
				})
			}
			wg.Wait()
			equal(t, records, w.seconds(), want)
		})
	}
}

func TestWaitThatIsTooLong(t *testing.T) {
	for _, c := range []struct{ timeout, maxWait time.Duration }{{10 * time.Second, 0}, {0, 9 * time.Second}, {0, -1}} {
		synctest.Test(t, func(t *testing.T) {
			w, start := serving(slowly), time.Now()
			client := &http.Client{Timeout: c.timeout, Transport: &robotshttp.Transport{UserAgent: bot, Base: w, MaxWait: c.maxWait}}
			equal(t, "first", get(client, page), nil)
			equal(t, "disallowed", outcome(get(client, private)), "disallowed")
			equal(t, "another origin", get(client, "https://other.example/"), nil)
			var tooSoon *robotshttp.TooSoonError
			for range 3 {
				if err := get(client, page); !errors.As(err, &tooSoon) || tooSoon.RetryAt.Sub(start) != 10*time.Second || time.Since(start) != 0 {
					t.Fatalf("%+v: got %v after %v; want at once a retry in 10 s", c, err, time.Since(start))
				}
			}
			time.Sleep(time.Until(tooSoon.RetryAt))
			equal(t, "retry", get(client, page), nil)
			equal(t, "times", w.seconds(), []float64{0, 0, 10})
		})
	}
}

func TestDefaultMaxWait(t *testing.T) {
	for delay, want := range map[string]string{"300": "allowed", "301": "too soon", "99999999999999999999": "too soon"} {
		synctest.Test(t, func(t *testing.T) {
			client := &http.Client{Transport: serving("User-agent: *\nCrawl-delay: " + delay).transport()}
			equal(t, delay, []string{outcome(get(client, page)), outcome(get(client, page))}, []string{"allowed", want})
		})
	}
}

func TestCancelledWaitsGiveTheirTurnsBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, start := serving(slowly), time.Now()
		transport := w.transport()
		equal(t, "first", send(transport, newRequest(t.Context(), t, page, nil)), nil)
		var wg sync.WaitGroup
		for i := range 20 {
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(time.Duration(1+i*7%20)*100*time.Millisecond, cancel)
			wg.Go(func() {
				equal(t, "a waiter", outcome(send(transport, newRequest(ctx, t, page, nil))), "context canceled")
			})
			synctest.Wait()
		}
		wg.Wait()
		equal(t, "their wait", time.Since(start), 2*time.Second)
		equal(t, "last", get(&http.Client{Transport: transport, Timeout: 9 * time.Second}, page), nil)
		equal(t, "times", w.seconds(), []float64{0, 10})
	})
}

func TestQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := serving(slowly)
		client := &http.Client{Transport: w.transport(), Timeout: 35 * time.Second}
		var wg sync.WaitGroup
		for i, want := range []string{"allowed", "allowed", "allowed", "allowed", "too soon"} {
			wg.Go(func() { equal(t, "outcome", outcome(get(client, fmt.Sprint(page, i))), want) })
			synctest.Wait()
		}
		wg.Wait()
		for i, req := range w.pages {
			equal(t, "order", req.URL.String(), fmt.Sprint(page, i))
		}
	})
}

func TestTimeoutStartsAtTheTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := serving(slowly)
		client := &http.Client{Transport: &robotshttp.Transport{UserAgent: bot, Base: w, Timeout: time.Second}}
		resp, err := client.Get(page + "?to=/moved")
		if err != nil {
			t.Fatal(err)
		}
		defer resp.Body.Close()
		equal(t, "the first hop, once closed", outcome(w.pages[0].Context().Err()), "context canceled")
		<-w.pages[1].Context().Done()
		equal(t, "time for the body", time.Since(w.times[1]), time.Second)
	})
}

// TestManyPacedOrigins visits more origins than the cache holds and, with a small bound, than its ledger does.
func TestManyPacedOrigins(t *testing.T) {
	for maxBytes, mostRefused := range map[int]int{4 << 20: 0, 1: 3000} {
		synctest.Test(t, func(t *testing.T) {
			w := serving(slowly)
			transport := &robotshttp.Transport{UserAgent: bot, Base: w, MaxWait: -1, Cache: &robotshttp.Cache{MaxBytes: maxBytes}}
			const origins = 5000
			round := func() (refused int) {
				for i := range origins {
					if transport.Wait(t.Context(), fmt.Sprintf("https://%d.example/", i)) != nil {
						refused++
					}
				}
				return refused
			}
			if refused := round(); refused > mostRefused {
				t.Errorf("bound %d: %d first visits refused", maxBytes, refused)
			}
			time.Sleep(9 * time.Second)
			equal(t, "second visits refused", round(), origins)
		})
	}
}

func TestWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, start := serving(slowly), time.Now()
		transport := w.transport()
		client := &http.Client{Transport: transport, Timeout: time.Second}
		equal(t, "no agent", outcome((&robotshttp.Transport{Base: w}).Wait(t.Context(), page)), robotshttp.ErrNoUserAgent.Error())
		equal(t, "a disallowed URL", outcome(transport.Wait(t.Context(), private)), "disallowed")
		for range 2 {
			equal(t, "Wait", transport.Wait(t.Context(), page), nil)
			equal(t, "its request", get(client, page), nil)
		}
		equal(t, "a request with no turn", outcome(get(client, page)), "too soon")

		// A turn that is used late puts off the next, even one that is booked.
		equal(t, "Wait", transport.Wait(t.Context(), page), nil)
		time.AfterFunc(7*time.Second, func() { equal(t, "a late request", get(client, page), nil) })
		equal(t, "Wait", transport.Wait(t.Context(), page), nil)
		equal(t, "time", time.Since(start), 37*time.Second)
		equal(t, "times", w.seconds(), []float64{0, 10, 27})
	})
}

func TestEvictionKeepsThePace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := serving(slowly)
		cache := &robotshttp.Cache{UserAgent: bot, Base: w, MaxBytes: 1}
		client := &http.Client{Transport: &robotshttp.Transport{UserAgent: bot, Base: w, Cache: cache}}
		var wg sync.WaitGroup
		for i := range 4 {
			wg.Go(func() { equal(t, "page", get(client, page), nil) })
			synctest.Wait()
			equal(t, "another origin", cache.Check(t.Context(), fmt.Sprintf("https://%d.example/", i)), nil)
		}
		wg.Wait()
		if len(w.fetches) < 8 {
			t.Errorf("%d fetches; want at least 8, or nothing was evicted", len(w.fetches))
		}
		equal(t, "times", w.seconds(), []float64{0, 10, 20, 30})
	})
}
