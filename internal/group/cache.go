package group

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
)

// A cache builds groups when they are first asked for. A crawler asks for one
// or two names, over and over, so the first few are remembered as given.
// Whoever asks for more gets an index of every agent in the file.
type cache struct {
	recent   atomic.Pointer[request]
	fallback atomic.Pointer[Group]
	exempt   atomic.Pointer[Group]
	agents   atomic.Pointer[agentIndex]
	shared   atomic.Pointer[sync.Map] // block index to *index.Set
}

const (
	maxRecent     = 4
	maxRecentName = 512
)

// A request is a name that was asked for and its group, or nil if it has none.
type request struct {
	name     string
	isHeader bool
	group    *Group
	crawler  *agent.Crawler
	next     *request
}

type agentIndex struct {
	groups  []*Group // in file order
	byKey   map[string]*Group
	longest int // of the tokens
}

// named returns the group of the crawler that calls itself name, or nil, and
// what is known of that crawler. Unless name may be a header, it is compared whole.
func (f *File) named(name string, isHeader bool) (*Group, *agent.Crawler) {
	first, count := f.cache.recent.Load(), 0
	for q := first; q != nil; q = q.next {
		if q.name == name && q.isHeader == isHeader {
			return q.group, q.crawler
		}
		count++
	}
	token := name
	if isHeader {
		token = agent.FromHeader(name)
	}
	if count == maxRecent || len(name) > maxRecentName {
		return f.Lookup(token), agent.Lookup(token)
	}
	q := &request{strings.Clone(name), isHeader, f.find(token), agent.Lookup(token), first}
	f.cache.recent.CompareAndSwap(first, q)
	return q.group, q.crawler
}

// Fallback returns the "*" group, which may be empty.
func (f *File) Fallback() *Group {
	if g := f.cache.fallback.Load(); g != nil {
		return g
	}
	g := f.find(agent.Any)
	if g == nil {
		g = &Group{file: f}
	}
	f.cache.fallback.CompareAndSwap(nil, g)
	return f.cache.fallback.Load()
}

// exempt returns the group of a crawler that reads none of the file's.
func (f *File) exempt() *Group {
	if f.cache.exempt.Load() == nil {
		f.cache.exempt.CompareAndSwap(nil, &Group{file: f, exempt: true})
	}
	return f.cache.exempt.Load()
}

// find builds the group for a token, or returns nil if the file lacks it.
func (f *File) find(token string) *Group {
	if all := f.cache.agents.Load(); all != nil || token == "" {
		return all.lookup(token)
	}
	// Another spelling may have built it already.
	if g := f.cache.fallback.Load(); g != nil && g.token == token {
		return g
	}
	for q := f.cache.recent.Load(); q != nil; q = q.next {
		if q.group != nil && agent.Same(q.group.token, token) {
			return q.group
		}
	}
	var g *Group
	for a := range f.agentLines {
		// Compare the first byte before extracting the token: most lines name another crawler.
		if head := f.Table.Head(a.Line); len(head) >= len(token) && head[0]|0x20 == token[0]|0x20 {
			if written := agent.FromLine(f.Table.Value(a.Line), f.Table.Dialect); agent.Same(written, token) {
				g = f.addBlock(g, written, a)
			}
		}
	}
	return g
}

// Groups returns the group of each agent that the file names, "*" among them, in file order.
func (f *File) Groups() []*Group { return f.agentIndex().groups }

// Lookup returns the one of [File.Groups] that has a token, or nil.
func (f *File) Lookup(token string) *Group { return f.agentIndex().lookup(token) }

func (f *File) agentIndex() *agentIndex {
	if all := f.cache.agents.Load(); all != nil {
		return all
	}
	all := &agentIndex{byKey: map[string]*Group{}}
	var key []byte
	for a := range f.agentLines {
		if token := agent.FromLine(f.Table.Value(a.Line), f.Table.Dialect); token != "" {
			key = agent.AppendKey(key[:0], token)
			old := all.byKey[string(key)]
			if g := f.addBlock(old, token, a); old == nil {
				all.groups, all.byKey[string(key)] = append(all.groups, g), g
				all.longest = max(all.longest, len(token))
			}
		}
	}
	f.cache.agents.CompareAndSwap(nil, all)
	return f.cache.agents.Load()
}

func (all *agentIndex) lookup(token string) *Group {
	if all == nil || len(token) > all.longest {
		return nil
	}
	return all.byKey[string(agent.AppendKey(make([]byte, 0, 64), token))]
}

func (f *File) sharedSet(block int32) *index.Set {
	f.cache.shared.CompareAndSwap(nil, new(sync.Map))
	set := &index.Set{Table: &f.Table, Spans: []lines.Span{f.Table.Blocks[block].Rules()}}
	shared, _ := f.cache.shared.Load().LoadOrStore(block, set)
	return shared.(*index.Set)
}
