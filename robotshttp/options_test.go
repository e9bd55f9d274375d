package robotshttp_test

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robots/robots/robotshttp"
)

func TestToken(t *testing.T) {
	const browser = "Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/128.0"
	for _, c := range []struct{ transport, request, sent string }{{browser, "", browser}, {"", browser, browser}, {"", "", "ExampleBot"}} {
		w := serving(rules)
		transport := &robotshttp.Transport{UserAgent: c.transport, Token: "ExampleBot", Base: w}
		header := http.Header{"User-Agent": {c.request}}
		equal(t, "a page that only the token may fetch", send(transport, newRequest(t.Context(), t, page, header)), nil)
		equal(t, "a private page", outcome(send(transport, newRequest(t.Context(), t, private, header))), "disallowed")
		equal(t, "sent", []string{w.fetches[0].UserAgent(), w.pages[0].UserAgent()}, []string{c.sent, c.sent})
	}
}

func TestMinAndMaxDelay(t *testing.T) {
	for _, c := range []struct {
		w              *web
		min, max, want time.Duration
	}{
		{new(web).answer(404, ""), 3 * time.Second, 0, 3 * time.Second},
		{serving(slowly), 3 * time.Second, 0, 10 * time.Second},
		{serving(slowly), 0, 4 * time.Second, 4 * time.Second},
		{serving(slowly), 6 * time.Second, 4 * time.Second, 6 * time.Second},
		{serving(""), 0, 4 * time.Second, 0},
		{refusing(1, 429, "Retry-After", "60"), 0, 4 * time.Second, time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			inOrder(&http.Client{Transport: &robotshttp.Transport{UserAgent: bot, Base: c.w, MinDelay: c.min, MaxDelay: c.max}}, page, page)
			equal(t, "times", c.w.seconds(), []float64{0, c.want.Seconds()})
		})
	}
}

func TestACopyLastsTenMinDelays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := new(web).answer(200, "", "Cache-Control", "no-store")
		client := &http.Client{Transport: &robotshttp.Transport{UserAgent: bot, Base: w, MinDelay: time.Minute}}
		for range 20 {
			equal(t, "error", get(client, page), nil)
		}
		equal(t, "fetches", len(w.fetches), 2)
	})
}

func TestTransportCheckAndGet(t *testing.T) {
	w := serving(rules + "Crawl-delay: 10\nSitemap: https://example.com/map.xml\n")
	transport := &robotshttp.Transport{UserAgent: bot, Base: w, Cache: &robotshttp.Cache{UserAgent: "Other"}, MaxWait: -1}
	equal(t, "Check", []string{outcome(transport.Check(t.Context(), page)), outcome(transport.Check(t.Context(), private))}, []string{"allowed", "disallowed"})
	file, err := transport.Get(t.Context(), page)
	equal(t, "Get's error", err, nil)
	equal(t, "sitemaps", file.Sitemaps(), []string{"https://example.com/map.xml"})
	equal(t, "a request, whose turn is still free", get(&http.Client{Transport: transport}, page), nil)
	equal(t, "fetches", len(w.fetches), 1)
	equal(t, "fetched as", w.fetches[0].UserAgent(), bot)

	nameless := &robotshttp.Transport{Base: w}
	_, err = nameless.Get(t.Context(), page)
	want := robotshttp.ErrNoUserAgent.Error()
	equal(t, "with no agent", []string{outcome(err), outcome(nameless.Check(t.Context(), page))}, []string{want, want})
}
