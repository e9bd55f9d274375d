package robotshttp_test

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robots/robots/robotshttp"
)

func TestLoadIntoACacheInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		older, newer := serving("User-agent: *\nCrawl-delay: 3600\n").cache(), serving(hourly).cache()
		mustWait(t, older, page)
		time.Sleep(time.Minute)
		mustWait(t, newer, page)
		fromOlder, fromNewer := save(t, older), save(t, newer)
		for _, c := range []*robotshttp.Cache{load(t, older, fromNewer), load(t, newer, fromOlder)} {
			equal(t, "the rules", outcome(c.Check(t.Context(), private)), "disallowed")
			equal(t, "the wait", mustWait(t, c, page), time.Hour)
		}
	})
}

func TestLoadMergesFailures(t *testing.T) {
	// Unlike a 503, a 500 pauses nothing, so only the back-off holds the fetch.
	answers := map[string]func(*web){
		"rules": func(w *web) { w.answer(200, rules, "Cache-Control", "max-age=60") },
		"none":  func(w *web) { w.answer(404, "") },
		"short": func(w *web) { w.answer(500, "", "Retry-After", "600") },
		"long":  func(w *web) { w.answer(500, "", "Retry-After", "7200") },
	}
	for _, c := range []struct{ a, b, want string }{{"none", "long", "unreachable"}, {"rules", "long", "rules"}, {"short", "long", "unreachable"}} {
		for _, order := range [][2]string{{c.a, c.b}, {c.b, c.a}} {
			synctest.Test(t, func(t *testing.T) {
				own, other := new(web), new(web)
				answers[order[0]](own)
				answers[order[1]](other)
				cache, saver := own.cache(), other.cache()
				mustWait(t, cache, page)
				mustWait(t, saver, page)
				load(t, cache, save(t, saver))
				time.Sleep(time.Hour)
				equal(t, fmt.Sprint(order), meaning(cache.Get(t.Context(), page)), c.want)
				equal(t, fmt.Sprint(order, ": fetches"), len(own.fetches), 1)
			})
		}
	}
}

func TestCopyLoadedDuringAFetchOutlastsItsFailure(t *testing.T) {
	saver := serving(rules).cache()
	mustWait(t, saver, page)
	w := new(web)
	c, saved := w.cache(), save(t, saver)
	w.robots = func(*http.Request) (*http.Response, error) { return respond(500, ""), c.Load(bytes.NewReader(saved)) }
	equal(t, "meaning", meaning(c.Get(t.Context(), page)), "rules")
}

func TestBackOffLoadedDuringAFetchHolds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		saver := new(web).answer(500, "", "Retry-After", "7200").cache()
		mustWait(t, saver, page)
		w := new(web)
		c, saved := w.cache(), save(t, saver)
		w.robots = func(*http.Request) (*http.Response, error) { return respond(500, ""), c.Load(bytes.NewReader(saved)) }
		equal(t, "the wait", mustWait(t, c, page), 2*time.Hour)
	})
}

func TestLoadIntoAFullCache(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const origins = 1000
		full := &robotshttp.Cache{UserAgent: bot, Base: always(""), MaxBytes: 256 << 10}
		visit(t.Context(), full, origins, bot)
		time.Sleep(time.Minute)
		newer := serving("User-agent: *\nDisallow: /\n").cache()
		for i := origins - 10; i < origins; i++ {
			_ = newer.Check(t.Context(), numberedURL(i))
		}
		load(t, full, save(t, newer))
		for i := origins - 10; i < origins; i++ {
			equal(t, numberedURL(i), outcome(full.Check(t.Context(), numberedURL(i))), "disallowed")
		}
	})
}

func TestLoadCountsTheWaitsThatTheCacheHas(t *testing.T) {
	c := &robotshttp.Cache{MaxBytes: 2 << 20}
	for round, fits := range []bool{true, false} {
		saver := serving(hourly).cache()
		for i := range 3000 {
			mustWait(t, saver, fmt.Sprintf("https://%d.%d.example", i, round))
		}
		for range 2 { // the same origins again take no more room
			if err := c.Load(bytes.NewReader(save(t, saver))); (err == nil) != fits || !fits && !strings.Contains(err.Error(), "more waits") {
				t.Errorf("round %d: got %v", round, err)
			}
		}
	}
}
