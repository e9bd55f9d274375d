//go:build !race

package robots_test

import (
	"net/url"
	"strings"
	"testing"
)

// The race detector makes sync.Pool drop things, which would count here.

func TestNoAllocs(t *testing.T) {
	data := []byte("User-agent: *\nDisallow: /\nUser-agent: Googlebot\nAllow: /a\nDisallow: /*?to=/é\nDisallow: /*.pdf$\n" + numbered("Disallow: /%d/\n", 50))
	for _, p := range dialects {
		r := p.Parse(data)
		g := r.Group("Googlebot")
		for _, link := range []string{
			"https://example.com/7/x.pdf", "/", "example.com?q", "/résumé/éééééééééééééééé", "https://example.com/caf%c3%a9/%7Eü?to=%2F%C3%A9#top", "/a" + strings.Repeat("/.p", 400),
		} {
			u, err := url.Parse("https://example.com/7/x.pdf")
			if err != nil {
				t.Fatal(err)
			}
			all := func() {
				g.Allowed(link)
				g.Decide(link)
				g.AllowedURL(u)
				// These are more names than a file remembers.
				for _, name := range []string{"Googlebot", header, "Applebot", "FooBot/1.0", "BarBot", header + " "} {
					r.Group(name).Allowed(link)
					r.Crawler(name).Allowed(link)
				}
			}
			for range 5 {
				all()
			}
			if n := testing.AllocsPerRun(100, all); n != 0 {
				t.Errorf("%v, %.40s: %v allocations", p.Dialect, link, n)
			}
		}
	}
}

func TestParseAllocs(t *testing.T) {
	data := []byte("User-agent: *\n" + numbered("Disallow: /%d/*.pdf\nCrawl-delay: 1\n", 1000))
	if n := testing.AllocsPerRun(100, func() { rfc.Parse(data).Group("Googlebot").Allowed("/7/x.pdf") }); n > 8 {
		t.Errorf("%v allocations up to the first verdict; want at most 8, whatever the size", n)
	}
}
