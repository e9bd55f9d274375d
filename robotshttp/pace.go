package robotshttp

import (
	"net/http"
	"slices"
	"sync/atomic"
	"time"
)

// A pace decides whose turn it is at one origin. It never blocks; await.go does
// the waiting. With an interval of 10 s:
//
//	 0 s  A is sent. B and C queue.
//	 2 s  A's response comes, so B is due at 12 s.
//	12 s  B is sent, and at once redirected within the origin.
//	12 s  B's redirect is sent ahead of C, and owes an interval.
//	13 s  Its response comes, so C is due at 13 + 10 + 10 = 33 s.
//
// All but refusals is guarded by pacer.mu.
type pace struct {
	queue  []*waiter
	active int           // requests that are waiting for their response
	last   time.Time     // when the latest of them ended, or Wait took a turn
	owed   time.Duration // by redirects since the last turn

	// Wait has taken a turn for this agent, after this interval, and no request has followed.
	heldKey      string
	heldInterval time.Duration

	// After a pause, requests go one at a time until one is not refused.
	refusals    atomic.Int32 // in a row
	pausedUntil time.Time

	origin    origin
	remember  time.Duration // how long after last any agent may still have to wait
	forgetAt  time.Time     // when pacer.forget looks at it
	heapIndex int           // in pacer.idle, or -1 while it is in use
	bytes     int
}

// A spacing is what the rules ask of one request.
type spacing struct {
	interval     time.Duration
	remember     time.Duration // how long its visit matters to later ones; zero if its agent has no pace
	unpacedUntil time.Time     // as in delays
}

// A waiter is a request in an origin's queue.
//
// A caller that is refused is told when to retry. If it does, and is refused
// again, others are taking every turn before it can. Its waiter then keeps its
// place while the caller is away, for the agent's next request to take over.
type waiter struct {
	key string // of the agent
	spacing
	redirect bool          // as in visit
	held     bool          // it came for the turn that Wait took
	wake     chan struct{} // nil once the caller is away

	retryAt    time.Time
	keepsPlace bool
}

// retryGrace is how late a caller may retry and still find its place. The
// retry may first have to wait for a refresh of the rules.
const retryGrace = time.Second + maxRefreshWait

func (w *waiter) away() bool { return w.wake == nil }

func (w *waiter) lapsesAt() time.Time { return w.retryAt.Add(retryGrace) }

// join puts a waiter in the queue.
func (p *pace) join(w *waiter, v visit, now time.Time) {
	p.queue = slices.DeleteFunc(p.queue, func(w *waiter) bool { return w.away() && !now.Before(w.lapsesAt()) })
	w.redirect, w.held = v.redirect, !v.hold && p.holdsTurnFor(w)
	switch i := p.awayIndex(w.key); {
	case p.goesAtOnce(w):
		p.queue = slices.Insert(p.queue, 0, w)
	case i >= 0 && p.queue[i].keepsPlace && !now.Before(p.queue[i].retryAt):
		p.queue[i], w.keepsPlace = w, true
	default:
		p.queue = append(p.queue, w)
	}
}

func (p *pace) holdsTurnFor(w *waiter) bool {
	return p.heldInterval > 0 && p.heldKey == w.key && w.interval <= p.heldInterval
}

// goesAtOnce reports whether w skips the queue and the interval. A held turn
// is lost if another request goes while w waits for a pause or a response.
func (p *pace) goesAtOnce(w *waiter) bool { return w.redirect || w.held && p.holdsTurnFor(w) }

func (p *pace) awayIndex(key string) int {
	return slices.IndexFunc(p.queue, func(w *waiter) bool { return w.away() && w.key == key })
}

// due returns the earliest time at which w can go, if every response comes at
// once, and the first waiter that is ahead of it, if any.
func (p *pace) due(w *waiter, now time.Time) (at time.Time, ahead *waiter) {
	last := p.last
	if p.active > 0 {
		last = now
	}
	at, last = later(now, p.pausedUntil), last.Add(p.owed)
	for _, next := range p.queue {
		if next.away() && (!next.keepsPlace || !now.Before(next.lapsesAt())) {
			continue
		}
		if next.interval > 0 && !p.goesAtOnce(next) {
			at = later(at, later(last, next.unpacedUntil).Add(next.interval))
		}
		if next == w {
			break
		}
		at = later(at, next.retryAt)
		if last = at; ahead == nil {
			ahead = next
		}
	}
	return at, ahead
}

// busyFor reports whether w must wait for a response.
func (p *pace) busyFor(w *waiter) bool { return p.active > 0 && (w.interval > 0 || p.hasPause()) }

// start gives w its turn.
func (p *pace) start(w *waiter, v visit, waited bool, now time.Time) {
	if i := p.awayIndex(w.key); i >= 0 && !waited && !p.queue[i].keepsPlace {
		p.queue = slices.Delete(p.queue, i, i+1) // the agent's retry has got through
	}
	p.queue, p.remember = without(p.queue, w), max(p.remember, w.remember)
	if w.redirect {
		p.owed += w.interval
	} else if w.interval > 0 {
		p.owed = 0
	}
	p.heldKey, p.heldInterval = "", 0
	if v.hold {
		p.heldKey, p.heldInterval, p.last = w.key, w.interval, now
	} else {
		p.active++
	}
}

// refuse notes that w's caller was told to retry at a time. Each agent has at most one waiter that is away.
func (p *pace) refuse(w *waiter, retryAt, now time.Time) {
	if i := p.awayIndex(w.key); i >= 0 {
		earlier := p.queue[i]
		if !w.keepsPlace && (earlier.keepsPlace || now.Before(earlier.retryAt)) {
			return // that caller comes first
		}
		w.keepsPlace = w.keepsPlace || now.Before(earlier.lapsesAt())
		p.queue = slices.Delete(p.queue, i, i+1)
	}
	w.wake, w.retryAt, w.redirect, w.held = nil, retryAt, false, false
	w.keepsPlace = w.keepsPlace && retryAt.Sub(now) <= maxLifetime
}

// pause stops requests for as long as a response asks, or else for longer each time.
func (p *pace) pause(h http.Header, now time.Time) {
	if !now.Before(p.pausedUntil) { // the refusals of one burst of requests count as one
		p.refusals.Add(1)
	}
	wait, ok := retryAfter(h)
	if !ok {
		wait = backOff(int(p.refusals.Load()))
	}
	p.pausedUntil = later(p.pausedUntil, now.Add(wait))
}

func (p *pace) hasPause() bool { return p.refusals.Load() > 0 }

// wakeFirst has the first waiter that is present look again at its turn.
func (p *pace) wakeFirst() (found bool) {
	i := slices.IndexFunc(p.queue, func(w *waiter) bool { return !w.away() })
	if i >= 0 {
		select {
		case p.queue[i].wake <- struct{}{}:
		default:
		}
	}
	return i >= 0
}

// end returns when an idle pace stops mattering.
func (p *pace) end() time.Time {
	end := p.last.Add(p.owed).Add(p.remember)
	if p.hasPause() {
		end = later(end, p.pausedUntil.Add(time.Minute)) // long enough to see whether it is refused again
	}
	for _, w := range p.queue {
		if w.keepsPlace {
			end = later(end, w.lapsesAt())
		}
	}
	return end
}

// size returns the bytes of p on the high side, with its place in the pacer.
func (p *pace) size() int {
	const fixed, perWaiter = 384, 128
	return fixed + len(p.origin.host)*9/8 + cap(p.queue)*perWaiter
}
