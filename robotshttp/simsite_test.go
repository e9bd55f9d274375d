package robotshttp_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"
)

// A phase is how a site behaves for a while.
type phase struct {
	status  map[string]int // of robots.txt, for each token
	latency time.Duration  // of robots.txt
	maxAge  time.Duration
	closed  map[string]string // a folder for each token
	delay   map[string]time.Duration
	window  bool  // from 00:01 to 01:00, requests are 5 s apart
	pages   []int // statuses to draw from; 0 is a reset connection
}

func newPhase(rng *rand.Rand, healthy bool) *phase {
	p := &phase{
		status: map[string]int{}, closed: map[string]string{}, delay: map[string]time.Duration{},
		latency: pick(rng, 0, 300*time.Millisecond, 8*time.Second, time.Hour),
		maxAge:  pick(rng, 0, 0, 2*time.Minute, 48*time.Hour),
		window:  rng.IntN(4) == 0,
		pages:   pick(rng, []int{200}, []int{200, 200, 200, 200, 200, 200, 0, 429, 500, 503}),
	}
	status := pick(rng, 200, 200, 200, 200, 404, 429, 503)
	if healthy {
		status, p.latency, p.pages = 200, min(p.latency, 8*time.Second), []int{200}
	}
	for _, token := range []string{"alpha", "beta", "gamma"} {
		p.status[token] = pick(rng, status, status, status, 403)
		p.closed[token] = pick(rng, "/a/", "/b/", "/a/", "/b/", "/")
		p.delay[token] = pick(rng, 0, 200*time.Millisecond, time.Second, 10*time.Second, time.Minute)
	}
	return p
}

func (p *phase) text() (text string) {
	for token, closed := range p.closed {
		text += fmt.Sprintf("User-agent: %s\nDisallow: %s\nDisallow: /*secret\nCrawl-delay: %v\n", token, closed, p.delay[token].Seconds())
		if p.window {
			text += "Request-rate: 1/5s 0001-0100\n"
		}
	}
	return text
}

// A served is one request for robots.txt, as the server saw it.
type served struct {
	*phase
	asked, done time.Time
	status      int  // 0 while it is under way, and 503 for any failure
	hungUp      bool // the crawler cancelled as the file came, and may or may not have it
}

func (c *served) allows(a simAgent, target string) bool {
	folder, _, _ := strings.Cut(target, "?")
	closed := c.closed[a.token]
	return c.status != 200 || !strings.HasPrefix(folder, closed) && !strings.HasPrefix(path.Clean(folder), closed) && !strings.Contains(target, "secret")
}

// interval returns what the copy asks of an agent, in or out of its Request-rate's hours.
func (c *served) interval(a simAgent, inWindow bool) (d time.Duration) {
	if c.status == 200 {
		if d = c.delay[a.token]; c.window && inWindow {
			d = max(d, 5*time.Second)
		}
	}
	if a.maxDelay > 0 {
		d = min(d, a.maxDelay)
	}
	return max(d, a.minDelay)
}

// life returns how long the copy is good for, where requests are an interval apart.
func (c *served) life(interval time.Duration) time.Duration {
	return min(max(c.maxAge, time.Minute, 10*interval), 24*time.Hour)
}

// A simSite is a server, with its record of what it has seen.
type simSite struct {
	host, alias string
	phase       *phase
	served      map[string][]*served // by token

	active                int       // paced requests
	lastEnd               time.Time // of one
	owed                  time.Duration
	pausedAt, pausedUntil time.Time
}

func newSimSite(host, alias string) *simSite {
	return &simSite{host: host, alias: alias, served: map[string][]*served{}}
}

func (site *simSite) change(s *sim, p *phase) {
	s.mu.Lock()
	defer s.mu.Unlock()
	site.phase = p
}

func (s *sim) site(host string) *simSite {
	host = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(host), ":443"), ":")
	if i := slices.IndexFunc(s.sites, func(site *simSite) bool { return site.host == host }); i >= 0 {
		return s.sites[i]
	}
	return nil
}

// onTheWire returns a request as a server reads it.
func onTheWire(req *http.Request) *http.Request {
	var wire bytes.Buffer
	if err := req.Write(&wire); err != nil {
		panic(err)
	}
	got, err := http.ReadRequest(bufio.NewReaderSize(&wire, 256))
	if err != nil {
		panic(err)
	}
	return got
}

// RoundTrip is the network.
func (s *sim) RoundTrip(sent *http.Request) (*http.Response, error) {
	req := onTheWire(sent).WithContext(sent.Context())
	s.mu.Lock()
	defer s.mu.Unlock()
	site := s.site(req.Host)
	if site == nil {
		return s.serveOther(req), nil
	}
	a := simAgents[slices.IndexFunc(simAgents, func(a simAgent) bool { return a.header == req.UserAgent() })]
	if now := time.Now(); now.After(site.pausedAt) && now.Before(site.pausedUntil) {
		s.fault(3, "%s came %v before the end of %s's pause", req.URL, site.pausedUntil.Sub(now), site.host)
	}
	if req.URL.Path == "/robots.txt" {
		return site.serveRobots(req.Context(), s, a)
	}
	req.Context().Value(callKey{}).(*call).arrived = time.Now()
	return site.servePage(s, a, req)
}

// work lets time pass with s.mu unlocked.
func (s *sim) work(ctx context.Context, d time.Duration) error {
	s.mu.Unlock()
	defer s.mu.Lock()
	return sleep(ctx, d)
}

func (site *simSite) serveRobots(ctx context.Context, s *sim, a simAgent) (*http.Response, error) {
	if history := site.served[a.token]; len(history) > 0 && s.maxBytes == roomyCache {
		if last := history[len(history)-1]; last.status != 503 && last.status != 0 {
			if age, life := time.Since(last.done), last.life(last.interval(a, true)); age < last.life(0) {
				s.fault(5, "%s's copy of %s was evicted after %v", a.token, site.host, age)
			} else if age < life {
				s.fault(3, "%s fetched %s's file again after %v; want ten intervals, %v", a.token, site.host, age, life)
			}
		}
	}
	c := &served{phase: site.phase, asked: time.Now()}
	site.served[a.token] = append(site.served[a.token], c)
	err := s.work(ctx, c.latency)
	if c.done, c.status = time.Now(), 503; err != nil {
		return nil, err
	}
	if c.phase.status[a.token] == 429 && site.pausedUntil.IsZero() && s.maxBytes == roomyCache {
		return site.refuse(s, 429), nil
	} else if c.phase.status[a.token] == 429 { // a later one brings a pause only if a page has got through since
		return respond(429, "", "Retry-After", "5"), nil
	}
	c.status = c.phase.status[a.token]
	resp := respond(c.status, c.text(), "Cache-Control", fmt.Sprint("max-age=", int(c.maxAge.Seconds())))
	resp.Body = closing{resp.Body, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		c.hungUp = ctx.Err() != nil && c.status == 200
	}}
	return resp, nil
}

type closing struct {
	io.Reader
	onClose func()
}

func (c closing) Close() error { c.onClose(); return nil }

// inForce returns the copies that an agent may be going by now. There can be
// two, if a fetch ends at this very instant.
func (site *simSite) inForce(a simAgent) (copies []*served) {
	now, history := time.Now(), site.served[a.token]
	for i, c := range history {
		if c.status == 0 || c.status == 503 {
			continue
		}
		since, replaced := history[i+1:], false
		// The site's own interval counts, even if the agent caps it.
		until := c.done.Add(c.life(max(c.interval(simAgent{token: a.token}, true), a.minDelay)))
		for _, next := range since {
			switch ended := next.status != 0 && next.done.Before(now); {
			case (next.status == 503 || next.hungUp) && c.status == 200:
				until = next.done.Add(time.Hour) // the longest back-off
			case ended:
				replaced = true
			case now.Sub(c.done) < 24*time.Hour || len(since) > 1: // it stands in during a refresh
				until = now
			}
		}
		if !replaced && !now.After(until) {
			copies = append(copies, c)
		}
	}
	return copies
}

// fetchWait returns how long a request that began at start may have waited for robots.txt.
func (site *simSite) fetchWait(s *sim, token string, start time.Time) (wait time.Duration) {
	var inHand *served
	for _, c := range site.served[token] {
		switch {
		case c.asked.After(start):
		case c.status == 0 || c.done.After(start):
			if wait = time.Since(start); c.status != 0 {
				wait = c.done.Sub(start)
			}
			if inHand != nil && start.Sub(inHand.done) < 24*time.Hour && s.maxBytes == roomyCache {
				wait = min(wait, 2*time.Second)
			}
		case c.status != 503:
			inHand = c
		case inHand != nil && inHand.status != 200:
			inHand = nil
		}
	}
	return wait
}

func (site *simSite) servePage(s *sim, a simAgent, req *http.Request) (*http.Response, error) {
	s.pages++
	now, target := time.Now(), req.URL.RequestURI()
	copies := site.inForce(a)
	if history := site.served[a.token]; len(copies) == 0 && (len(history) == 0 || history[len(history)-1].status == 503) {
		s.fault(2, "%s asked %s for %s with no copy of its own", a.token, site.host, target)
	} else if copies = slices.DeleteFunc(copies, func(c *served) bool { return !c.allows(a, target) }); len(copies) == 0 {
		s.fault(1, "%s asked %s for %s, which no rules in force allow", a.token, site.host, target)
	}
	var interval time.Duration
	for i, c := range copies {
		if d := c.interval(a, now.UTC().Hour() == 0 && now.UTC().Minute() >= 1); i == 0 || d < interval {
			interval = d
		}
	}
	if interval > 0 {
		site.checkPace(s, a, interval, strings.HasSuffix(req.URL.Path, "/redirected"))
		site.active++
		defer func() { site.active, site.lastEnd = site.active-1, time.Now() }()
	}

	status := pick(s.rng, site.phase.pages...)
	if err := s.work(req.Context(), pick(s.rng, 0, 50*time.Millisecond, 50*time.Millisecond, 1500*time.Millisecond, 4*time.Second)); err != nil {
		return nil, err
	}
	switch last := path.Base(req.URL.Path); {
	case status == 0:
		return nil, errors.New("connection reset")
	case status == 429 || status == 503:
		return site.refuse(s, status), nil
	case last == "moved":
		return respond(302, "", "Location", "https://"+site.host+pick(s.rng, "/open", "/a")+"/redirected"), nil
	case last == "away" && site != s.sites[2]:
		return respond(302, "", "Location", "https://"+s.sites[2].host+"/b/page"), nil
	}
	return respond(status, "page"), nil
}

// refuse asks for a pause.
func (site *simSite) refuse(s *sim, status int) *http.Response {
	wait := pick(s.rng, 5, 90)
	if until := time.Now().Add(time.Duration(wait) * time.Second); until.After(site.pausedUntil) {
		site.pausedAt, site.pausedUntil = time.Now(), until
	}
	return respond(status, "", "Retry-After", fmt.Sprint(wait))
}

func (site *simSite) checkPace(s *sim, a simAgent, interval time.Duration, redirected bool) {
	if site.active > 0 {
		s.fault(3, "%s came to %s while another request was under way", a.token, site.host)
	}
	if redirected {
		if time.Since(site.lastEnd) >= site.owed { // it came so late that earlier ones are paid for
			site.owed = 0
		}
		site.owed += interval
		return
	}
	if gap := time.Since(site.lastEnd); gap < interval+site.owed {
		s.fault(3, "%s came to %s after %v; want %v, and %v for redirects", a.token, site.host, gap, interval, site.owed)
	}
	site.owed = 0
}

var (
	largeFile   = "User-agent: *\nDisallow: /" + strings.Repeat("x", 24<<10) + "\n"
	newlineFile = strings.Repeat("\n", simFileLimit)
)

// serveOther answers for the default virtual host, and for the origins that crowd the cache.
func (s *sim) serveOther(req *http.Request) *http.Response {
	resp := respond(200, "")
	switch {
	case strings.HasPrefix(req.Host, "large"):
		resp = respond(200, largeFile)
	case strings.HasPrefix(req.Host, "newlines"):
		resp = respond(200, newlineFile)
	case strings.HasPrefix(req.Host, "stalls"):
		resp.Body = &stalling{ctx: req.Context(), left: simFileLimit - 1, onRead: func(n int) {
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.buffered += n; s.buffered > s.maxBytes {
				s.fault(5, "unfinished fetches have taken %d bytes; MaxBytes is %d", s.buffered, s.maxBytes)
			}
		}}
	}
	return resp
}
