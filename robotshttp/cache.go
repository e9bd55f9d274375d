package robotshttp

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/robots/robots"
)

// A Cache fetches each origin's robots.txt when it is needed and keeps it for
// as long as it is good, with a copy for each agent. It is safe for concurrent
// use: callers that need the same copy share one fetch.
//
// The zero value is ready for a [Transport] to use. Do not copy a Cache, or
// change its fields, after its first use.
type Cache struct {
	// UserAgent is the agent of Check, Get and Fetch. A Transport that uses
	// the Cache fetches and checks as its own agent.
	UserAgent string

	// Base fetches robots.txt. If it is nil, a Transport uses its own Base,
	// and the Cache's methods use http.DefaultTransport.
	Base http.RoundTripper

	// Parser sets the dialect, and the size limit after decompression.
	Parser robots.Parser

	// Timeout limits one fetch with its redirects. The default is 30 seconds.
	Timeout time.Duration

	// MaxBytes bounds the memory for copies, their indexes, errors, fetches
	// under way and each origin's pace. Past it the least recently used copies
	// go first, roughly, but never the last one. The default is 64 MiB.
	MaxBytes int

	once    sync.Once
	loading sync.Mutex // two Loads at once would each count on the same room
	store   store
	pacer   pacer
}

// setUp must come before any change to the store or the pacer. Reading them needs none.
func (c *Cache) setUp() {
	c.once.Do(func() {
		maxBytes := cmp.Or(max(c.MaxBytes, 0), 64<<20)
		c.store.setUp(maxBytes, sizeLimit(c.Parser))
		c.pacer.setUp(maxBytes, c.store.charge)
	})
}

// Get returns the rules that the origin of an absolute URL serves to c.UserAgent.
//
// The error is an [UnreachableError], [ErrNoUserAgent], that of ctx, or says
// that the URL is not http or https. With any error come rules that disallow
// everything. When ctx ends first, the fetch goes on for later callers.
// The rules are shared with the Cache, so do not unmarshal into them.
func (c *Cache) Get(ctx context.Context, rawURL string) (*robots.Robots, error) {
	got, err := c.GetCopy(ctx, rawURL)
	return got.File, err
}

// Check returns nil if c.UserAgent may fetch an absolute URL, both as written
// and with its dot segments resolved. If not, the error is a [DisallowedError].
// Other errors are as for [Cache.Get].
func (c *Cache) Check(ctx context.Context, rawURL string) error {
	t := textTarget(rawURL)
	_, err := c.check(ctx, &t, &caller{name: name{header: c.UserAgent}})
	return err
}

func (c *Cache) get(ctx context.Context, rawURL string, who *caller) (Copy, error) {
	t := textTarget(rawURL)
	e, err := c.lookUp(ctx, &t, who)
	switch {
	case err != nil:
		return Copy{File: disallowAll()}, err
	case e.file == nil:
		return Copy{File: disallowAll(), Status: e.err.Status, URL: e.err.URL}, e.err
	}
	return Copy{e.file, e.key, e.status, e.address, e.fetched}, nil
}

// check returns the verdict on t, and the entry that gave it if there is one.
func (c *Cache) check(ctx context.Context, t *target, who *caller) (*entry, error) {
	e, err := c.lookUp(ctx, t, who)
	if err != nil {
		return nil, err
	}
	switch reading := t.disallowedAs(e.group); {
	case reading == "":
		return e, nil
	case e.file == nil:
		return e, e.err
	default:
		// Callers keep errors, and a part of the file's text would keep all of it from eviction.
		d := e.group.Decide(reading)
		d.Group, d.Rule.Pattern = strings.Clone(d.Group), strings.Clone(d.Rule.Pattern)
		return e, &DisallowedError{who.header, d}
	}
}

// lookUp returns the entry that is in force for a caller at t's origin.
func (c *Cache) lookUp(ctx context.Context, t *target, who *caller) (*entry, error) {
	if who.header == "" {
		return nil, ErrNoUserAgent
	}
	if e := c.store.find(t.origin, who.name); e.fresh(who.minDelay) {
		return e, nil
	}
	o, server, err := t.resolve()
	if err != nil {
		return nil, err
	}
	return c.refresh(ctx, o, server, *who)
}

// refresh is lookUp for a canonical origin. It fetches if it must.
func (c *Cache) refresh(ctx context.Context, o origin, server string, who caller) (*entry, error) {
	old := c.store.find(o, who.name)
	if old.fresh(who.minDelay) {
		return old, nil
	}
	if err := cmp.Or(ctx.Err(), who.validate()); err != nil {
		return nil, err
	}
	c.setUp()
	if until := c.pacer.pausedUntil(o); time.Now().Before(until) {
		return old.duringPause(o, who.name, until), nil
	}

	f := c.store.join(ctx, o, who, c.fetcher(who, server))
	defer c.store.leave(f)
	var impatience <-chan time.Time
	if old.canStandIn() {
		impatience = time.After(refreshWait(ctx, f.started))
	}
	select {
	case <-f.done:
		return f.result, nil
	case <-impatience:
		return old, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

const maxRefreshWait = 2 * time.Second

// refreshWait returns how long a caller that has a copy waits for a newer one.
// It counts from the start of the fetch, so a slow one delays only the first
// callers, and it leaves a caller half of its time for the request itself.
func refreshWait(ctx context.Context, started time.Time) time.Duration {
	wait := maxRefreshWait - time.Since(started)
	if deadline, ok := ctx.Deadline(); ok {
		wait = min(wait, time.Until(deadline)/2)
	}
	return wait
}
