package robotshttp_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/robotshttp"
)

var seeds = flag.Int("seeds", 40, "how many crawls TestSimulation runs")

// TestSimulation runs random crawls, with restarts, on a fake clock. This file has the
// crawlers. The servers, in simsite_test.go, judge what reaches them by the
// package's five promises, and know nothing of how those are kept.
//
// A seed fixes the sites and each crawler's plan, but not the order of
// goroutines that wake at the same instant. To run one again:
//
//	go test ./robotshttp -run 'Simulation/^337$' -seeds 2000 -count 20
func TestSimulation(t *testing.T) {
	count := *seeds
	if testing.Short() {
		count /= 4
	}
	for seed := range count {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { simulate(t, uint64(seed)) })
		})
	}
}

// A simAgent is a crawler's name and settings.
type simAgent struct {
	header, token      string
	setsToken          bool // the token is not in its header
	minDelay, maxDelay time.Duration
}

var simAgents = []simAgent{
	{header: "Alpha/1.0", token: "alpha"},
	{header: "Mozilla/5.0 (compatible; ALPHA/2.0)", token: "alpha"},
	{header: "Beta/1.0", token: "beta"},
	{header: "Mozilla/5.0 (X11) Firefox/99.0", token: "gamma", setsToken: true, minDelay: 2 * time.Second, maxDelay: 20 * time.Second},
}

const (
	simFileLimit = 256 << 10
	smallCache   = 2 << 20 // which the other origins overflow
	roomyCache   = 8 << 20 // from which no site should be evicted
)

// A sim is one crawl.
type sim struct {
	t        *testing.T
	maxBytes int
	sites    []*simSite

	mu       sync.Mutex // guards the sites, and what follows
	rng      *rand.Rand
	broken   map[int]bool
	buffered int // bytes of files that were read and are not yet closed
	pages    int
}

// fault reports the first breach of each promise. The caller holds s.mu.
func (s *sim) fault(promise int, format string, args ...any) {
	if !s.broken[promise] {
		s.broken[promise] = true
		s.t.Errorf("promise %d, at %s: %s", promise, time.Now().Format("Jan 2 15:04:05.000"), fmt.Sprintf(format, args...))
	}
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func simulate(t *testing.T, seed uint64) {
	plan := rand.New(rand.NewPCG(seed, 1))
	s := &sim{t: t, maxBytes: []int{roomyCache, smallCache}[seed%2], rng: rand.New(rand.NewPCG(seed, 2)), broken: map[int]bool{}}
	s.sites = []*simSite{newSimSite("shop.test", "SHOP.test:443"), newSimSite("xn--bcher-kva.test", "bücher.test"), newSimSite("news.test", "news.test:")}
	newCache := func() *robotshttp.Cache {
		return &robotshttp.Cache{MaxBytes: s.maxBytes, Parser: robots.Parser{MaxBytes: simFileLimit}}
	}
	cache := newCache()
	for range 4 {
		s.wave(plan, cache)
		time.Sleep(time.Minute) // for fetches that no caller awaits
		saved := save(t, cache)
		time.Sleep(pick(plan, 0, 2*time.Minute, 50*time.Minute, 23*time.Hour, 25*time.Hour))
		if restarts := pick(plan, true, false); restarts {
			cache = load(t, newCache(), saved)
		}
	}
	if s.pages == 0 {
		t.Error("no page was fetched")
	}
	with := heap()
	runtime.KeepAlive(cache)
	if held := with - heap(); held > s.maxBytes {
		s.fault(5, "the cache holds %d bytes; MaxBytes is %d", held, s.maxBytes)
	}
	runtime.KeepAlive(s)
}

// wave runs crawlers until each has finished its list. The sites change
// meanwhile, and are in good health after the last change.
func (s *sim) wave(plan *rand.Rand, cache *robotshttp.Cache) {
	var crawlers, others sync.WaitGroup
	for _, site := range s.sites {
		phases := []*phase{newPhase(plan, false), newPhase(plan, false), newPhase(plan, true)}
		site.change(s, phases[0])
		gap := pick(plan, 20*time.Second, 70*time.Second, 4*time.Minute)
		others.Go(func() {
			for _, p := range phases[1:] {
				time.Sleep(gap)
				site.change(s, p)
			}
		})
	}
	for range 4 + plan.IntN(16) {
		c := s.newCrawler(plan, cache, pick(plan, simAgents...))
		crawlers.Go(func() {
			for range 6 {
				time.Sleep(pick(c.rng, 0, 0, time.Second, 40*time.Second))
				c.fetch(pick(c.rng, s.sites...))
			}
		})
	}
	crawlers.Go(func() { s.crowd(cache) })

	// One crawler never lets up, so the others cannot just outlast it.
	done, stop := context.WithCancel(s.t.Context())
	steady := s.newCrawler(plan, cache, pick(plan, simAgents...))
	steady.client.Timeout, steady.transport.MaxWait = 0, 5*time.Minute
	how := pick(plan, plainly, afterWait)
	others.Go(func() {
		for ; done.Err() == nil && !s.t.Failed(); time.Sleep(900 * time.Millisecond) {
			_ = steady.try(done, s.sites[0], "/open/page", how)
		}
	})
	crawlers.Wait()
	stop()
	others.Wait()
}

// crowd presses on the cache's memory with origins that no crawler visits.
func (s *sim) crowd(cache *robotshttp.Cache) {
	ask := func(userAgent, host string) {
		ctx, cancel := context.WithTimeout(s.t.Context(), 3*time.Second)
		defer cancel()
		_ = (&robotshttp.Transport{UserAgent: userAgent, Base: s, Cache: cache}).Wait(ctx, "https://"+host+"/")
	}
	time.Sleep(5 * time.Second)
	if s.maxBytes == roomyCache {
		for i := range 8 {
			ask(fmt.Sprint("Agent", i), "newlines.other")
		}
		return
	}
	var wg sync.WaitGroup
	for i := range 16 {
		wg.Go(func() { ask(bot, fmt.Sprint("stalls", i, ".other")) })
	}
	for i := range 120 {
		time.Sleep(time.Second)
		ask(bot, fmt.Sprint("large", i, ".other"))
	}
	wg.Wait()
}

// A crawler is one goroutine with a Transport of its own on the shared Cache.
type crawler struct {
	simAgent
	sim       *sim
	rng       *rand.Rand
	transport *robotshttp.Transport
	client    *http.Client
}

func (s *sim) newCrawler(plan *rand.Rand, cache *robotshttp.Cache, a simAgent) *crawler {
	c := &crawler{simAgent: a, sim: s, rng: rand.New(rand.NewPCG(plan.Uint64(), 3))}
	c.transport = &robotshttp.Transport{
		UserAgent: pick(plan, "", a.header), Base: s, Cache: cache,
		MaxWait: pick(plan, -1, 15*time.Second, 5*time.Minute, 5*time.Minute), Timeout: pick(plan, 0, 20*time.Second),
	}
	if a.setsToken {
		c.transport.Token, c.transport.MinDelay, c.transport.MaxDelay = a.token, a.minDelay, a.maxDelay
	}
	c.client = &http.Client{Transport: c, Timeout: pick(plan, 0, 0, 10*time.Second)}
	return c
}

// A way is one manner of asking for a page.
type way int

const (
	plainly way = iota
	respelled
	byAddress
	byOpaque
	withHash
	afterWait
	cancelling
	ways
)

// fetch asks for a page, and again whenever it is told when to.
func (c *crawler) fetch(site *simSite) {
	path := pick(c.rng, "/open/page", "/a/page", "/b/page", "/open/../a/page", "/open/page?secret", "/open/moved", "/open/away")
	how := way(c.rng.IntN(int(ways)))
	const patience = 200
	for range patience {
		var (
			tooSoon     *robotshttp.TooSoonError
			unreachable *robotshttp.UnreachableError
		)
		switch err := c.try(c.sim.t.Context(), site, path, how); {
		case errors.As(err, &tooSoon):
			time.Sleep(time.Until(tooSoon.RetryAt))
		case errors.As(err, &unreachable):
			time.Sleep(time.Until(unreachable.RetryAt))
		default:
			return
		}
	}
	c.sim.mu.Lock()
	defer c.sim.mu.Unlock()
	c.sim.fault(4, "%s retried %s%s %d times at RetryAt, in vain", c.token, site.host, path, patience)
}

func (c *crawler) try(ctx context.Context, site *simSite, path string, how way) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://"+site.host+path, nil)
	if err != nil {
		panic(err)
	}
	req.Header.Set("User-Agent", c.header)
	switch how {
	case respelled:
		req.URL.Host, req.Host = site.alias, ""
	case byAddress:
		req.URL.Host = "192.0.2.1"
	case byOpaque:
		req.URL.Opaque, req.URL.Host, req.Host = "//"+site.host+req.URL.Path, "192.0.2.1", ""
	case withHash:
		req.URL.RawQuery = "x#" + req.URL.RawQuery
	case afterWait:
		if c.transport.UserAgent != "" {
			if err := c.transport.Wait(ctx, req.URL.String()); err != nil {
				return err
			}
			time.Sleep(pick(c.rng, 0, 0, 3*time.Second))
		}
	case cancelling:
		defer time.AfterFunc(pick(c.rng, time.Millisecond, time.Second, 25*time.Second), cancel).Stop()
	}
	resp, err := c.client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// A call is one hop's way through the Transport.
type call struct{ arrived time.Time }

type callKey struct{}

// RoundTrip times each hop until it reaches a server or is refused.
func (c *crawler) RoundTrip(req *http.Request) (*http.Response, error) {
	start, hop := time.Now(), new(call)
	resp, err := c.transport.RoundTrip(req.WithContext(context.WithValue(req.Context(), callKey{}, hop)))

	s := c.sim
	s.mu.Lock()
	defer s.mu.Unlock()
	if hop.arrived.IsZero() {
		hop.arrived = time.Now()
	}
	if site := s.site(onTheWire(req).Host); site != nil {
		if waited, most := hop.arrived.Sub(start), max(c.transport.MaxWait, 0)+site.fetchWait(s, c.token, start); waited > most {
			s.fault(4, "%s waited %v at %s; want at most %v", c.token, waited, site.host, most)
		}
	}
	return resp, err
}
