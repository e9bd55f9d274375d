package bench

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/robots/robots/internal/corpus"
	"github.com/robots/robots/robotshttp"
)

// A fakeWeb serves robots.txt from memory and answers all else at once.
type fakeWeb func(host string) []byte

var page = &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}

func (w fakeWeb) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Path != "/robots.txt" {
		return page, nil
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(w(req.URL.Host)))}, nil
}

// BenchmarkCached times a verdict whose file is in the cache against Allowed on a kept group.
func BenchmarkCached(b *testing.B) {
	var all []site
	var links int
	byHost, requests := map[string][]byte{}, map[string][2][]*http.Request{}
	every, _ := sites(b)
	for _, s := range every {
		if _, paced := s.group.CrawlDelay(); paced || s.group.RequestRates() != nil {
			continue
		}
		var both [2][]*http.Request
		for _, u := range s.urls {
			byHost[u.Host] = s.Data
			both[0] = append(both[0], &http.Request{URL: u, Header: http.Header{"User-Agent": {agent}}})
			both[1] = append(both[1], &http.Request{URL: u, Header: http.Header{}})
		}
		all, links, requests[s.Name] = append(all, s), links+len(s.Links), both
	}
	cache := &robotshttp.Cache{UserAgent: agent, Base: fakeWeb(func(host string) []byte { return byHost[host] })}
	transport, ctx := &robotshttp.Transport{UserAgent: agent, Base: cache.Base, Cache: cache}, b.Context()

	check := each(all, func(s *site) {
		for _, link := range s.Links {
			_ = cache.Check(ctx, link)
		}
	})
	b.Run("Check", func(b *testing.B) { slower(b, links, check, "Allowed", each(all, allowed)) })
	b.Run("Check_two_goroutines", func(b *testing.B) { slower(b, 2*links, twice(check, true), "one", twice(check, false)) })
	roundTrip := func(i int) func() {
		return each(all, func(s *site) {
			for _, req := range requests[s.Name][i] {
				_, _ = transport.RoundTrip(req) //nolint:bodyclose // it has none
			}
		})
	}
	for i, name := range []string{"RoundTrip", "RoundTrip_setting_the_header"} {
		b.Run(name, func(b *testing.B) { slower(b, links, roundTrip(i), "Allowed", each(all, allowed)) })
	}
	b.Run("RoundTrip_two_goroutines", func(b *testing.B) { slower(b, 2*links, twice(roundTrip(0), true), "one", twice(roundTrip(0), false)) })
}

// BenchmarkTwoAgents times requests from two agents by turns, against as many from one.
func BenchmarkTwoAgents(b *testing.B) {
	text := corpus.Literal(10_000).Data
	transport := &robotshttp.Transport{Base: fakeWeb(func(string) []byte { return text })}
	from := func(agents ...string) func() {
		var requests []*http.Request
		for _, userAgent := range agents {
			req := httptest.NewRequest(http.MethodGet, "https://example.com/page", nil)
			req.Header.Set("User-Agent", userAgent)
			requests = append(requests, req)
		}
		return func() {
			for i := range 100 {
				_, _ = transport.RoundTrip(requests[i%len(requests)]) //nolint:bodyclose // it has none
			}
		}
	}
	slower(b, 100, from(header, "ExampleBot/1.0"), "one", from(header))
}

// BenchmarkMillionOrigins reports the heap that a Cache holds with its default bound of 64 MiB.
func BenchmarkMillionOrigins(b *testing.B) {
	const origins = 1_000_000
	all, _ := sites(b)
	var next atomic.Int64
	for b.Loop() {
		before, most := heap(), 0.0
		cache := &robotshttp.Cache{UserAgent: agent, Base: fakeWeb(func(string) []byte { return all[int(next.Add(1))%len(all)].Data })}
		for i := range origins {
			url := fmt.Sprintf("https://www.site%d.example/page", i)
			for range 4 { // enough to index the rules
				_ = cache.Check(b.Context(), url)
			}
			if i%(origins/10) == origins/20 {
				most = max(most, heap()-before)
			}
		}
		b.ReportMetric(most/(1<<20), "most-MiB")
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/origins, "ns/op")
}
