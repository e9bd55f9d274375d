package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"sync/atomic"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/report"
)

// A lintJob is one source of a lint.
type lintJob struct {
	arg  string
	done chan struct{} // is closed once the rest is set

	source
	findings []robots.Finding
	err      error
}

// lintJobs returns a job for each argument and then for each listed site.
func (a *app) lintJobs(args []string, sites *lists) iter.Seq[*lintJob] {
	const mostRemembered = 1 << 16
	return func(yield func(*lintJob) bool) {
		for _, arg := range args {
			if !yield(&lintJob{arg: arg}) {
				return
			}
		}
		seen := map[string]bool{} // a list of pages names each site many times
		for e, err := range a.entries(sites) {
			j := &lintJob{arg: e.List, err: err}
			if err == nil {
				j.arg, j.err = siteFile(e.Text)
				if seen[j.arg] {
					continue
				}
				if len(seen) == mostRemembered {
					clear(seen)
				}
				seen[j.arg] = true
			}
			if !yield(j) {
				return
			}
		}
	}
}

// siteFile returns the address of the file for a host or an address.
func siteFile(site string) (string, error) {
	if !isAddress(site) {
		site = "https://" + site
	}
	file, _, err := locate(site)
	return cmp.Or(file, site), err
}

// lintAll does some jobs at once and yields them in order, with progress while it waits.
func (a *app) lintAll(jobs iter.Seq[*lintJob], workers int, progress *report.Progress) iter.Seq[*lintJob] {
	return func(yield func(*lintJob) bool) {
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		defer progress.Clear()
		inOrder, finished := a.startJobs(ctx, jobs, workers)
		tick := time.Tick(250 * time.Millisecond)
		for j := range inOrder {
			for waiting := true; waiting; {
				select {
				case <-j.done:
					waiting = false
				case <-tick:
					progress.Set(fmt.Sprintf("%d done; waiting for %.50s", finished.Load(), j.arg))
				}
			}
			if j.err != nil || j.note != "" {
				progress.Clear()
			}
			if !yield(j) {
				return
			}
			if progress != nil && a.out.Terminal && a.out.Buffered() > 0 {
				progress.Clear()
				_ = a.out.Flush() // its error stays for the caller to find
			}
		}
	}
}

// startJobs sets the workers going until ctx ends. They get only so far ahead
// of the reader of the channel, which bounds the memory of results that wait.
func (a *app) startJobs(ctx context.Context, jobs iter.Seq[*lintJob], workers int) (<-chan *lintJob, *atomic.Int64) {
	todo, inOrder, finished := make(chan *lintJob, 16*workers), make(chan *lintJob, 16*workers), new(atomic.Int64)
	for range workers {
		go func() {
			for j := range todo {
				if j.err == nil && ctx.Err() == nil {
					j.source, j.err = a.read(j.arg)
					j.findings = robots.Lint(j.data)
				}
				finished.Add(1)
				close(j.done)
			}
		}()
	}
	go func() {
		defer close(todo)
		defer close(inOrder)
		for j := range jobs {
			j.done = make(chan struct{})
			select {
			case inOrder <- j:
				todo <- j
			case <-ctx.Done():
				return
			}
		}
	}()
	return inOrder, finished
}
