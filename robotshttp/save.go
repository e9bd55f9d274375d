package robotshttp

import (
	"fmt"
	"io"
	"slices"
	"time"
)

// Save writes what c knows to w: each copy with its validators, each back-off,
// and each origin's last visit and pause. Every later release can [Cache.Load] it.
//
// Save is safe during a crawl, and a slow w holds up no request. It cannot know
// of later visits, so save once more after the last of them.
func (c *Cache) Save(w io.Writer) error {
	now := time.Now()
	out := newEncoder(w)
	out.write(&savedHead{now.Unix(), int64(now.Nanosecond()), int64(c.Parser.Dialect), int64(sizeLimit(c.Parser))})
	paces := c.pacer.saved(now)
	for i := range paces {
		out.write(&paces[i])
	}
	var saved savedCopy
	for _, o := range c.store.origins() {
		if s := c.store.sites.get(o); s != nil && out.err == nil {
			for _, e := range slices.Backward(*s.entries.Load()) {
				saved.set(e, now)
				out.write(&saved)
			}
		}
	}
	if err := out.end(); err != nil {
		return fmt.Errorf("robotshttp: Save: %w", err)
	}
	return nil
}

// saved returns each pace as it is now. Its queue is left out, since those who wait in it end with the process.
func (pr *pacer) saved(now time.Time) (all []savedPace) {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	for p := range pr.paces.values {
		all = append(all, savedPace{
			last: p.last.Sub(now), owed: p.owed, remember: p.remember, pausedUntil: p.pausedUntil.Sub(now),
			active: int64(p.active), refusals: int64(p.refusals.Load()),
			scheme: []byte(p.origin.scheme), host: []byte(p.origin.host),
		})
	}
	return all
}

// origins returns those of all sites, the next to be evicted last. To hold the
// sites themselves would keep evicted ones in memory for as long as Save takes.
func (st *store) origins() []origin {
	st.mu.Lock()
	defer st.mu.Unlock()
	var fetching, used, unused []origin
	for s := range st.sites.values {
		if s.idle == nil {
			fetching = append(fetching, s.origin)
		}
	}
	for at := st.idle.Back(); at != nil; at = at.Prev() {
		if s := at.Value.(*site); s.used.Load() {
			used = append(used, s.origin)
		} else {
			unused = append(unused, s.origin)
		}
	}
	return slices.Concat(fetching, used, unused)
}

// set makes c the saved form of an entry. It uses c's memory again.
func (c *savedCopy) set(e *entry, now time.Time) {
	*c = savedCopy{
		fetched: e.fetched.Sub(now), expires: e.expires.Sub(now), lifetime: e.lifetime, unpacedUntil: e.unpacedUntil.Sub(now),
		status: int64(e.status), failures: int64(e.failures),
		scheme: []byte(e.origin.scheme), host: []byte(e.origin.host), header: []byte(e.name.header), token: []byte(e.name.token),
		address: []byte(e.address), etag: []byte(e.etag), lastModified: []byte(e.lastModified),
		file: c.file[:0],
	}
	if e.file != nil {
		c.file, _ = e.file.AppendBinary(c.file) // which never fails
		return
	}
	c.status, c.cause = int64(e.err.Status), []byte(e.err.Err.Error())
	if e.err.Timeout() {
		c.timedOut = 1
	}
}
