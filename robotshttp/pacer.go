package robotshttp

import (
	"container/heap"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// A pacer holds the pace of each origin. It is apart from the store, so
// that evicting a copy changes no pace. When there is no room for another
// pace, new origins wait until one ends.
type pacer struct {
	paces    originMap[pace]
	pauses   atomic.Int32 // how many of them have one
	overfull atomic.Bool  // there is no room for another pause
	room     int          // bytes for paces that are running
	spare    int          // below this, those that have ended are kept too
	charge   func(bytes int)

	mu    sync.Mutex
	bytes int
	idle  paceHeap
}

func (pr *pacer) setUp(maxBytes int, charge func(int)) {
	const minRoom = 800 << 10 // about 2,000 origins
	pr.room, pr.spare, pr.charge = max(maxBytes/2, minRoom), maxBytes/8, charge
}

// mayHold reports whether a request that has no pace might still have to wait.
func (pr *pacer) mayHold(o origin) bool {
	if pr.pauses.Load() == 0 {
		return false
	}
	p := pr.paces.get(o)
	return p != nil && p.hasPause() || p == nil && pr.overfull.Load()
}

// pausedUntil returns the end of an origin's latest pause, or the zero time.
func (pr *pacer) pausedUntil(o origin) time.Time {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	if p := pr.paces.get(o); p != nil {
		return p.pausedUntil
	}
	return time.Time{}
}

// A turn is a request under way.
type turn struct {
	origin   origin
	taken    bool  // false if it had no need to queue
	refusals int32 // of its pace, when it was sent
}

// asksForPause reports whether a response, which may be nil, pauses its origin.
func asksForPause(resp *http.Response) bool {
	return resp != nil && (resp.StatusCode == http.StatusTooManyRequests ||
		resp.StatusCode == http.StatusServiceUnavailable && resp.Header.Get("Retry-After") != "")
}

// finish ends a turn. The response is nil if the request failed.
func (pr *pacer) finish(t turn, resp *http.Response) {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	now := time.Now()
	pr.forget(now)
	p := pr.paceOf(t.origin)
	if t.taken {
		p.active, p.last = p.active-1, now
	}
	if asksForPause(resp) {
		pr.startPause(p, resp.Header, now)
	} else if resp != nil && t.refusals == p.refusals.Load() { // it was sent after the pause
		pr.endPause(p)
	}
	pr.settle(p)
}

// pauseAfterFetch pauses an origin that refused a fetch of robots.txt.
func (pr *pacer) pauseAfterFetch(o origin, h http.Header) {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	now := time.Now()
	pr.forget(now)
	switch p := pr.paces.get(o); {
	case p == nil && (pr.bytes >= pr.room/2 || o == origin{}):
		// Fetches do not wait for room, so they must leave some for requests.
	case p != nil && p.hasPause() && !now.Before(p.pausedUntil):
		// A page goes between two pauses, or a file that is always refused would keep every page out.
	default:
		p = pr.paceOf(o)
		pr.startPause(p, h, now)
		pr.settle(p)
	}
}

func (pr *pacer) startPause(p *pace, h http.Header, now time.Time) {
	if !p.hasPause() {
		pr.pauses.Add(1)
	}
	p.pause(h, now)
}

func (pr *pacer) endPause(p *pace) {
	if p.refusals.Swap(0) > 0 {
		pr.pauses.Add(-1)
	}
}

// paceOf returns an origin's pace, which may be new. The caller must settle it.
func (pr *pacer) paceOf(o origin) *pace {
	p := pr.paces.get(o)
	if p == nil {
		p = &pace{origin: o.clone(), heapIndex: -1}
		pr.paces.set(p.origin, p)
	}
	return p
}

// settle follows each change to a pace. It wakes whoever is next, and if
// nobody is, it notes when the pace can be forgotten.
func (pr *pacer) settle(p *pace) {
	if p.heapIndex >= 0 {
		heap.Remove(&pr.idle, p.heapIndex)
	}
	if !p.wakeFirst() && p.active == 0 {
		pr.schedule(p, maxLifetime)
	}
	pr.resize(p, p.size())
}

// schedule has forget look at an idle pace when it ends, or within some time.
func (pr *pacer) schedule(p *pace, within time.Duration) {
	now := time.Now()
	p.forgetAt = now.Add(min(p.end().Sub(now), within))
	heap.Push(&pr.idle, p)
}

// forget drops paces that have ended, but for the latest, in case a site raises
// its delay. While half the room is used it also drops those that have been idle
// for a day, or sites that ask for years between requests could fill it for good.
func (pr *pacer) forget(now time.Time) {
	for pr.bytes > pr.spare && len(pr.idle) > 0 && !pr.idle[0].forgetAt.After(now) {
		p := heap.Pop(&pr.idle).(*pace)
		if p.end().After(now) && pr.bytes < pr.room/2 {
			pr.schedule(p, time.Hour)
			continue
		}
		pr.endPause(p)
		pr.paces.delete(p.origin)
		pr.resize(p, 0)
	}
}

func (pr *pacer) resize(p *pace, bytes int) {
	if change := bytes - p.bytes; change != 0 {
		pr.bytes, p.bytes = pr.bytes+change, bytes
		pr.overfull.Store(pr.bytes >= pr.room+pr.room/4)
		pr.charge(change)
	}
}

// A paceHeap holds the paces that are not in use, the next to end first.
type paceHeap []*pace

func (h paceHeap) Len() int           { return len(h) }
func (h paceHeap) Less(i, j int) bool { return h[i].forgetAt.Before(h[j].forgetAt) }

func (h paceHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].heapIndex, h[j].heapIndex = i, j
}

func (h *paceHeap) Push(p any) {
	p.(*pace).heapIndex = len(*h)
	*h = append(*h, p.(*pace))
}

func (h *paceHeap) Pop() any {
	last := len(*h) - 1
	p := (*h)[last]
	(*h)[last], p.heapIndex = nil, -1
	*h = (*h)[:last]
	return p
}
