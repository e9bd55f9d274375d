package robotshttp

import (
	"hash/maphash"
	"maps"
	"time"
)

// A ledger remembers, in bounded memory, when each origin was last visited.
type ledger struct {
	visits  map[uint64]visit // by a hash of the origin
	sweepAt int

	// Visits that there is no room for share these. That can make a crawler
	// wait once for nothing, but never hurry.
	overflow *[1 << 12]time.Time
}

type visit struct {
	at       time.Time
	interval time.Duration // after which it can be forgotten
	held     bool          // its request is still to come
}

const (
	visitBytes = 96 // with its share of the map
	minVisits  = 1024
)

var seed = maphash.MakeSeed()

func (l *ledger) get(o origin) visit {
	key := maphash.Comparable(seed, o)
	v, ok := l.visits[key]
	if !ok && l.overflow != nil {
		v.at = l.overflow[key%uint64(len(l.overflow))]
	}
	return v
}

// note records that a turn has come.
func (l *ledger) note(t turn) {
	if l.visits == nil {
		l.visits = map[uint64]visit{}
	}
	if len(l.visits) > max(l.sweepAt, minVisits) {
		l.sweep(max(t.maxBytes/visitBytes, minVisits))
	}
	l.visits[maphash.Comparable(seed, t.origin)] = visit{time.Now(), t.interval, t.hold}
}

// sweep forgets the visits that no longer matter, and makes room if it must.
func (l *ledger) sweep(most int) {
	now := time.Now()
	maps.DeleteFunc(l.visits, func(_ uint64, v visit) bool { return now.Sub(v.at) >= v.interval })
	for key, v := range l.visits {
		if len(l.visits) <= most*7/8 {
			break
		}
		if l.overflow == nil {
			l.overflow = new([1 << 12]time.Time)
		}
		if shared := &l.overflow[key%uint64(len(l.overflow))]; v.at.After(*shared) {
			*shared = v.at
		}
		delete(l.visits, key)
	}
	l.sweepAt = min(2*len(l.visits), most)
}
