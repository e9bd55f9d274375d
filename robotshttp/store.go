package robotshttp

import (
	"container/list"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A store holds sites within a bound. Reading one takes no lock.
type store struct {
	http, https sync.Map // host to *entry; a string is a quicker key than an origin

	mu      sync.Mutex
	flights map[origin]*flight
	queue   list.List // of *entry, next to be evicted first
	bytes   int
}

type entry struct {
	site  atomic.Pointer[site]
	used  atomic.Bool // since it last went to the back of the queue
	bytes int         // under store.mu
}

func (st *store) entries(o origin) *sync.Map {
	if o.scheme == "https" {
		return &st.https
	}
	return &st.http
}

func (st *store) entry(o origin) *entry {
	if !isHTTP(o.scheme) {
		return nil
	}
	found, _ := st.entries(o).Load(o.host)
	e, _ := found.(*entry)
	return e
}

// fresh returns the site of an origin if it is still good.
func (st *store) fresh(o origin) *site {
	e := st.entry(o)
	if e == nil {
		return nil
	}
	if !e.used.Load() { // so that cores do not fight over it
		e.used.Store(true)
	}
	if s := e.site.Load(); time.Until(s.expires) > 0 {
		return s
	}
	return nil
}

// join returns the flight for an origin. If there is none it starts one, which
// stores the site that refresh makes of the old one.
func (st *store) join(o origin, maxBytes int, refresh func(origin, *site) *site) *flight {
	st.mu.Lock()
	defer st.mu.Unlock()
	if f := st.flights[o]; f != nil {
		return f
	}
	f := &flight{done: make(chan struct{}), site: st.fresh(o)}
	if f.site != nil { // one landed since the caller looked
		close(f.done)
		return f
	}
	var old *site
	if e := st.entry(o); e != nil {
		old = e.site.Load()
	}
	if st.flights == nil {
		st.flights = map[origin]*flight{}
	}
	own := origin{strings.Clone(o.scheme), strings.Clone(o.host)} // not to hold on to a whole URL
	st.flights[own] = f
	go func() {
		f.site = refresh(own, old)
		st.land(f.site, maxBytes)
		close(f.done)
	}()
	return f
}

// land ends a site's flight and stores it.
func (st *store) land(s *site, maxBytes int) {
	size := s.size()
	st.mu.Lock()
	defer st.mu.Unlock()
	delete(st.flights, s.origin)
	e := st.entry(s.origin)
	if e == nil {
		e = new(entry)
		st.queue.PushBack(e)
	}
	e.site.Store(s)
	st.entries(s.origin).Store(s.origin.host, e)
	st.bytes, e.bytes = st.bytes+size-e.bytes, size
	st.evict(maxBytes, e)
}

// evict drops entries other than keep until the store is within its bound. One
// that was used since its last turn goes round again.
func (st *store) evict(maxBytes int, keep *entry) {
	for reprieves := st.queue.Len(); st.bytes > maxBytes && st.queue.Len() > 1; reprieves-- {
		first := st.queue.Front()
		e := first.Value.(*entry)
		if e == keep || reprieves > 0 && e.used.Swap(false) {
			st.queue.MoveToBack(first)
			continue
		}
		o := e.site.Load().origin
		st.queue.Remove(first)
		st.entries(o).Delete(o.host)
		st.bytes -= e.bytes
	}
}
