package robotshttp_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/robots/robots/robotshttp"
)

func newSite() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" {
			fmt.Fprint(w, "User-agent: *\nDisallow: /private\nCrawl-delay: 0.01\nSitemap: https://example.com/sitemap.xml\n")
		}
	}))
}

func ExampleTransport() {
	site := newSite()
	defer site.Close()

	// Time-outs go on Base: waiting for a turn would count against Client.Timeout.
	base := http.DefaultTransport.(*http.Transport).Clone()
	base.ResponseHeaderTimeout = 10 * time.Second
	client := &http.Client{Transport: &robotshttp.Transport{
		UserAgent: "ExampleBot/1.0 (+https://example.com/bot)",
		Base:      base,
		Timeout:   time.Minute, // from a request's turn to the end of its body
	}}

	for _, path := range []string{"/", "/private"} {
		resp, err := client.Get(site.URL + path)
		var disallowed *robotshttp.DisallowedError
		switch {
		case errors.As(err, &disallowed):
			fmt.Println(path, disallowed.Decision)
		case errors.Is(err, robotshttp.ErrUnreachable):
			fmt.Println(path, "try again later")
		case err != nil:
			fmt.Println(path, err)
		default:
			fmt.Println(path, resp.Status)
			resp.Body.Close()
		}
	}
	// Output:
	// / 200 OK
	// /private disallowed by line 2 (Disallow: /private) in the * group
}

func ExampleTransport_Wait() {
	site := newSite()
	defer site.Close()

	transport := &robotshttp.Transport{UserAgent: "ExampleBot/1.0"}
	client := &http.Client{Transport: transport, Timeout: 10 * time.Second}
	for _, path := range []string{"/a", "/private", "/b"} {
		// The wait is over before the client's clock starts.
		if err := transport.Wait(context.Background(), site.URL+path); err != nil {
			fmt.Println(path, "skipped")
		} else if resp, err := client.Get(site.URL + path); err == nil {
			fmt.Println(path, resp.Status)
			resp.Body.Close()
		}
	}
	// Output:
	// /a 200 OK
	// /private skipped
	// /b 200 OK
}

func ExampleCache() {
	site := newSite()
	defer site.Close()

	ctx, cache := context.Background(), &robotshttp.Cache{UserAgent: "ExampleBot/1.0"}
	fmt.Println(cache.Check(ctx, site.URL+"/private"))

	file, err := cache.Get(ctx, site.URL)
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(file.Sitemaps())
	fmt.Println(file.Group(cache.UserAgent).CrawlDelay())
	// Output:
	// robots.txt: disallowed by line 2 (Disallow: /private) in the * group
	// [https://example.com/sitemap.xml]
	// 10ms true
}

func ExampleOrigin() {
	fmt.Println(robotshttp.Origin("HTTPS://Example.com:443/a?b"))
	// Output: https://example.com/robots.txt <nil>
}

func ExampleTransport_Check() {
	site := newSite()
	defer site.Close()

	// Check takes no turn, and shares its copy with the Transport's requests.
	ctx, transport := context.Background(), &robotshttp.Transport{UserAgent: "ExampleBot/1.0"}
	fmt.Println(transport.Check(ctx, site.URL+"/private"))
	// Output: robots.txt: disallowed by line 2 (Disallow: /private) in the * group
}

func ExampleFromResponse() {
	site := newSite()
	defer site.Close()

	resp, err := http.Get(site.URL + "/robots.txt")
	if err == nil {
		defer resp.Body.Close()
	}
	// After any failure, err says why and the rules disallow everything.
	file, err := robotshttp.FromResponse(resp)
	fmt.Println(file.Group("ExampleBot").Allowed("/private"), err)
	// Output: false <nil>
}

func ExampleFromStatus() {
	for _, status := range []int{404, 503} {
		file, err := robotshttp.FromStatus(status, nil)
		fmt.Println(file.Group("ExampleBot").Allowed("/"), err)
	}
	// Output:
	// true <nil>
	// false /robots.txt is unreachable (status 503), so crawlers must fetch nothing from the site for now
}

func ExampleTransport_GetCopy() {
	site := newSite()
	defer site.Close()
	ctx, transport := context.Background(), &robotshttp.Transport{UserAgent: "ExampleBot/1.0"}

	fetched, err := transport.GetCopy(ctx, site.URL)
	decision := fetched.Group().Decide("/private")
	fmt.Printf("%d %q %v %v\n", fetched.Status, fetched.File.Line(decision.Rule.Line), fetched.Sitemaps(), err)
	// Output: 200 "Disallow: /private" [https://example.com/sitemap.xml] <nil>
}

func ExampleCache_Save() {
	site := newSite()
	var saved bytes.Buffer

	first := &robotshttp.Transport{UserAgent: "ExampleBot/1.0", Cache: new(robotshttp.Cache)}
	fmt.Println(first.Check(context.Background(), site.URL), first.Cache.Save(&saved))
	site.Close()

	next := &robotshttp.Transport{UserAgent: "ExampleBot/1.0", Cache: new(robotshttp.Cache)}
	if err := next.Cache.Load(&saved); err != nil {
		log.Print(err) // the Cache is still empty, and fit for use
	}
	fmt.Println(next.Check(context.Background(), site.URL+"/private"))
	// Output:
	// <nil> <nil>
	// robots.txt: disallowed by line 2 (Disallow: /private) in the * group
}
