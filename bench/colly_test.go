package bench

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gocolly/colly/v2"

	"github.com/robots/robots/robotshttp"
)

const collyHeader = "Mozilla/5.0 (compatible; ExampleBot/1.0; +https://example.com/bot)"

// A collySite has a page that redirects to /private, and logs the pages fetched.
type collySite struct {
	status int
	robots string

	mu    sync.Mutex
	paths []string
}

func (s *collySite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.URL.Path == "/robots.txt" {
		w.WriteHeader(s.status)
		fmt.Fprint(w, s.robots)
		return
	}
	if s.paths = append(s.paths, r.URL.Path); r.URL.Path == "/moved" {
		http.Redirect(w, r, "/private", http.StatusFound)
	}
}

// RoundTrip serves the site with no socket, for a test on a fake clock.
func (s *collySite) RoundTrip(r *http.Request) (*http.Response, error) {
	rec := httptest.NewRecorder()
	s.ServeHTTP(rec, r)
	resp := rec.Result()
	resp.Request = r
	return resp, nil
}

// newCollector returns colly with its own robots.txt support, or with the Transport instead.
func newCollector(base http.RoundTripper, ours bool) *colly.Collector {
	c := colly.NewCollector(colly.UserAgent(collyHeader))
	if !ours {
		c.IgnoreRobotsTxt = false
		c.WithTransport(base)
		return c
	}
	c.IgnoreRobotsTxt = true // the Transport does that work
	c.WithTransport(&robotshttp.Transport{Base: base, Timeout: 10 * time.Second})
	c.SetRequestTimeout(0) // colly's 10 s would count the wait for a turn
	return c
}

// TestColly shows each fault in colly alone, and gone over the Transport.
func TestColly(t *testing.T) {
	for _, c := range []struct {
		name, robots string
		status       int
		visit        string
		err          error
	}{
		{"a 503", "", 503, "/private", robotshttp.ErrUnreachable},
		{"a redirect", "User-agent: *\nDisallow: /private\n", 200, "/moved", robotshttp.ErrDisallowed},
		{"a full header", "User-agent: ExampleBot\nDisallow: /private\n", 200, "/private", robotshttp.ErrDisallowed},
	} {
		for _, ours := range []bool{false, true} {
			site := &collySite{status: c.status, robots: c.robots}
			server := httptest.NewServer(site)
			err := newCollector(server.Client().Transport, ours).Visit(server.URL + c.visit)
			server.Close()
			if slices.Contains(site.paths, "/private") == ours || ours && !errors.Is(err, c.err) {
				t.Errorf("%s, Transport %v: fetched %v, error %v", c.name, ours, site.paths, err)
			}
		}
	}
}

func TestCollyInTime(t *testing.T) {
	for _, ours := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			site := &collySite{status: 200, robots: "User-agent: *\nCrawl-delay: 30\n"}
			c, start := newCollector(site, ours), time.Now()
			if err := errors.Join(c.Visit("https://example.com/a"), c.Visit("https://example.com/b")); err != nil {
				t.Fatal(err)
			}
			if waited := time.Since(start) == 30*time.Second; waited != ours {
				t.Errorf("Transport %v: two pages took %v", ours, time.Since(start))
			}
			site.robots = "User-agent: *\nDisallow: /\n"
			time.Sleep(25 * time.Hour)
			if err := c.Visit("https://example.com/c"); (err != nil) != ours {
				t.Errorf("Transport %v: a day after the rules changed, got error %v", ours, err)
			}
		})
	}
}
