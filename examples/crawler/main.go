// Crawler is a small polite crawler. It runs offline, against a site that it serves itself.
package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"time"

	"github.com/robots/robots/robotshttp"
)

func main() {
	server := httptest.NewServer(site())
	defer server.Close()

	// Time-outs go on Base: waiting for a turn would count against Client.Timeout.
	base := http.DefaultTransport.(*http.Transport).Clone()
	base.ResponseHeaderTimeout = 10 * time.Second
	client := &http.Client{Transport: &robotshttp.Transport{
		UserAgent: "ExampleBot/1.0 (+https://example.com/bot)",
		Base:      base,
		Timeout:   time.Minute, // from a request's turn to the end of its body
	}}
	crawl(client, server.URL)
}

// crawl visits each page of a site that can be reached from its root.
func crawl(client *http.Client, origin string) {
	seen := map[string]bool{"/": true}
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		links, err := visit(client, origin+path)
		var (
			disallowed *robotshttp.DisallowedError
			tooSoon    *robotshttp.TooSoonError
		)
		switch {
		case errors.As(err, &disallowed):
			fmt.Println("skipped", path, "-", disallowed.Decision)
		case errors.Is(err, robotshttp.ErrUnreachable), errors.As(err, &tooSoon): // each has a RetryAt
			fmt.Println("try later", path)
		case err != nil:
			fmt.Println("failed", path, "-", err)
		default:
			fmt.Println("fetched", path)
		}
		for _, link := range links {
			if !seen[link] {
				queue, seen[link] = append(queue, link), true
			}
		}
	}
}

var localLink = regexp.MustCompile(`href="(/[^"]*)"`) // a real crawler would parse the HTML

func visit(client *http.Client, url string) (links []string, err error) {
	resp, err := client.Get(url)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	page, err := io.ReadAll(io.LimitReader(resp.Body, 1<<20))
	for _, m := range localLink.FindAllSubmatch(page, -1) {
		links = append(links, string(m[1]))
	}
	return links, err
}

func site() http.Handler {
	mux := http.NewServeMux()
	for path, text := range map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /private/\nCrawl-delay: 0.05\n",
		"/{$}":        `<a href="/blog/">Blog</a> <a href="/private/">Staff</a> <a href="/old">Old page</a>`,
		"/blog/":      `<a href="/">Home</a> <a href="/blog/first">First post</a>`,
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) })
	}
	mux.Handle("/old", http.RedirectHandler("/private/archive", http.StatusFound))
	return mux
}
