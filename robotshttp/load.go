package robotshttp

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/robots/robots"
)

// Load adds what [Cache.Save] wrote to c. It reads r to its end. If the input is
// cut, damaged, from a newer release or too large, Load says so and changes nothing.
//
// Load is safe during a crawl: where c knows an origin too, the newer copy and
// the longer wait hold. Copies that do not fit in MaxBytes are left out, the
// least recently used first. Waits never are, so too many of them are an error.
//
// The time since the save counts towards waits and lifetimes. If the clock has
// gone back, no time counts towards a wait, and each copy is revalidated.
func (c *Cache) Load(r io.Reader) error {
	c.setUp()
	c.loading.Lock()
	defer c.loading.Unlock()
	l := loader{cache: c, room: c.store.room(), roomToReplace: c.store.maxBytes}
	l.running, l.ended = c.pacer.used()
	if err := l.read(r); err != nil {
		return fmt.Errorf("robotshttp: Load: %w", err)
	}
	for _, p := range l.paces {
		c.pacer.restore(p)
	}
	for _, e := range slices.Backward(l.entries) {
		c.store.restore(e)
	}
	return nil
}

// A loader holds what it has read until all of the input is known to be good.
type loader struct {
	cache *Cache

	// The bytes that are left for what is new to the cache, and for copies that take the place of its own.
	room, roomToReplace int

	sameParser bool
	now        time.Time
	// When the input was saved, on this process's clock. In doubt, that is as
	// late as it could be for a wait, and as early as matters for a copy.
	waitsFrom, copiesFrom time.Time

	paces          []*pace
	running, ended int // bytes of paces, with the cache's own
	entries        []*entry
}

func (l *loader) read(r io.Reader) error {
	// A file can grow by half when it is decoded from UTF-16.
	d, err := newDecoder(r, max(l.cache.store.maxBytes, 2*sizeLimit(l.cache.Parser)+1<<20))
	if err != nil {
		return err
	}
	var head savedHead
	if found, err := d.next(&head); !found {
		return cmp.Or(err, errDamaged)
	}
	l.start(head)
	if err := readAll(d, new(savedPace), l.addPace); err != nil {
		return err
	}
	if err := readAll(d, new(savedCopy), l.addCopy); err != nil {
		return err
	}
	return d.end()
}

// readAll calls add with each record of r's kind that comes next.
func readAll[R record](d *decoder, r R, add func(R) error) error {
	for {
		if found, err := d.next(r); !found {
			return err
		}
		if err := add(r); err != nil {
			return err
		}
	}
}

// maxSkew is how far the clocks of two machines may be apart and still be trusted.
const maxSkew = time.Minute

func (l *loader) start(head savedHead) {
	l.sameParser = head.dialect == int64(l.cache.Parser.Dialect) && head.sizeLimit == int64(sizeLimit(l.cache.Parser))
	l.now = time.Now()
	elapsed := min(l.now.Sub(time.Unix(head.seconds, head.nanoseconds)), 4*maxInterval)
	l.waitsFrom, l.copiesFrom = l.now.Add(-max(elapsed, 0)), l.now.Add(-elapsed.Abs())
	if elapsed < -maxSkew {
		l.copiesFrom = l.now.Add(-maxLifetime)
	}
}

// after returns a saved time, but no more than limit after the save. A saved
// zero time, which is further back than a Duration goes, is zero again.
func after(saved time.Time, offset, limit time.Duration) time.Time {
	if offset < -4*maxInterval {
		return time.Time{}
	}
	return saved.Add(min(offset, limit))
}

func (l *loader) addPace(s *savedPace) error {
	o := origin{string(s.scheme), string(s.host)}
	if !isHTTP(o.scheme) || s.owed < 0 || s.remember < 0 || s.refusals < 0 {
		return errDamaged
	}
	p := &pace{
		origin: o, owed: min(s.owed, maxHops*maxInterval), remember: min(s.remember, maxInterval),
		last: after(l.waitsFrom, s.last, maxSkew), pausedUntil: after(l.waitsFrom, s.pausedUntil, maxLifetime+maxSkew),
	}
	p.refusals.Store(int32(min(s.refusals, maxFailures)))
	if s.active > 0 { // its response may have come at any time since
		p.last = l.now
	}
	switch pr := &l.cache.pacer; {
	case pr.paces.get(o) != nil: // merging takes no more room
		l.paces = append(l.paces, p)
		return nil
	case p.end().After(l.now):
		if l.running += p.size(); l.running > pr.room+pr.room/2 {
			return errors.New("the input has more waits than fit in MaxBytes")
		}
	case l.ended < pr.spare:
		l.ended += p.size()
	default:
		return nil
	}
	l.paces, l.room = append(l.paces, p), l.room-p.size()
	return nil
}

// maxFailures is more than it takes to reach the longest back-off.
const maxFailures = 1 << 20

func (l *loader) addCopy(s *savedCopy) error {
	o, hasFile := origin{string(s.scheme), string(s.host)}, len(s.file) > 0
	if !isHTTP(o.scheme) || s.failures < 0 || !hasFile && s.failures == 0 {
		return errDamaged
	}
	who, room := name{string(s.header), string(s.token)}, &l.room
	if l.cache.store.find(o, who) != nil {
		room = &l.roomToReplace
	}
	if len(l.entries) > 0 && *room < entryBytes+len(s.file) {
		return nil
	}
	e := newEntry(o, who)
	if e.failures = int(min(s.failures, maxFailures)); e.failures > 0 {
		e.expires = after(l.waitsFrom, s.expires, maxLifetime+maxSkew)
	}
	if !hasFile {
		cause := &summary{text: string(s.cause), timeout: s.timedOut != 0}
		e.err = &UnreachableError{URL: o.robotsTxt().String(), Status: int(s.status), Err: cause, RetryAt: e.expires}
	} else if err := l.setRules(e, s); err != nil {
		return err
	}
	// As in the store, the last copy stays whatever its size.
	if e = e.forStorage(); e.size <= *room || len(l.entries) == 0 {
		l.entries, *room = append(l.entries, e), *room-l.cache.store.cost(e.size)
	}
	return nil
}

func (l *loader) setRules(e *entry, s *savedCopy) error {
	file := new(robots.Robots)
	if file.UnmarshalBinary(s.file) != nil {
		return errDamaged
	}
	// Another Parser may have cut off what this one would read.
	mayLackRules := !l.sameParser && file.Truncated()
	if !l.sameParser {
		file = l.cache.Parser.Parse([]byte(file.Text()))
	}
	e.rules = newRules(file, e.key)
	e.status, e.address, e.lifetime = int(s.status), string(s.address), min(max(s.lifetime, minLifetime), maxLifetime)
	e.fetched, e.unpacedUntil = after(l.copiesFrom, s.fetched, 0), after(l.waitsFrom, s.unpacedUntil, maxLifetime+maxSkew)
	if mayLackRules {
		e.fetched = after(l.copiesFrom, s.fetched, -maxLifetime)
	} else if e.status/100 == 2 {
		e.validators = validators{e.address, string(s.etag), string(s.lastModified)}
	}
	if e.failures == 0 {
		e.expires = e.goodUntil()
	}
	return nil
}
