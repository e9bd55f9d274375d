package robots_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/robots/robots"
)

func TestCrawlDelay(t *testing.T) {
	const invalid = -1
	for value, want := range map[string]time.Duration{
		"10": 10 * time.Second, "0": 0, "0.5": 500 * time.Millisecond, ".02": 20 * time.Millisecond, "1,5": 1500 * time.Millisecond,
		"0,250": 250 * time.Millisecond, "10s": 10 * time.Second, "10 Seconds": 10 * time.Second, "500ms": 500 * time.Millisecond,
		"2m": 2 * time.Minute, "1d": 24 * time.Hour, "99999999999999999999": math.MaxInt64, "999999d": math.MaxInt64,
		"": invalid, "-1": invalid, "NaN": invalid, "Inf": invalid, "1e3": invalid, "0x10": invalid, "[5]": invalid, ".": invalid,
		"1,000": invalid, "1.2.3": invalid, "1.2,3": invalid, "s": invalid,
	} {
		if got, ok := parse("User-agent: *\ncrawl-delay: " + value).Group().CrawlDelay(); ok != (want != invalid) || got != max(want, 0) {
			t.Errorf("%q: got %v, %v; want %v", value, got, ok, want)
		}
	}
}

func TestRecordsApplyToAgentsAbove(t *testing.T) {
	r := parse(`Crawl-delay: 9
User-agent: a
Crawl-delay: soon
Crawl-delay-ms: 500
Crawl-delay: 1
User-agent: b
Disallow: /
CRAWL-DELAY: 2 # slowly
Site-map: https://example.com/1.xml
User-agent: c
Disallow: /
Sitemap:
Host example.com
sitemap: /2.xml
Sitemap https://example.com/3.xml
Sitemap-policy: open`)
	for agent, want := range map[string]time.Duration{"a": time.Second, "b": 2 * time.Second, "c": 0, "d": 0} {
		if got, ok := r.Group(agent).CrawlDelay(); got != want || ok != (want > 0) {
			t.Errorf("%s: got %v, %v; want %v", agent, got, ok, want)
		}
	}
	equal(t, "sitemaps", r.Sitemaps(), []string{"https://example.com/1.xml", "/2.xml", "https://example.com/3.xml"})
	equal(t, "b's records", r.Group("b").Records("Crawl-delay"), []robots.Record{{Key: "CRAWL-DELAY", Value: "2", Line: 8}})
	equal(t, "sitemap records", r.Records("sitemap")[0], robots.Record{Key: "Site-map", Value: "https://example.com/1.xml", Line: 9})
	equal(t, "hosts", r.Records("host"), []robots.Record{{Key: "Host", Value: "example.com", Line: 13}})
	equal(t, "records of the file", len(r.Records("")), 11)
}

func TestRequestRates(t *testing.T) {
	for value, want := range map[string][]robots.Rate{
		"1/10":                {{Requests: 1, Per: 10 * time.Second}},
		"30 / 1m":             {{Requests: 30, Per: time.Minute}},
		"5/h":                 {{Requests: 5, Per: time.Hour}},
		"1/1s 2000-2130":      {{Requests: 1, Per: time.Second, From: 20 * time.Hour, Until: 21*time.Hour + 30*time.Minute}},
		"2/1d  22:00 - 08:00": {{Requests: 2, Per: 24 * time.Hour, From: 22 * time.Hour, Until: 8 * time.Hour}},

		"0/5": nil, "1/0": nil, "-1/5": nil, "1/-5": nil, "5": nil, "1/5 0660-0700": nil, "1/0100-0200": nil,
	} {
		equal(t, value, parse("User-agent: *\nRequest-rate: "+value).Group().RequestRates(), want)
	}
	equal(t, "interval", robots.Rate{Requests: 30, Per: time.Minute}.Interval(), 2*time.Second)
	day, night := robots.Rate{From: 8 * time.Hour, Until: 22 * time.Hour}, robots.Rate{From: 22 * time.Hour, Until: 8 * time.Hour}
	for hour, isDay := range map[int]bool{0: false, 7: false, 8: true, 21: true, 22: false} {
		at := time.Date(2030, 1, 2, hour, 0, 0, 0, time.UTC).In(time.FixedZone("", 5*3600))
		equal(t, at.String(), []bool{day.Applies(at), night.Applies(at), robots.Rate{}.Applies(at)}, []bool{isDay, !isDay, true})
	}
}

func TestContentSignals(t *testing.T) {
	g := parse(`User-agent: *
Content-Signal: /blog/*.md$ AI-train = Yes, oops
Content-Signal: search=yes, ai-train=no,use=reference
Content-Signal: search=no, use=full
Content-Signal: search=yes
Content-Signal-Draft: ai-input=no
Content-Signal: /bl%6Fg/ ai-train=ask, search=no
`).Group()
	for url, want := range map[string]map[string]string{
		"/" + strings.Repeat("a", 64<<10): nil,
		"/":                               {"search": "no", "ai-train": "no", "use": "reference"},
		"/blog/a":                         {"search": "no", "ai-train": "ask", "use": "reference"},
		"https://example.com/blog/a.md":   {"search": "no", "ai-train": "yes", "use": "reference"},
	} {
		equal(t, url[:min(len(url), 40)], g.ContentSignals(url), want)
	}
}
