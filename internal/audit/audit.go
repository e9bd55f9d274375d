// Package audit reads access logs against a robots.txt, and counts for each
// crawler the fetches that the file was meant to prevent.
//
// A log is read once, a block of lines at a time. Any client can put what it likes in a
// URL or a User-Agent header, so everything that is kept about those has a limit.
package audit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/lint"
	"github.com/robots/robots/internal/printable"
)

const (
	maxDays  = 4000 // different dates in the logs
	maxHosts = 10   // that are listed
)

// Options say which lines count, and where real crawlers come from.
type Options struct {
	Host   Host
	Since  Since
	Ranges Ranges
}

// An Audit adds up logs.
type Audit struct {
	options  Options
	findings []lint.Finding
	roster   *roster
	totals   Totals
	days     map[Day]bool
	lastDay  Day  // of the line before, which spares most lines a look-up in days
	hasHost  bool // some line has the Host of the options
}

// New returns an Audit that has read nothing yet. The findings are Lint's for the file.
func New(file *robots.Robots, findings []lint.Finding, options Options) *Audit {
	return &Audit{options: options, findings: findings, roster: newRoster(file, options.Ranges), days: map[Day]bool{}}
}

// add counts a readable line.
func (a *Audit) add(r *request) error {
	if !a.options.Host.admits(r.host) {
		a.totals.Skipped++
		a.noteHost(r.host)
		return nil
	}
	a.hasHost = true
	if !a.options.Since.admits(r.time) {
		a.totals.Skipped++
		return nil
	}
	day := r.time.day()
	if day != a.lastDay || len(a.days) == 0 {
		if a.lastDay, a.days[day] = day, true; len(a.days) > maxDays {
			return fmt.Errorf("the logs have more than %d different dates; choose the later ones with -since", maxDays)
		}
	}
	if c := a.roster.find(r.userAgent); c != nil && r.isFetch() {
		c.add(r, day)
		a.noteHost(r.host)
	}
	return nil
}

func (a *Audit) noteHost(logged []byte) {
	if len(logged) == 0 || len(a.totals.Hosts) == maxHosts {
		return
	}
	if host := strings.ToLower(printable.Short(string(hostname(logged)))); !slices.Contains(a.totals.Hosts, host) {
		a.totals.Hosts = append(a.totals.Hosts, host)
	}
}

// Result returns what the logs have shown. It is an error if no line was
// counted, since that would look like a clean bill of health.
func (a *Audit) Result() (*Result, error) {
	switch {
	case a.totals.Lines == 0:
		return nil, errors.New("the log is empty")
	case !a.hasHost && len(a.totals.Hosts) == 0:
		return nil, errors.New("the log does not record hosts; leave out -host")
	case !a.hasHost:
		return nil, fmt.Errorf("no line is for the host %s; the log has %s", a.options.Host, strings.Join(a.totals.Hosts, ", "))
	case len(a.days) == 0:
		return nil, errors.New("every line is older than -since")
	}
	result := &Result{Totals: a.totals, Days: slices.Sorted(maps.Keys(a.days)), Crawlers: a.roster.results(a.findings)}
	if result.Hosts = slices.Sorted(slices.Values(result.Hosts)); a.options.Host != "" {
		result.Hosts = []string{string(a.options.Host)}
	}
	return result, nil
}
