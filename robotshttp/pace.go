package robotshttp

import (
	"context"
	"time"
)

// A pace spaces the requests to one origin.
type pace struct {
	booked time.Time // the last turn given out, which tells a newcomer its own
	went   time.Time // when a request last went, which is what must be kept to
	held   origin    // whose turn that was, if Wait took it for a request still to come
}

func (p *pace) absorb(other *pace) {
	p.booked, p.went = later(p.booked, other.booked), later(p.went, other.went)
}

func (p *pace) letGo(now time.Time, held origin) {
	p.booked, p.went, p.held = later(p.booked, now), now, held
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// A turn is one wait for an origin.
type turn struct {
	origin   origin
	interval time.Duration
	maxWait  time.Duration
	hold     bool // it is taken for a request that will come later
}

// await blocks until it is t's turn, or says at once that this would take too long.
func (st *store) await(ctx context.Context, t turn) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	latest := time.Now().Add(t.maxWait)
	if deadline, ok := ctx.Deadline(); ok && !deadline.After(latest) {
		latest = deadline.Add(-1) // a request needs some time too
	}
	var held origin
	if t.hold {
		held = t.origin
	}

	st.mu.Lock()
	defer st.mu.Unlock()
	p := st.paceOf(t.origin)
	if p.held == t.origin && !t.hold {
		p.letGo(time.Now(), held)
		return nil
	}
	before := p.booked
	slot := later(time.Now(), t.after(before))
	// A request ahead may go late, so the slot is only the earliest time to look again.
	for at := slot; ; at = t.after(p.went) {
		if time.Until(at) <= 0 && time.Until(t.after(p.went)) <= 0 {
			p.letGo(time.Now(), held)
			return nil
		}
		var err error = &TooSoonError{t.interval, at}
		if !at.After(latest) {
			p.booked = later(p.booked, slot)
			err = st.sleep(ctx, at)
			p = st.paceOf(t.origin) // which may have been evicted meanwhile
		}
		if err != nil {
			if p.booked.Equal(slot) {
				p.booked = later(before, p.went)
			}
			return err
		}
	}
}

// after returns the earliest time for a request that follows one at last, if there was one.
func (t turn) after(last time.Time) time.Time {
	if last.IsZero() {
		return last
	}
	return last.Add(t.interval)
}

// sleep waits with st.mu unlocked.
func (st *store) sleep(ctx context.Context, until time.Time) error {
	st.mu.Unlock()
	defer st.mu.Lock()
	select {
	case <-time.After(time.Until(until)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
