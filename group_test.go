package robots_test

import (
	"fmt"
	"net/url"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
)

const header = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"

func TestChoosingAGroup(t *testing.T) {
	text := ""
	for _, token := range strings.Fields("GoogleBot/2.1 * msnbot Googlebot-Image googlebot Mediapartners-Google Google-Safety +none") {
		text += "User-agent: " + token + "\nDisallow: /x\n"
	}
	shared := parse(text) // which is asked for more names than it remembers
	check := func(want string, choose func(*robots.Robots) *robots.Group) {
		t.Helper()
		for _, r := range []*robots.Robots{parse(text), shared, shared} {
			equal(t, "group", []string{choose(r).Decide("/x").Group, choose(r).Agent()}, []string{want, want})
		}
	}
	for want, agents := range map[string][][]string{
		"*":         {{}, {"*"}, {""}, {"Googlebot-News"}, {"Applebot"}, {"*", "Googlebot"}, {"+none"}},
		"GoogleBot": {{"googlebot"}, {header}, {"Googlebot-News", "Googlebot"}, {"Googlebot", "Googlebot-Image"}, {"Googlebot/" + strings.Repeat("1", 600)}},
	} {
		for _, a := range agents {
			check(want, func(r *robots.Robots) *robots.Group { return r.Group(a...) })
		}
	}
	for name, want := range map[string]string{
		"Googlebot-News": "GoogleBot", "applebot/0.1": "GoogleBot", "Googlebot-Image": "Googlebot-Image", "bingbot": "msnbot",
		"Google-Extended": "*", "FooBot": "*", "AdsBot-Google": "", "Mediapartners-Google": "Mediapartners-Google", "Google-Safety": "",
	} {
		check(want, func(r *robots.Robots) *robots.Group { return r.Crawler(name) })
	}
	// A name is remembered for Group and for Crawler apart.
	r := parse(text)
	equal(t, "groups", []string{r.Group("Applebot").Decide("/").Group, r.Crawler("Applebot").Decide("/").Group, r.Group("Applebot").Decide("/").Group},
		[]string{"*", "GoogleBot", "*"})
	equal(t, "agents", shared.Agents(), strings.Fields("GoogleBot msnbot Googlebot-Image Mediapartners-Google Google-Safety"))
}

func TestRules(t *testing.T) {
	r := parse("User-agent: a\r\nUser-agent: A\r\nDisallow: /%61 # x\r\n\r\nUser-agent: b\rAllow: /b\nUser-agent: a\nAllow:\n")
	equal(t, "rules", r.Group("a").Rules(), []robots.Rule{{Pattern: "/%61", Line: 3}, {Allow: true, Line: 8}})
}

func TestDecision(t *testing.T) {
	r := parse("User-agent: *\nDisallow: /go/\nDisallow: /go/\nDisallow: /\x1b[2J\nUser-agent: Foo\nAllow: /go/a\n")
	for _, c := range [][3]string{
		{"Bar", "/go/", "disallowed by line 2 (Disallow: /go/) in the * group"},
		{"Bar", "/a", "allowed: no rule in the * group matches"},
		{"Bar", "/%1B[2J", `disallowed by line 4 (Disallow: /\x1b[2J) in the * group`},
		{"Foo", "/go/a", "allowed by line 6 (Allow: /go/a) in the Foo group; the * group and its line 2 (Disallow: /go/) are not consulted"},
		{"Foo", "/a", "allowed: no rule in the Foo group matches"},
		{"Foo", "/robots.txt", "allowed: /robots.txt is always allowed"},
		{"Foo", "/" + strings.Repeat("a", 64<<10-1), "allowed: no rule in the Foo group matches"},
		{"Foo", "/" + strings.Repeat("a", 64<<10), "disallowed: the URL is longer than 64 KiB"},
		{"AdsBot-Google", "/go/", "allowed: this crawler ignores the * group, and no other binds it"},
	} {
		g := r.Crawler(c[0])
		equal(t, "decision", g.Decide(c[1]).String(), c[2])
		equal(t, "Allowed", g.Allowed(c[1]), strings.HasPrefix(c[2], "allowed"))
	}
}

func TestAllowedURL(t *testing.T) {
	data := []byte("User-agent: *\nDisallow: /a$\nDisallow: //b\nDisallow: /c%2Fd\nDisallow: /$\nDisallow: /e?$\nDisallow: /f%3F%20\nDisallow: /*?q\nDisallow: /g%21\n")
	for _, p := range dialects {
		g := p.Parse(data).Group()
		for u, want := range map[*url.URL]bool{
			nil: false, {}: false, {Path: "/a", Fragment: "x"}: false, {Path: "/a", RawQuery: "x"}: true, {Path: "//b/x"}: false,
			{Path: "/c/d"}: true, {Path: "/c/d", RawPath: "/c%2Fd"}: false, {Path: "/x", RawPath: "/c%2Fd"}: true,
			{Path: "/e"}: true, {Path: "/e", ForceQuery: true}: false, {Path: "/f? "}: false, {Path: "/x", RawQuery: "q"}: false, {Path: "/g!"}: false,
			{Scheme: "https", Opaque: "//example.com/a"}: false, {Opaque: "/a"}: false, {Path: "/x" + strings.Repeat("a", 64<<10)}: false,
		} {
			equal(t, fmt.Sprintf("%v: %.40v", p.Dialect, u), g.AllowedURL(u), want)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	s := corpus.Literal(2000)
	s.Data = append([]byte(numbered("User-agent: bot%d\n", 8)), s.Data...)
	want := robots.Parse(s.Data).Group()
	for range 10 {
		r := robots.Parse(s.Data)
		var wg sync.WaitGroup
		for i := range 32 {
			wg.Go(func() {
				for _, link := range s.Links[:100] {
					if r.Crawler(fmt.Sprint("bot", i%10)).Decide(link).Rule != want.Decide(link).Rule {
						t.Errorf("bot%d gets another verdict on %s", i%10, link)
					}
				}
			})
		}
		wg.Wait()
	}
}

func TestSharedAndOwnRulesBothApply(t *testing.T) {
	data := []byte("User-agent: a\nUser-agent: b\n" + numbered("Disallow: /shared/%d/\n", 200) + "User-agent: a\nDisallow: /own\n")
	expect(t, rfc, data, "a", "/shared/7/", false)
	expect(t, rfc, data, "a", "/own", false)
	expect(t, rfc, data, "b", "/own", true)
}

func TestSharedRulesAreIndexedOnce(t *testing.T) {
	const n = 1000
	r := parse(numbered("User-agent: a%d\n", n) + numbered("Disallow: /%d/*x\n", n) + numbered("User-agent: a%d\nAllow: /own\n", n))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, agent := range r.Agents() {
		for range 5 {
			if g := r.Group(agent); g.Allowed("/7/x") || !g.Allowed("/own") {
				t.Fatal("wrong verdict for", agent)
			}
		}
	}
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20 {
		t.Errorf("%d agents with %d shared rules take %d bytes", n, n, used)
	}
}

func TestCrawlersChooseAsDocumented(t *testing.T) {
	data := []byte("User-agent: Yandex\nUser-agent: Googlebot\nUser-agent: AdsBot-Google\nUser-agent: FooBot\nUser-agent: Google-Agent\nDisallow: /a\n" +
		"User-agent: *\nDisallow: /b\n")
	for name, want := range map[string]string{
		"Googlebot/2.1": "Googlebot", header: "Googlebot", "Googlebot-News/1.0": "Googlebot", "YandexVideo": "Yandex",
		"AdsBot-Google-Mobile-Apps": "AdsBot-Google", "YandexDirect": "", "FeedFetcher-Google": "", "Google-Agent": "",
		"Mozilla/5.0 (compatible; Linux x86_64; FooBot/1.0)": "FooBot", "DoCoMo/2.0 N905i (compatible; FooBot/2.1)": "FooBot",
		"Mozilla/5.0 (X11) Chrome/120.0 Safari/537.36 FooBot": "FooBot", "BarBot (like FooBot)": "*",
	} {
		for _, p := range dialects {
			r := p.Parse(data)
			r.Group(name) // which Google's dialect compares whole, and must not answer for Crawler
			g := r.Crawler(name)
			equal(t, name, g.Decide("/a").Group, want)
			equal(t, name, []bool{g.Allowed("/a"), g.Allowed("/b")}, []bool{want == "" || want == "*", want != "*"})
		}
	}
}

func TestLookupCrawler(t *testing.T) {
	c, ok := robots.LookupCrawler(header)
	equal(t, "Googlebot", []string{c.Token, c.Operator, string(c.Purpose), fmt.Sprint(ok)}, []string{"Googlebot", "Google", "search", "true"})
	c, ok = robots.LookupCrawler("FooBot")
	if ok || c != (robots.CrawlerInfo{}) {
		t.Errorf("FooBot: got %+v, %v", c, ok)
	}
	clear(robots.Crawlers())
	for _, c := range robots.Crawlers() {
		if found, ok := robots.LookupCrawler(c.Token); !ok || found != c {
			t.Errorf("%+v is looked up as %+v", c, found)
		}
	}
}
