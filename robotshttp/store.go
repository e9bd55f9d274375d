package robotshttp

import (
	"container/list"
	"slices"
	"sync"
	"sync/atomic"
)

// A store holds entries, and keeps the whole Cache within MaxBytes. Fetches
// and the pacer charge it for what they use, and it evicts sites to make room:
//
//	running paces            up to 5/8 of MaxBytes (pacer.go)
//	fetches of large files   up to 1/4, and those that nobody awaits 1/8 (flight.go)
//	entries                  the rest, and no site more than 1/2
//
// Finding an entry takes no lock.
type store struct {
	sites     originMap[site]
	maxBytes  int
	downloads chan struct{} // a semaphore for fetches of large files

	mu        sync.Mutex
	bytes     int
	idle      list.List // of *site with no fetch under way; the next to be evicted is first
	oversized *site     // the one that is kept although a single entry passes half of maxBytes
	abandoned []*flight // oldest first
}

// A site is what the store has for an origin.
type site struct {
	entries atomic.Pointer[[]*entry] // one for each agent, oldest first
	used    atomic.Bool              // since it last went to the back of the idle list

	// The rest is guarded by store.mu.
	origin  origin
	bytes   int
	flights []*flight
	idle    *list.Element
}

func (st *store) setUp(maxBytes, fileLimit int) {
	st.maxBytes = maxBytes
	st.downloads = make(chan struct{}, max(st.largeShare()/fileLimit, 1))
}

// largeShare returns the memory for fetches of large files. It is also the
// most that one fetch, or the oversized site, is charged.
func (st *store) largeShare() int { return st.maxBytes / 4 }

// find returns an agent's entry, which may have expired, or nil.
func (st *store) find(o origin, n name) *entry {
	s := st.sites.get(o)
	if s == nil {
		return nil
	}
	if !s.used.Load() { // a needless write would make cores contend
		s.used.Store(true)
	}
	// Most callers use one header, and comparing that is quicker than finding its token.
	entries := *s.entries.Load()
	for _, e := range entries {
		if e.name == n {
			return e
		}
	}
	key := n.key()
	for _, e := range entries {
		if e.key == key {
			return e
		}
	}
	return nil
}

// pin returns an origin's site, and keeps it from eviction until put.
// A fetch holds on to the old entry, so evicting that would free nothing.
func (st *store) pin(o origin) *site {
	s := st.sites.get(o)
	if s == nil {
		s = &site{origin: o.clone()}
		s.entries.Store(new([]*entry))
		st.sites.set(s.origin, s)
	} else if s.idle != nil {
		st.idle.Remove(s.idle)
		s.idle = nil
	}
	return s
}

// put stores an entry in its pinned site. If that takes the site past half of maxBytes, its older entries go.
func (st *store) put(s *site, e *entry) {
	entries := slices.DeleteFunc(slices.Clone(*s.entries.Load()), func(old *entry) bool { return old.key == e.key })
	entries = append(entries, e)
	size := 0
	for _, e := range entries {
		size += e.size
	}
	for size > st.maxBytes/2 && len(entries) > 1 {
		size -= entries[0].size
		entries = slices.Delete(entries, 0, 1)
	}
	s.entries.Store(&entries)

	if size > st.maxBytes/2 {
		if other := st.oversized; other != nil && other.idle != nil {
			st.remove(other)
		}
		st.oversized = s
	} else if st.oversized == s {
		st.oversized = nil
	}
	st.bytes, s.bytes = st.bytes+st.cost(size)-s.bytes, st.cost(size)
	st.evict()
	if len(s.flights) == 0 {
		s.idle = st.idle.PushBack(s)
	}
}

// cost returns what a site of some size is charged. Not keeping an oversized one would
// mean a fetch before every request, and charging it in full would evict every other site.
func (st *store) cost(size int) int {
	if size > st.maxBytes/2 {
		return st.largeShare()
	}
	return size
}

// room returns how many more bytes fit with no eviction.
func (st *store) room() int {
	st.mu.Lock()
	defer st.mu.Unlock()
	return st.maxBytes - st.bytes
}

// charge counts memory that is used, or freed, outside the entries.
func (st *store) charge(bytes int) {
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.bytes += bytes; bytes > 0 {
		st.evict()
	}
}

// evict removes idle sites until the Cache is within its bound. It is the
// clock algorithm: a site that was used since its last turn goes round again.
func (st *store) evict() {
	for chances := st.idle.Len(); st.bytes > st.maxBytes && st.idle.Len() > 1; chances-- {
		if s := st.idle.Front().Value.(*site); chances > 0 && s.used.Swap(false) {
			st.idle.MoveToBack(s.idle)
		} else {
			st.remove(s)
		}
	}
}

func (st *store) remove(s *site) {
	st.idle.Remove(s.idle)
	st.sites.delete(s.origin)
	st.bytes -= s.bytes
	if st.oversized == s {
		st.oversized = nil
	}
}
