package robotshttp

import (
	"errors"
	"time"

	"github.com/robots/robots"
)

// An entry is one agent's copy of an origin's robots.txt, or the reason why
// there is none. It never changes: each fetch makes a new one.
type entry struct {
	name    name // under which it was fetched
	expires time.Time
	rules

	origin origin
	key    string // of name
	size   int    // in bytes, on the high side

	failures int               // fetches in a row
	err      *UnreachableError // of the last of them, if there is no file
}

// rules are what an answer asks of one agent, and what is known of that answer.
type rules struct {
	group *robots.Group
	delays
	file *robots.Robots // nil if it is unreachable

	status   int
	address  string    // after redirects
	fetched  time.Time // or last revalidated
	lifetime time.Duration
	validators
}

func newRules(file *robots.Robots, key string) rules {
	group := file.Group(key) // and not the header, which Google's dialect would compare whole
	return rules{file: file, group: group, delays: delaysOf(file, group), lifetime: maxLifetime}
}

// goodUntil returns when the rules expire, unless a fetch fails.
func (r *rules) goodUntil() time.Time { return r.fetched.Add(max(r.lifetime, shortestLife(r.longest))) }

// disallowAll stands in for a file that is unreachable (RFC 9309, 2.3.1.4).
// Each caller gets its own, since it could unmarshal other rules into it.
func disallowAll() *robots.Robots { return robots.Parse([]byte("User-agent: *\nDisallow: /\n")) }

var shutOut = disallowAll().Group()

func newEntry(o origin, n name) *entry {
	return &entry{origin: o, name: n, key: n.key(), rules: rules{group: shutOut}}
}

// fresh reports whether e can be used with no fetch, by a caller that leaves minDelay between requests.
func (e *entry) fresh(minDelay time.Duration) bool {
	return e != nil && (time.Until(e.expires) > 0 || e.file != nil && time.Since(e.fetched) < shortestLife(minDelay))
}

// canStandIn reports whether an expired entry may be used while a slow fetch
// is under way: it is within the RFC's 24 hours, or has outlasted a failure already.
func (e *entry) canStandIn() bool {
	return e != nil && e.file != nil && (time.Since(e.fetched) < maxLifetime || e.failures > 0)
}

// outlastsFailure reports whether e's rules hold while the file is unreachable.
// That a site once had no file says nothing about the one that it is failing to serve.
func (e *entry) outlastsFailure() bool { return e != nil && e.status/100 == 2 }

// duringPause returns what takes the place of a fetch while the origin has
// asked for no requests. The receiver is the expired entry, or nil.
func (e *entry) duringPause(o origin, n name, until time.Time) *entry {
	if e.canStandIn() || e.outlastsFailure() {
		return e
	}
	e = newEntry(o, n)
	e.err = &UnreachableError{URL: o.robotsTxt().String(), Err: errPaused, RetryAt: until}
	return e
}

// isPaused reports whether e came from duringPause, with no rules.
func (e *entry) isPaused() bool { return e != nil && e.err != nil && errors.Is(e.err.Err, errPaused) }

// accept fills in a new entry from an answer. The entry before it may be nil.
func (e *entry) accept(a answer, parser robots.Parser, old *entry, started time.Time) {
	now := time.Now()
	if a.notModified() {
		e.rules = old.rules
	} else {
		e.rules = newRules(parser.Parse(a.body), e.key)
		e.status, e.address, e.validators = a.status, a.address, a.validators
		if old != nil && old.file != nil && old.longest == 0 && e.longest > 0 {
			e.unpacedUntil = old.expires
			if now.Sub(started) >= maxRefreshWait { // the old rules have been standing in
				e.unpacedUntil = now
			}
		}
	}
	e.fetched, e.lifetime = now, lifetime(a.header, e.lifetime)
	e.expires = e.goodUntil()
}

// fail fills in a new entry after a failed fetch. The entry before it may be nil.
func (e *entry) fail(a answer, cause error, old *entry) {
	if e.failures = 1; old != nil {
		e.failures += old.failures
	}
	err := a.unreachable(e.origin.robotsTxt(), cause, e.failures)
	if old != nil { // it may have been loaded during the fetch
		err.RetryAt = later(err.RetryAt, old.backOffEnd())
	}
	if old.outlastsFailure() {
		e.rules, e.expires = old.rules, later(err.RetryAt, time.Now().Add(shortestLife(old.longest)))
	} else {
		e.err, e.expires = err, err.RetryAt
	}
}

const entryBytes = 1024 // an entry, its rates, and its origin's place in the store

// forStorage returns e with its size set, and without whatever its error refers to.
func (e entry) forStorage() *entry {
	e.size = entryBytes + 2*(len(e.origin.host)+len(e.name.header)+len(e.name.token)+len(e.key)+len(e.address)+len(e.etag)+len(e.lastModified))
	if e.file != nil {
		e.size += e.file.Size()
	} else {
		err := *e.err
		err.Err = summarize(err.Err)
		e.err, e.size = &err, e.size+len(err.URL)+summaryBytes
	}
	return &e
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
