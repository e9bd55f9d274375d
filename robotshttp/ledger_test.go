package robotshttp

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func TestLedgerIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const most = 2000
		var l ledger
		for i := range 10 * most {
			l.note(turn{origin: origin{"https", strconv.Itoa(i)}, interval: time.Hour, maxBytes: most * visitBytes})
		}
		if len(l.visits) > most+1 {
			t.Errorf("%d visits are kept; want about %d", len(l.visits), most)
		}
		for i := range 10 * most {
			if l.get(origin{"https", strconv.Itoa(i)}).at.IsZero() {
				t.Fatalf("visit %d is forgotten within its interval", i)
			}
		}
	})
}
