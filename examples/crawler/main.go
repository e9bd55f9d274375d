// Crawler is a small polite crawler that can stop and resume. It runs offline,
// against a site that it serves itself.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/robots/robots/robotshttp"
)

func main() {
	if err := demo(); err != nil {
		log.Fatal(err)
	}
}

// demo crawls in two runs, which share nothing but a folder.
func demo() error {
	server := httptest.NewServer(site())
	defer server.Close()
	dir, err := os.MkdirTemp("", "crawler")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	if err := run(server.URL, dir, 2); err != nil {
		return err
	}
	fmt.Println("restarting")
	return run(server.URL, dir, 100)
}

// run visits up to limit pages of a site, from where the last run stopped.
func run(origin, dir string, limit int) error {
	s := &state{Queue: []string{"/"}}
	if err := s.load(dir); err != nil {
		return err
	}

	// Time-outs go on Base: waiting for a turn would count against Client.Timeout.
	base := http.DefaultTransport.(*http.Transport).Clone()
	base.ResponseHeaderTimeout = 10 * time.Second
	client := &http.Client{Transport: &robotshttp.Transport{
		UserAgent: "ExampleBot/1.0 (+https://example.com/bot)",
		Base:      base,
		Cache:     &s.cache,
		Timeout:   time.Minute, // from a request's turn to the end of its body
	}}

	for more := true; more && limit > 0 && s.Next < len(s.Queue); limit-- {
		more = s.step(client, origin)
		// Saving after each page means that a run can be killed at any time.
		if err := s.save(dir); err != nil {
			return err
		}
	}
	return nil
}

// step visits the next page. It returns false if the site wants to be left alone for now.
func (s *state) step(client *http.Client, origin string) (more bool) {
	path := s.Queue[s.Next]
	links, err := visit(client, origin+path)
	var (
		disallowed *robotshttp.DisallowedError
		tooSoon    *robotshttp.TooSoonError
	)
	switch {
	case errors.As(err, &disallowed):
		fmt.Println("skipped", path, "-", disallowed.Decision)
	case errors.Is(err, robotshttp.ErrUnreachable), errors.As(err, &tooSoon), errors.Is(err, errBusy):
		fmt.Println("stopping at", path, "-", err)
		// It goes last, or one page that is never ready would hold up every run.
		s.Queue = append(slices.Delete(s.Queue, s.Next, s.Next+1), path)
		return false
	case err != nil:
		fmt.Println("failed", path, "-", err)
	default:
		fmt.Println("fetched", path)
	}
	for _, link := range links {
		if !slices.Contains(s.Queue, link) {
			s.Queue = append(s.Queue, link)
		}
	}
	s.Next++
	return true
}

var (
	localLink = regexp.MustCompile(`href="(/[!#-~]*)"`) // a real crawler would parse the HTML
	errBusy   = errors.New("the site is busy")
)

func visit(client *http.Client, url string) (links []string, err error) {
	resp, err := client.Get(url)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode == http.StatusServiceUnavailable {
		return nil, errBusy
	}
	page, err := io.ReadAll(io.LimitReader(resp.Body, 1<<20))
	for _, m := range localLink.FindAllSubmatch(page, -1) {
		links = append(links, string(m[1]))
	}
	return links, err
}

func site() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/robots.txt", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Println("(the site serves its robots.txt)")
		fmt.Fprint(w, "User-agent: *\nDisallow: /private/\nCrawl-delay: 0.05\n")
	})
	for path, text := range map[string]string{
		"/{$}":   `<a href="/blog/">Blog</a> <a href="/private/">Staff</a> <a href="/old">Old page</a>`,
		"/blog/": `<a href="/">Home</a> <a href="/blog/first">First post</a>`,
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) })
	}
	mux.Handle("/old", http.RedirectHandler("/private/archive", http.StatusFound))
	return mux
}
