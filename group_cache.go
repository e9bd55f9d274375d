package robots

import (
	"iter"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
)

// A groupCache builds groups when they are first asked for. A crawler asks for
// one or two names, over and over, so the first few are remembered as given.
// Whoever asks for more gets a directory of every agent in the file.
type groupCache struct {
	recent    atomic.Pointer[request]
	fallback  atomic.Pointer[Group]
	directory atomic.Pointer[directory]
	shared    atomic.Pointer[sync.Map] // block index to *index.Set
}

const (
	maxRecent     = 4
	maxRecentName = 512

	// A block that has several agents and is larger than this is indexed once
	// for them all, so that they cost their sum and not their product.
	sharedBlockSize = 1024
)

// A request is a name that was asked for and its group, or nil if it has none.
type request struct {
	name    string
	group   *Group
	crawler *agent.Crawler
	next    *request
}

type directory struct {
	groups  []*Group // in file order
	byKey   map[string]*Group
	longest int // of the tokens
}

// named returns the group of the crawler that calls itself name, or nil, and
// what is known of that crawler.
func (r *Robots) named(name string) (*Group, *agent.Crawler) {
	first, count := r.groups.recent.Load(), 0
	for q := first; q != nil; q = q.next {
		if q.name == name {
			return q.group, q.crawler
		}
		count++
	}
	token := agent.Caller(name, r.table.Google)
	if count == maxRecent || len(name) > maxRecentName {
		return r.directory().lookup(token), agent.Lookup(token)
	}
	q := &request{strings.Clone(name), r.find(token), agent.Lookup(token), first}
	r.groups.recent.CompareAndSwap(first, q)
	return q.group, q.crawler
}

// fallback returns the "*" group, which may be empty.
func (r *Robots) fallback() *Group {
	if g := r.groups.fallback.Load(); g != nil {
		return g
	}
	r.groups.fallback.CompareAndSwap(nil, r.find(agent.Any).orEmpty())
	return r.groups.fallback.Load()
}

// find builds the group for a token, or returns nil if the file lacks it.
func (r *Robots) find(token string) *Group {
	if d := r.groups.directory.Load(); d != nil || token == "" {
		return d.lookup(token)
	}
	// Another spelling may have built it already.
	if g := r.groups.fallback.Load(); g != nil && g.token == token {
		return g
	}
	for q := r.groups.recent.Load(); q != nil; q = q.next {
		if q.group != nil && agent.Same(q.group.token, token) {
			return q.group
		}
	}
	var g *Group
	for m, value := range r.agentLines() {
		// The first test spares most lines the second.
		if len(value) >= len(token) && value[0]|0x20 == token[0]|0x20 {
			if written := agent.Token(value, r.table.Google); agent.Same(written, token) {
				g = r.addMention(g, written, m)
			}
		}
	}
	return g
}

func (r *Robots) directory() *directory {
	if d := r.groups.directory.Load(); d != nil {
		return d
	}
	d := &directory{byKey: map[string]*Group{}}
	var key []byte
	for m, value := range r.agentLines() {
		if token := agent.Token(value, r.table.Google); token != "" {
			key = agent.AppendKey(key[:0], token)
			old := d.byKey[string(key)]
			if g := r.addMention(old, token, m); old == nil {
				d.groups, d.byKey[string(key)] = append(d.groups, g), g
				d.longest = max(d.longest, len(token))
			}
		}
	}
	r.groups.directory.CompareAndSwap(nil, d)
	return r.groups.directory.Load()
}

func (d *directory) lookup(token string) *Group {
	if d == nil || len(token) > d.longest {
		return nil
	}
	return d.byKey[string(agent.AppendKey(make([]byte, 0, 64), token))]
}

// groupFor returns the group that a token obeys, which may be that of "*" or empty.
func (d *directory) groupFor(token string) *Group {
	if g := d.lookup(token); g != nil {
		return g
	}
	return d.lookup(agent.Any).orEmpty()
}

// agentLines yields each User-agent line with its value.
func (r *Robots) agentLines() iter.Seq2[mention, string] {
	return func(yield func(mention, string) bool) {
		t := &r.table
		for i, b := range t.Blocks {
			for n := b.Start; n < b.FirstRule; n++ {
				if t.Kind(n) == lines.Agent && !yield(mention{n, int32(i)}, t.Value(n)) {
					return
				}
			}
		}
	}
}

// addMention merges the block of m into g. If g is nil it starts a group.
func (r *Robots) addMention(g *Group, token string, m mention) *Group {
	if g == nil {
		g = r.newGroup(token)
	} else if g.mentions[len(g.mentions)-1].block == m.block {
		return g
	}
	g.mentions = append(g.mentions, m)
	b := r.table.Blocks[m.block]
	if b.FirstRule-b.Start > 1 && r.table.Size(b.Rules()) > sharedBlockSize {
		g.sets = append(g.sets, r.sharedSet(m.block))
		return g
	}
	if len(g.own.Spans) == 0 {
		g.sets = append(g.sets, &g.own)
	}
	g.own.Spans = append(g.own.Spans, b.Rules())
	return g
}

// newGroup returns a group with room for one block, in one allocation.
func (r *Robots) newGroup(token string) *Group {
	var all struct {
		Group
		sets     [1]*index.Set
		spans    [1]lines.Span
		mentions [1]mention
	}
	all.file, all.token, all.Group.mentions, all.Group.sets = r, token, all.mentions[:0], all.sets[:0]
	all.google, all.own.Table, all.own.Spans = r.table.Google, &r.table, all.spans[:0]
	return &all.Group
}

func (r *Robots) sharedSet(block int32) *index.Set {
	r.groups.shared.CompareAndSwap(nil, new(sync.Map))
	set := &index.Set{Table: &r.table, Spans: []lines.Span{r.table.Blocks[block].Rules()}}
	shared, _ := r.groups.shared.Load().LoadOrStore(block, set)
	return shared.(*index.Set)
}
