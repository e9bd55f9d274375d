package robotshttp

import (
	"container/list"
	"context"
	"sync"
	"time"
)

// A pacer spaces the requests to each origin. It is apart from the store, so
// that evicting a copy changes no pace.
type pacer struct {
	mu     sync.Mutex
	queues map[origin]*list.List // of chan struct{}, each closed when it comes first
	past   ledger
}

// A turn is one wait for an origin.
type turn struct {
	origin   origin
	interval time.Duration
	maxWait  time.Duration
	hold     bool // it is taken for a request that will come later
	maxBytes int  // of the ledger
}

// await blocks until it is t's turn, or says at once that this would take too long.
func (p *pacer) await(ctx context.Context, t turn) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	last, queue := p.past.get(t.origin), p.queues[t.origin]
	if last.held && !t.hold || queue == nil && t.wait(last) <= 0 {
		p.past.note(t)
		return nil
	}
	if queue == nil {
		queue = list.New()
	}
	at := time.Now().Add(max(t.wait(last), 0)).Add(time.Duration(min(float64(queue.Len())*float64(t.interval), 1<<62)))
	if deadline, ok := ctx.Deadline(); ok && !at.Before(deadline) || time.Until(at) > t.maxWait {
		return &TooSoonError{t.interval, at}
	}

	first := make(chan struct{})
	defer p.leave(t.origin, p.enter(t.origin, queue, first))
	if err := block(ctx, &p.mu, first); err != nil {
		return err
	}
	// A held turn may be used meanwhile, so look again after each sleep.
	for wait := t.wait(p.past.get(t.origin)); wait > 0; wait = t.wait(p.past.get(t.origin)) {
		if err := block(ctx, &p.mu, time.After(wait)); err != nil {
			return err
		}
	}
	p.past.note(t)
	return nil
}

// wait returns how long is left of the interval after a visit.
func (t turn) wait(last visit) time.Duration {
	if last.at.IsZero() {
		return 0
	}
	return t.interval - time.Since(last.at)
}

func (p *pacer) enter(o origin, queue *list.List, first chan struct{}) *list.Element {
	if p.queues == nil {
		p.queues = map[origin]*list.List{}
	}
	if p.queues[o] = queue; queue.Len() == 0 {
		close(first)
	}
	return queue.PushBack(first)
}

func (p *pacer) leave(o origin, place *list.Element) {
	queue := p.queues[o]
	wasFirst := queue.Front() == place
	if queue.Remove(place); queue.Len() == 0 {
		delete(p.queues, o)
	} else if wasFirst {
		close(queue.Front().Value.(chan struct{}))
	}
}

// block waits for a channel with mu unlocked.
func block[T any](ctx context.Context, mu *sync.Mutex, ready <-chan T) error {
	mu.Unlock()
	defer mu.Lock()
	select {
	case <-ready:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
