package bench

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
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

	mu      sync.Mutex
	fetches int // of robots.txt
	paths   []string
}

func (s *collySite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.URL.Path == "/robots.txt" {
		s.fetches++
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

// transport returns a way to the site, for any http URL.
func (s *collySite) transport() *http.Transport {
	t := new(http.Transport)
	t.RegisterProtocol("http", s)
	return t
}

// newCollector returns colly with its own robots.txt support, or with the Transport instead.
func newCollector(base *http.Transport, ours bool) *colly.Collector {
	c := colly.NewCollector(colly.UserAgent(collyHeader))
	if !ours {
		c.IgnoreRobotsTxt = false
		c.WithTransport(base)
		return c
	}
	obeyRobots(c, base)
	return c
}

func obeyRobots(c *colly.Collector, base *http.Transport) {
	polite := &robotshttp.Transport{UserAgent: c.UserAgent, Base: base, Timeout: 10 * time.Second}

	// SetProxy replaces any transport but an *http.Transport, so give colly
	// one that passes each request to ours, and only holds the proxy.
	front := &http.Transport{Proxy: base.Proxy, Protocols: new(http.Protocols)}
	front.Protocols.SetHTTP1(true) // HTTP/2 would claim "https" for itself; base still speaks it
	front.RegisterProtocol("http", polite)
	front.RegisterProtocol("https", polite)
	base.Proxy = func(r *http.Request) (*url.URL, error) {
		if front.Proxy == nil {
			return nil, nil
		}
		return front.Proxy(r)
	}
	c.WithTransport(front)
	c.SetRequestTimeout(0) // colly's 10 s would count the wait for a turn

	// This check stays even if the transport or the client is replaced later.
	c.OnRequest(func(r *colly.Request) {
		if err := polite.Check(c.Context, r.URL.String()); err != nil {
			log.Printf("skipping %s: %v", r.URL, err)
			r.Abort()
		}
	})
}

// TestColly shows each fault in colly alone, and gone over the Transport.
func TestColly(t *testing.T) {
	for _, c := range []struct {
		name, robots string
		status       int
		visit        string
	}{
		{"a 503", "", 503, "/private"},
		{"a redirect", "User-agent: *\nDisallow: /private\n", 200, "/moved"},
		{"a full header", "User-agent: ExampleBot\nDisallow: /private\n", 200, "/private"},
	} {
		for _, ours := range []bool{false, true} {
			site := &collySite{status: c.status, robots: c.robots}
			server := httptest.NewUnstartedServer(site)
			server.EnableHTTP2 = true
			server.StartTLS()
			err := newCollector(server.Client().Transport.(*http.Transport), ours).Visit(server.URL + c.visit)
			server.Close()
			if slices.Contains(site.paths, "/private") == ours || site.fetches != 1 || err != nil && !errors.Is(err, robotshttp.ErrDisallowed) {
				t.Errorf("%s, Transport %v: fetched robots.txt %d times and %v, error %v", c.name, ours, site.fetches, site.paths, err)
			}
		}
	}
}

func TestCollyInTime(t *testing.T) {
	for _, ours := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			site := &collySite{status: 200, robots: "User-agent: *\nCrawl-delay: 30\n"}
			c, start := newCollector(site.transport(), ours), time.Now()
			if err := errors.Join(c.Visit("http://example.com/a"), c.Visit("http://example.com/b")); err != nil {
				t.Fatal(err)
			}
			if waited := time.Since(start) == 30*time.Second; waited != ours {
				t.Errorf("Transport %v: two pages took %v", ours, time.Since(start))
			}
			site.robots = "User-agent: *\nDisallow: /\n"
			time.Sleep(25 * time.Hour)
			if err := c.Visit("http://example.com/c"); err != nil || slices.Contains(site.paths, "/c") == ours {
				t.Errorf("Transport %v: a day after the rules changed, fetched %v, error %v", ours, site.paths, err)
			}
		})
	}
}

// TestCollyWithAProxy crawls a site that only its proxy can reach.
func TestCollyWithAProxy(t *testing.T) {
	site := &collySite{status: 200, robots: "User-agent: *\nDisallow: /private\n"}
	proxy := httptest.NewServer(site)
	defer proxy.Close()
	base := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		if address != proxy.Listener.Addr().String() {
			return nil, fmt.Errorf("%s is not the proxy", address)
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
	c := newCollector(base, true)
	if err := c.SetProxy(proxy.URL); err != nil {
		t.Fatal(err)
	}
	if err := c.Visit("http://shop.test/moved"); !errors.Is(err, robotshttp.ErrDisallowed) {
		t.Errorf("a redirect to /private: got %v; want it disallowed", err)
	}
	if err := c.Visit("http://shop.test/private/page"); err != nil {
		t.Error(err)
	}
	if want := []string{"/moved"}; !slices.Equal(site.paths, want) || site.fetches != 1 {
		t.Errorf("the proxy got robots.txt %d times and %v; want once and %v", site.fetches, site.paths, want)
	}
}

func TestCollyWithItsTransportReplaced(t *testing.T) {
	site := &collySite{status: 200, robots: "User-agent: *\nDisallow: /private\n"}
	c := newCollector(site.transport(), true)
	c.WithTransport(site)
	err := errors.Join(c.Visit("http://shop.test/private"), c.Visit("http://shop.test/public"))
	if want := []string{"/public"}; err != nil || !slices.Equal(site.paths, want) {
		t.Errorf("fetched %v, error %v; want %v", site.paths, err, want)
	}
}
