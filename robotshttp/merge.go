package robotshttp

import "time"

// used returns about how many bytes are held by paces that are running, and by those that have ended.
func (pr *pacer) used() (running, ended int) {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	pr.forget(time.Now())
	ended = min(pr.bytes, pr.spare)
	return pr.bytes - ended, ended
}

// restore merges a loaded pace into the origin's own.
func (pr *pacer) restore(loaded *pace) {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	p := pr.paceOf(loaded.origin)
	p.last, p.pausedUntil = later(p.last, loaded.last), later(p.pausedUntil, loaded.pausedUntil)
	p.owed, p.remember = max(p.owed, loaded.owed), max(p.remember, loaded.remember)
	if loaded.hasPause() && !p.hasPause() {
		pr.pauses.Add(1)
	}
	p.refusals.Store(max(p.refusals.Load(), loaded.refusals.Load()))
	pr.settle(p)
}

// restore merges a loaded entry into its agent's own.
func (st *store) restore(e *entry) {
	st.mu.Lock()
	defer st.mu.Unlock()
	own := st.find(e.origin, e.name)
	if own != nil {
		e = merge(own, e)
	}
	if e != own {
		st.put(st.pin(e.origin), e)
	}
}

// merge returns the newer rules of two entries, under the longer back-off.
func merge(own, loaded *entry) *entry {
	newer, older := own, loaded
	if loaded.fetched.After(own.fetched) {
		newer, older = loaded, own
	}
	switch {
	case !older.backOffEnd().After(later(newer.backOffEnd(), time.Now())):
		return newer
	case newer.outlastsFailure():
		both := *newer
		both.failures, both.expires = older.failures, later(newer.expires, older.expires)
		return &both
	case older.file == nil:
		return older
	}
	return newer // the file that the back-off was for has gone since
}

// backOffEnd returns the zero time if e's last fetch succeeded.
func (e *entry) backOffEnd() time.Time {
	if e.failures == 0 {
		return time.Time{}
	}
	return e.expires
}
