package robotshttp

import (
	"context"
	"time"
)

// A visit is a request that wants a turn.
type visit struct {
	origin   origin
	key      string // of the agent
	redirect bool   // it follows from an earlier request to the same origin
	hold     bool   // the turn is for a request that will come later
	maxWait  time.Duration

	// recheck applies the rules that are in force now. If it returns errPaused, there are none yet.
	recheck func(context.Context) (spacing, error)
}

// await blocks until it is v's turn, and the rules then in force allow it. If
// checked is true, they allowed it just now. Unless v.hold is set, the caller
// must call finish with the result.
func (pr *pacer) await(ctx context.Context, v visit, s spacing, checked bool) (turn, error) {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	w := &waiter{key: v.key, spacing: s, wake: make(chan struct{}, 1)}
	limit := newLimit(ctx, v.maxWait)
	p, waited, err := pr.awaitRoom(ctx, v.origin, w, limit)
	if err != nil {
		return turn{}, err
	}
	checked = checked && !waited
	p.join(w, v, time.Now())
	pr.settle(p)
	defer func() {
		if !w.away() {
			p.queue = without(p.queue, w)
		}
		pr.settle(p)
	}()

	for ctx.Err() == nil {
		now := time.Now()
		at, ahead := p.due(w, now)
		ready := ahead == nil && !p.busyFor(w) && !at.After(now)
		switch {
		case ready && checked:
			p.start(w, v, waited, now)
			return turn{v.origin, true, p.refusals.Load()}, nil

		case ready:
			if checked, err = pr.recheck(ctx, v, w, limit); err != nil {
				return turn{}, err
			}

		case limit.refuses(at, now):
			if p.busyFor(w) || !at.After(now) { // nobody knows when a response will come
				at = later(at, now.Add(time.Second))
			}
			p.refuse(w, at, now)
			return turn{}, &TooSoonError{w.interval, at}

		default:
			until := limit.giveUp // or until it is woken
			if ahead == nil && !p.busyFor(w) {
				until = at
			} else if ahead != nil && ahead.away() && ahead.lapsesAt().Before(until) {
				until = ahead.lapsesAt()
			}
			pr.sleep(ctx, w, until)
			checked, waited = false, true
		}
	}
	return turn{}, ctx.Err()
}

// recheck applies the rules again to a waiter whose turn has come, and reports
// whether there were any. It keeps its place during a fetch, within its limit.
func (pr *pacer) recheck(ctx context.Context, v visit, w *waiter, limit limit) (checked bool, err error) {
	limited, cancel := context.WithDeadline(ctx, limit.giveUp)
	defer cancel()
	var s spacing
	pr.unlocked(func() { s, err = v.recheck(limited) })
	switch {
	case err == errPaused: //nolint:errorlint // it is never wrapped here
		return false, nil
	case err != nil && err == limited.Err() && ctx.Err() == nil: //nolint:errorlint // a wrapped one is the fetch's own
		return false, &TooSoonError{w.interval, time.Now().Add(maxRefreshWait)}
	case err != nil:
		return false, err
	}
	w.spacing = s
	return true, nil
}

// awaitRoom returns an origin's pace. To make one it may have to wait for another to end.
func (pr *pacer) awaitRoom(ctx context.Context, o origin, w *waiter, limit limit) (p *pace, waited bool, err error) {
	for ; ctx.Err() == nil; waited = true {
		now := time.Now()
		pr.forget(now)
		if pr.paces.get(o) != nil || pr.bytes < pr.room || w.remember == 0 && !pr.overfull.Load() {
			return pr.paceOf(o), waited, nil
		}
		at := now.Add(time.Second) // so that a crowd does not wake for every pace that ends
		if len(pr.idle) > 0 {
			at = later(at, pr.idle[0].forgetAt)
		}
		if limit.refuses(at, now) {
			return nil, waited, &TooSoonError{w.interval, at}
		}
		pr.sleep(ctx, w, at)
	}
	return nil, waited, ctx.Err()
}

// sleep returns at a time, when w is woken, or when ctx ends.
func (pr *pacer) sleep(ctx context.Context, w *waiter, until time.Time) {
	wake := w.wake
	pr.unlocked(func() {
		select {
		case <-time.After(time.Until(until)):
		case <-wake:
		case <-ctx.Done():
		}
	})
}

func (pr *pacer) unlocked(f func()) {
	pr.mu.Unlock()
	defer pr.mu.Lock()
	f()
}

// A limit is how long a request may wait.
type limit struct{ giveUp, deadline time.Time }

func newLimit(ctx context.Context, maxWait time.Duration) limit {
	deadline, _ := ctx.Deadline()
	return limit{time.Now().Add(maxWait), deadline}
}

// refuses reports whether a turn that has not come, and is due no sooner than at, is too late.
func (l limit) refuses(at, now time.Time) bool {
	return at.After(l.giveUp) || !now.Before(l.giveUp) || !l.deadline.IsZero() && !at.Before(l.deadline)
}
