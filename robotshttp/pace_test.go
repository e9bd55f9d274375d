package robotshttp_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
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

// TestManyPacedOrigins visits more origins than the cache has room for copies of and, with a small bound, for paces of.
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

// as returns a client for an agent, on a shared cache.
func as(userAgent string, w *web, cache *robotshttp.Cache) (*http.Client, *robotshttp.Transport) {
	transport := &robotshttp.Transport{UserAgent: userAgent, Base: w, Cache: cache}
	return &http.Client{Transport: transport}, transport
}

// inOrder makes each request from a goroutine of its own, and returns their outcomes.
func inOrder(client *http.Client, urls ...string) []string {
	var wg sync.WaitGroup
	outcomes := make([]string, len(urls))
	for i, url := range urls {
		wg.Go(func() { outcomes[i] = outcome(get(client, url)) })
		synctest.Wait()
	}
	wg.Wait()
	return outcomes
}

// retry asks for a URL again at each RetryAt, and returns how many tries it took.
func retry(t *testing.T, client *http.Client, url string) int {
	t.Helper()
	for tries := 1; tries <= 20; tries++ {
		var tooSoon *robotshttp.TooSoonError
		if err := get(client, url); !errors.As(err, &tooSoon) {
			equal(t, url, err, nil)
			return tries
		}
		time.Sleep(time.Until(tooSoon.RetryAt))
	}
	t.Errorf("%s: twenty tries at RetryAt were refused", url)
	return 0
}

func TestIntervalRunsFromTheResponse(t *testing.T) {
	for _, failure := range []error{nil, errors.New("reset")} {
		synctest.Test(t, func(t *testing.T) {
			w := serving("User-agent: *\nCrawl-delay: 0.25")
			w.page = func(r *http.Request) (*http.Response, error) {
				if r.URL.Path == "/slow" {
					time.Sleep(1500 * time.Millisecond)
				}
				return respond(200, ""), failure
			}
			errs := make(chan error)
			transport := w.transport()
			for _, path := range []string{"slow", "a", "b"} {
				go func() { errs <- send(transport, newRequest(t.Context(), t, page+path, nil)) }()
				synctest.Wait()
			}
			for range 3 {
				equal(t, "error", outcome(<-errs), outcome(failure))
			}
			equal(t, "times", w.seconds(), []float64{0, 1.75, 2})
		})
	}
}

func TestQueuedRequestsGoByTheRulesWhenTheyLeave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := new(web).answer(200, slowly, "Cache-Control", "max-age=0")
		w.page = func(*http.Request) (*http.Response, error) {
			w.answer(200, "User-agent: *\nDisallow: /\n")
			return respond(200, ""), nil
		}
		got := inOrder(&http.Client{Transport: w.transport()}, slices.Repeat([]string{page}, 25)...)
		equal(t, "outcomes", got, slices.Concat(slices.Repeat([]string{"allowed"}, 10), slices.Repeat([]string{"disallowed"}, 15)))
	})
	synctest.Test(t, func(t *testing.T) {
		w := serving("User-agent: *\nCrawl-delay: 25\nRequest-rate: 1/100 0001-0100")
		inOrder(&http.Client{Transport: w.transport()}, page, page, page, page, page)
		equal(t, "times as a rate's hours begin", w.seconds(), []float64{0, 25, 50, 150, 250})
	})
}

func TestAPaceThatBeginsCountsTheRequestBefore(t *testing.T) {
	for _, first := range []string{"", "Request-rate: 1/10 0001-0100"} {
		synctest.Test(t, func(t *testing.T) {
			w := new(web).answer(200, "User-agent: *\n"+first, "Cache-Control", "max-age=60")
			client, transport := as(bot, w, nil)
			equal(t, "Wait", transport.Wait(t.Context(), page), nil)
			w.answer(200, slowly)
			time.Sleep(59 * time.Second)
			equal(t, "error", get(client, page), nil)
			time.Sleep(time.Second)
			equal(t, "error", get(client, page), nil)
			if gap := w.seconds()[1]; gap < 10 || gap > 11 {
				t.Errorf("%q: the requests are %v s apart; want 10 or 11", first, gap)
			}
		})
	}
}

const twoSpeeds = "User-agent: Fast\nCrawl-delay: 1\nAllow: /\nUser-agent: Slow\nCrawl-delay: 60\nAllow: /\n"

func TestASlowAgentKeepsItsOwnInterval(t *testing.T) {
	for name, meanwhile := range map[string]func(context.Context, *robotshttp.Transport){
		"a turn held for a faster agent": func(ctx context.Context, fast *robotshttp.Transport) { _ = fast.Wait(ctx, page) },
		"many other origins": func(ctx context.Context, fast *robotshttp.Transport) {
			time.Sleep(time.Second)
			for i := range 1500 {
				_ = fast.Wait(ctx, fmt.Sprintf("https://%d.example/", i))
			}
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			w, cache := serving(twoSpeeds), &robotshttp.Cache{MaxBytes: 1}
			fast, transport := as("Fast", w, cache)
			slow, _ := as("Slow", w, cache)
			equal(t, "Fast", get(fast, page), nil)
			meanwhile(t.Context(), transport)
			equal(t, "Slow", get(slow, page), nil)
			if gap := w.seconds()[1]; gap < 60 {
				t.Errorf("%s: Slow went after %v s; want 60", name, gap)
			}
		})
	}
}

func TestARetryGetsThroughSteadyTraffic(t *testing.T) {
	for _, steadyAgent := range []string{"Fast", "Slow"} {
		synctest.Test(t, func(t *testing.T) {
			w, cache := serving(twoSpeeds), new(robotshttp.Cache)
			_, steady := as(steadyAgent, w, cache)
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			for range 3 {
				go func() {
					for ctx.Err() == nil {
						_ = send(steady, newRequest(ctx, t, page, nil))
						_ = sleep(ctx, time.Millisecond)
					}
				}()
			}
			synctest.Wait()
			slow, _ := as("Slow", w, cache)
			slow.Timeout = 10 * time.Second
			retry(t, slow, page)
		})
	}
}

func TestRedirectsFollowAtOnceAndPayLater(t *testing.T) {
	for url, want := range map[string][]float64{
		page + "?to=/a/":                         {0, 0, 20},
		page + "?to=/?to=/a/":                    {0, 0, 0, 30},
		page + "?to=//login.example/?to=" + page: {0, 0, 0, 20},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := serving(slowly)
			client := &http.Client{Transport: w.transport(), Timeout: 10 * time.Second}
			equal(t, "tries", []int{retry(t, client, url), retry(t, client, page)}, []int{1, 2})
			equal(t, url, w.seconds(), want)
		})
	}
}

func TestARedirectLoopIsPaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := serving(slowly)
		w.page = func(*http.Request) (*http.Response, error) { return respond(302, "", "Location", "/"), nil }
		client := &http.Client{Transport: w.transport(), Timeout: 125 * time.Second, CheckRedirect: func(*http.Request, []*http.Request) error { return nil }}
		equal(t, "outcome", outcome(get(client, page)), "too soon")
		equal(t, "times", w.seconds(), append(make([]float64, 11), 110, 120))
	})
}

// refusing returns a site with no pace. It gives its first pages a status, and takes a second over the rest.
func refusing(times int32, status int, header ...string) *web {
	w := new(web).answer(200, "", "Cache-Control", "max-age=60")
	var count atomic.Int32
	w.page = func(*http.Request) (*http.Response, error) {
		if count.Add(1) <= times {
			return respond(status, "", header...), nil
		}
		time.Sleep(time.Second)
		return respond(200, ""), nil
	}
	return w
}

func TestPause(t *testing.T) {
	for name, c := range map[string]struct {
		w    *web
		want []float64
	}{
		"429":                  {refusing(1, 429, "Retry-After", "60"), []float64{0, 60, 61, 61, 61}},
		"503":                  {refusing(1, 503, "Retry-After", "Sat, 01 Jan 2000 00:02:00 GMT"), []float64{0, 120, 121, 121, 121}},
		"429 with no time":     {refusing(3, 429), []float64{0, 30, 90, 210, 211}},
		"503 with no time":     {refusing(1, 503), []float64{0, 0, 0, 0, 0}},
		"a pause past MaxWait": {refusing(1, 429, "Retry-After", "3600"), []float64{0}},
	} {
		synctest.Test(t, func(t *testing.T) {
			inOrder(&http.Client{Transport: c.w.transport()}, page, page, page, page, page)
			equal(t, name, c.w.seconds(), c.want)
		})
	}
}

func TestAPauseHoldsBackTheFetchToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := refusing(1, 429, "Retry-After", "200")
		cache := w.cache()
		first, _ := as(bot, w, cache)
		second, _ := as("Other", w, cache)
		equal(t, "first", get(first, page), nil)
		time.Sleep(100 * time.Second)
		equal(t, "Check, by the expired copy", cache.Check(t.Context(), page), nil)
		time.AfterFunc(99*time.Second, func() {
			w.mu.Lock()
			defer w.mu.Unlock()
			equal(t, "fetches during the pause", len(w.fetches), 1)
			w.answer(200, rules)
		})
		equal(t, "an agent that had no copy", outcome(get(second, page)), "disallowed")
	})
}

func TestARefusedFetchPausesPagesToo(t *testing.T) {
	for name, c := range map[string]struct {
		status int
		header []string
		want   float64
	}{
		"429":              {429, []string{"Retry-After", "200"}, 320},
		"503":              {503, []string{"Retry-After", "200"}, 320},
		"429 with no time": {429, nil, 150},
		"503 with no time": {503, nil, 120},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := new(web).answer(200, rules, "Cache-Control", "max-age=60")
			client := &http.Client{Transport: w.transport()}
			equal(t, "first", get(client, page), nil)
			time.Sleep(2 * time.Minute)
			w.robots = func(*http.Request) (*http.Response, error) {
				w.answer(200, rules)
				return respond(c.status, "", c.header...), nil
			}
			equal(t, "second", get(client, page), nil)
			equal(t, name, w.seconds(), []float64{0, c.want})
		})
	}
}

func TestAFileThatIsAlwaysRefusedLetsPagesThrough(t *testing.T) {
	for _, header := range [][]string{nil, {"Retry-After", "3600"}} {
		synctest.Test(t, func(t *testing.T) {
			w := new(web).answer(200, rules, "Cache-Control", "max-age=60")
			client := &http.Client{Transport: w.transport()}
			equal(t, "first", get(client, page), nil)
			w.answer(429, "", header...)
			for range 20 {
				time.Sleep(40 * time.Minute)
				var tooSoon *robotshttp.TooSoonError
				if errors.As(get(client, page), &tooSoon) {
					time.Sleep(time.Until(tooSoon.RetryAt))
					equal(t, "the retry", get(client, page), nil)
				}
			}
			equal(t, "pages", len(w.pages), 21)
		})
	}
}

func TestAFetchFollowsNoRedirectIntoAPause(t *testing.T) {
	asked := 0
	w := &web{robots: func(r *http.Request) (*http.Response, error) {
		if r.URL.Host != "www.example.com" {
			return respond(301, "", "Location", "https://WWW.example.com:443/robots.txt"), nil
		}
		asked++
		return respond(429, "", "Retry-After", "3600"), nil
	}}
	c := w.cache()
	for _, url := range []string{"https://www.example.com", "https://example.com"} {
		equal(t, url, outcome(c.Check(t.Context(), url)), "unreachable")
	}
	equal(t, "fetches", []int{asked, len(w.fetches)}, []int{1, 2})
}

func TestRefusedFetchesLeaveRoomForOtherOrigins(t *testing.T) {
	w := new(web).answer(429, "", "Retry-After", "86400")
	c := &robotshttp.Cache{UserAgent: bot, Base: w, MaxBytes: 1 << 20}
	for i := range 3000 {
		_ = c.Check(t.Context(), numberedURL(i))
	}
	w.answer(200, hourly)
	equal(t, "the wait", mustWait(t, c, page), 0)
}

func TestAHangingRequestHoldsNobodyPastMaxWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, start := serving(slowly), time.Now()
		w.page = func(r *http.Request) (*http.Response, error) { return respond(200, ""), sleep(r.Context(), time.Hour) }
		client := &http.Client{Transport: w.transport()}
		go func() { equal(t, "the first", get(client, page), nil) }()
		synctest.Wait()
		equal(t, "the second", outcome(get(client, page)), "too soon")
		equal(t, "its wait", time.Since(start), 5*time.Minute)
		time.Sleep(time.Hour)
	})
}

func TestNewOriginsWhenThePacesFillTheirRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &web{robots: func(r *http.Request) (*http.Response, error) {
			if r.URL.Host == "unpaced.example" {
				return respond(404, ""), nil
			}
			return respond(200, "User-agent: *\nCrawl-delay: 840"), nil
		}}
		client, _ := as(bot, w, &robotshttp.Cache{MaxBytes: 1})
		start := time.Now()
		for i := range 10_000 {
			if got := outcome(get(client, fmt.Sprintf("https://%d.example/", i))); got != "allowed" && got != "too soon" || time.Since(start) > 0 {
				t.Fatalf("origin %d: %s after %v; want an answer at once", i, got, time.Since(start))
			}
		}
		equal(t, "an origin with no pace", get(client, "https://unpaced.example/"), nil)
		equal(t, "an early origin", outcome(get(client, "https://0.example/")), "too soon")
		equal(t, "tries for a new origin", retry(t, client, page), 2)
	})
}

func TestWaitingForRoomEndsByMaxWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := &http.Client{Transport: &robotshttp.Transport{
			UserAgent: bot, Base: always("User-agent: *\nCrawl-delay: 280"), Cache: &robotshttp.Cache{MaxBytes: 1},
		}}
		waits := make([]time.Duration, 8000)
		var wg sync.WaitGroup
		for i := range waits {
			wg.Go(func() {
				start := time.Now()
				_ = get(client, numberedURL(i))
				waits[i] = time.Since(start)
			})
			time.Sleep(40 * time.Millisecond)
		}
		wg.Wait()
		if longest := slices.Max(waits); longest == 0 || longest > 5*time.Minute {
			t.Errorf("the longest wait was %v; want some, within MaxWait", longest)
		}
	})
}

func TestADelayOfDaysHoldsUntilItsRoomIsNeeded(t *testing.T) {
	for origins, want := range map[int]string{100: "too soon", 3000: "allowed"} {
		synctest.Test(t, func(t *testing.T) {
			client, _ := as(bot, serving("User-agent: *\nCrawl-delay: 604800"), &robotshttp.Cache{MaxBytes: 1})
			for i := range origins {
				_ = get(client, numberedURL(i))
				time.Sleep(time.Millisecond)
			}
			time.Sleep(48 * time.Hour)
			for i := range 500 {
				equal(t, "a new origin", get(client, numberedURL(origins+i)), nil)
			}
			equal(t, fmt.Sprint("the first of ", origins), outcome(get(client, numberedURL(0))), want)
		})
	}
}

func TestAHeldTurnServesOneRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, cache := refusing(1, 429, "Retry-After", "5").answer(200, twoSpeeds), new(robotshttp.Cache)
		slow, transport := as("Slow", w, cache)
		unpaced, _ := as("Other", w, cache)
		equal(t, "Wait", transport.Wait(t.Context(), page), nil)
		equal(t, "the request that brings a pause", get(unpaced, page), nil)
		inOrder(slow, page, page)
		equal(t, "times", w.seconds(), []float64{0, 5, 66})
	})
}
