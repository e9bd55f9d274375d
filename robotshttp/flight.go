package robotshttp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	flightBytes = 4 << 10 // a fetch before its response comes

	// A fetch that needs more than this waits for one of the store's few
	// download slots. It is enough for a file of 32 KiB, sent with gzip.
	smallFetch = 96 << 10
)

// A flight is a fetch under way, shared by all who need its entry.
type flight struct {
	key     string // of the agent
	started time.Time
	cancel  context.CancelCauseFunc
	done    chan struct{}
	result  *entry // set before done is closed

	// Only the fetch's own goroutine uses these.
	bytes   int
	hasSlot bool

	// These are guarded by store.mu.
	callers int
	large   bool
}

var errAbandoned = errors.New("no caller was waiting for it, and its memory was needed")

// join returns the flight for a caller's entry, and starts one if there is
// none. The caller must leave it.
func (st *store) join(ctx context.Context, o origin, who caller, fetcher fetcher) *flight {
	key := who.key()
	st.mu.Lock()
	defer st.mu.Unlock()
	old := st.find(o, who.name)
	if old.fresh(who.minDelay) { // a fetch has finished since the caller looked
		f := &flight{started: time.Now(), done: make(chan struct{}), result: old}
		close(f.done)
		return f
	}
	s := st.pin(o)
	for _, f := range s.flights {
		if f.key == key {
			f.callers++
			st.abandoned = without(st.abandoned, f)
			return f
		}
	}
	// The fetch outlives its first caller, but a proxy or a tracer may need that caller's values.
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	f := &flight{key: key, started: time.Now(), cancel: cancel, done: make(chan struct{}), callers: 1}
	s.flights = append(s.flights, f)
	go st.run(ctx, f, s, fetcher, newEntry(s.origin, who.name), old)
	return f
}

// leave lets a flight go on with no callers, so that a crawler whose deadlines
// are shorter than a site's answers still gets the rules. Only so many may.
func (st *store) leave(f *flight) {
	st.mu.Lock()
	defer st.mu.Unlock()
	if f.callers--; f.callers > 0 || f.result != nil {
		return
	}
	st.abandoned = append(st.abandoned, f)
	if len(st.abandoned) > max(st.maxBytes/8/smallFetch, 1) {
		st.abandoned[0].cancel(errAbandoned)
		st.abandoned = slices.Delete(st.abandoned, 0, 1)
	}
}

// run fetches, fills in e, and stores it in place of old.
func (st *store) run(ctx context.Context, f *flight, s *site, fetcher fetcher, e, old *entry) {
	defer func() {
		// No caller could recover from a panic on this goroutine.
		if p := recover(); e.expires.IsZero() {
			e.fail(answer{}, fmt.Errorf("its fetch panicked: %v", p), old)
		}
		st.finish(f, s, e)
	}()
	if old != nil {
		fetcher.have = old.validators
	}
	fetcher.reserve = func(ctx context.Context, bytes int) error { return st.reserve(ctx, f, bytes) }
	st.chargeFlight(f, flightBytes)
	if a, err := fetcher.fetch(ctx, s.origin.robotsTxt()); err != nil {
		e.fail(a, err, cmp.Or(st.find(e.origin, e.name), old)) // Load may have brought a copy meanwhile
	} else {
		e.accept(a, fetcher.parser, old, f.started)
	}
}

// finish stores a flight's entry. Those who waited for it get its error whole.
func (st *store) finish(f *flight, s *site, e *entry) {
	f.cancel(nil)
	stored := e.forStorage()
	st.chargeFlight(f, -f.bytes)
	if f.hasSlot {
		<-st.downloads
	}
	st.mu.Lock()
	defer st.mu.Unlock()
	s.flights, st.abandoned = without(s.flights, f), without(st.abandoned, f)
	st.put(s, stored)
	f.result = e
	close(f.done)
}

// reserve blocks until a flight may use more memory. A slot has room for the
// largest file, so a fetch that has one never waits for another that is half done.
func (st *store) reserve(ctx context.Context, f *flight, bytes int) error {
	for f.bytes+bytes > smallFetch && !f.hasSlot {
		st.markLarge(f)
		select {
		case st.downloads <- struct{}{}:
			f.hasSlot = true
		case <-time.After(time.Second):
			st.cancelAbandonedDownloads(f)
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	st.chargeFlight(f, bytes)
	return nil
}

func (st *store) chargeFlight(f *flight, bytes int) {
	before := min(f.bytes, st.largeShare())
	f.bytes += bytes
	st.charge(min(f.bytes, st.largeShare()) - before)
}

func (st *store) markLarge(f *flight) {
	st.mu.Lock()
	defer st.mu.Unlock()
	f.large = true
}

// cancelAbandonedDownloads frees slots for a flight, if any caller is waiting for it.
func (st *store) cancelAbandonedDownloads(waiting *flight) {
	st.mu.Lock()
	defer st.mu.Unlock()
	for _, f := range st.abandoned {
		if f.large && waiting.callers > 0 {
			f.cancel(errAbandoned)
		}
	}
}

// without removes an item from a list, in place. An empty list keeps no memory.
func without[T comparable](items []T, item T) []T {
	if i := slices.Index(items, item); i >= 0 {
		items = slices.Delete(items, i, i+1)
	}
	if len(items) == 0 {
		return nil
	}
	return items
}
