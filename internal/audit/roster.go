package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/lint"
)

const (
	maxUnknown     = 500     // crawlers that get a tally of their own, beyond the known and the named
	maxTokenBytes  = 64      // of such a crawler
	maxHeaderCache = 4 << 20 // bytes
)

// A roster finds the tally for a User-Agent header.
type roster struct {
	file    *robots.Robots
	ranges  Ranges
	named   map[string]bool   // the agents that the file names, by agent.Key
	tallies map[string]*tally // by agent.Key
	unknown int               // how many of those are neither known nor named

	// A log repeats a few thousand headers, and reading one costs far more than the rest of its line.
	cache      map[string]*tally
	cacheBytes int
}

func newRoster(file *robots.Robots, ranges Ranges) *roster {
	r := &roster{file: file, ranges: ranges, named: map[string]bool{}, tallies: map[string]*tally{}, cache: map[string]*tally{}}
	for _, token := range file.Agents() {
		r.named[agent.Key(token)] = true
	}
	return r
}

// find returns the tally of the crawler that sent a header, or nil if it is a browser's.
func (r *roster) find(header []byte) *tally {
	t, ok := r.cache[string(header)]
	if !ok {
		const entryOverhead = 48
		if r.cacheBytes += len(header) + entryOverhead; r.cacheBytes > maxHeaderCache {
			clear(r.cache)
			r.cacheBytes = len(header)
		}
		text := string(header)
		t = r.identify(text)
		r.cache[text] = t
	}
	return t
}

func (r *roster) identify(header string) *tally {
	token, isCrawler := agent.Identify(header)
	key := agent.Key(token)
	named := r.named[key] || r.ranges[key] != nil
	if !isCrawler && !named {
		return nil
	}
	if r.tallies[key] == nil && !named && agent.Lookup(token).Token == "" {
		if r.unknown < maxUnknown && len(token) <= maxTokenBytes {
			r.unknown++
		} else {
			token, key = Others, Others // they all obey "*", so one tally can judge them
		}
	}
	if r.tallies[key] == nil {
		r.tallies[key] = newTally(r.file, strings.Clone(token), r.ranges.of(token))
	}
	return r.tallies[key]
}

// results returns the crawlers that made a request, worst first.
func (r *roster) results(findings []lint.Finding) []Crawler {
	all := []Crawler{}
	for _, t := range r.tallies {
		if len(t.days) > 0 {
			all = append(all, t.result(findings))
		}
	}
	slices.SortFunc(all, func(a, b Crawler) int {
		return cmp.Or(cmp.Compare(b.Faults(), a.Faults()), cmp.Compare(b.Unwanted(), a.Unwanted()), cmp.Compare(b.Forged, a.Forged),
			cmp.Compare(b.Fetches, a.Fetches), cmp.Compare(a.Agent, b.Agent))
	})
	return all
}
