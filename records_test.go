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

func TestContentUsage(t *testing.T) {
	type usage = map[string]string
	g := parse(`User-agent: *
Disallow: /never/
Content-Usage: train-ai=n, search=y
Content-Usage: /open/	train-ai=y
Content-Usage: /%74ie/ train-ai=y, ai-use=n
Content-Usage: /tie/ train-ai=n, ai-use=y, search=y
Content-Usage: /*.md$ search=n
Content-Usage: /broken/ Train-AI=y
Content-Usage: /silent/
Content-Usage: *.pdf search=n
`).Group()
	for url, want := range map[string]usage{
		"/":                          {"train-ai": "n", "search": "y"},
		"/a.pdf":                     {"train-ai": "n", "search": "y"},
		"https://example.com/open/a": {"train-ai": "y"},
		"/tie/":                      {"train-ai": "n", "ai-use": "n", "search": "y"},
		"/a.md":                      {"search": "n"},
		"/open/a.md":                 {"train-ai": "y", "search": "n"},
		"/broken/":                   {},
		"/silent/":                   {},
		"/never/":                    {},
	} {
		equal(t, url, g.ContentUsage(url), want)
	}
}

func TestContentUsageSyntax(t *testing.T) {
	const unknown = ""
	for preferences, want := range map[string]string{
		"train-ai=y, train-ai=n":    "n",
		"train-ai=n,train-ai=y":     "y",
		"train-ai=n, train-ai=no":   unknown,
		"train-ai=n, train-ai":      unknown,
		"train-ai=n;until=2030; a":  "n",
		"a=?0 ,\ttrain-ai=n":        "n",
		"bots=y, train-ai=n, *.x-1": "n",
		`train-ai="n"`:              unknown,
		"train-ai=(n)":              unknown,
		"train-ai=N":                unknown,

		`train-ai=n, a="b, train-ai=y \" \\"`:                        "n",
		`train-ai=n, a=( 1 -2.5;b "c" );d=:QQ==:, e=@1, f=%"%c3%a9"`: "n",
	} {
		got := parse("User-agent: *\nContent-Usage: " + preferences).Group().ContentUsage("/")
		if got["train-ai"] != want || len(got) > 1 {
			t.Errorf("%s: got %v; want train-ai=%s", preferences, got, want)
		}
	}
	for _, fault := range []string{
		",", ",,a", " a", ";", ", A=y", ", a =y", ", a= y", ", a=", ", a=é", ", a=?2", `, a="b`, `, a="\b"`, `, a="é"`, ", a=(1", `, a=(1"b")`,
		", a=1.", ", a=1.2345", ", a=1234567890123456", ", a=-", ", a=@1.5", ", a=:QQ", `, a=%"%ff"`, `, a=%"%f"`,
	} {
		equal(t, fault, parse("User-agent: *\nContent-Usage: train-ai=y"+fault).Group().ContentUsage("/"), map[string]string{})
	}
}

func TestContentUsageEndsItsGroup(t *testing.T) {
	r := parse("User-agent: a\nUser-agent: b\nContent-Usage: search=y\n\nUser-agent: c\nUser-agent: B\nContent-Usage: train-ai=y\n")
	equal(t, "a", r.Group("a").ContentUsage("/"), map[string]string{"search": "y"})
	equal(t, "b", r.Group("b").ContentUsage("/"), map[string]string{"search": "y", "train-ai": "y"})
	equal(t, "c", r.Group("c").ContentUsage("/"), map[string]string{"train-ai": "y"})
}

func TestLicense(t *testing.T) {
	const own = "User-agent: a\nLicense: own\nDisallow: /a\nLicense: own too\n"
	for _, c := range []struct{ text, agent, want string }{
		{"License: top\n", "a", "top"},
		{"License: top\n" + own, "a", "own, own too"},
		{"License: top\n" + own, "b", "top"},
		{"License: top\n" + own + "User-agent: *\nAllow: /\n", "b", "top"},
		{"License: top\nUser-agent: *\nAllow: /\n", "AdsBot-Google", "top"},
		{own + "User-agent: b\nAllow: /\n", "b", ""},
		{"User-agent: *\nLicense: star\nAllow: /\nUser-agent: b\nAllow: /\n", "b", ""},
		{own + "\n# For all\nLicense: end\n", "b", "end"},
		{own + "Sitemap: /s\nLicense: end\n", "b", "end"},
	} {
		var values []string
		for _, rec := range parse(c.text).Crawler(c.agent).Records("license") {
			values = append(values, rec.Value)
		}
		equal(t, c.text+c.agent, strings.Join(values, ", "), c.want)
	}
	equal(t, "another record", parse("Host: top\nUser-agent: a\n").Group("a").Records("Host"), nil)
}
