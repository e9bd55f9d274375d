package group

import (
	"sync/atomic"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
)

// A Group is the rules that one agent obeys. It is safe for concurrent use.
//
// The root package's Group is defined as this type, so an exported field here
// would become public.
type Group struct {
	file       *File
	token      string
	agentLines []AgentLine
	sets       index.Sets
	own        index.Set // the blocks whose index it shares with no other agent
	dialect    dialect.Dialect
	exempt     bool
	exceptions atomic.Pointer[index.Exceptions]
}

var none = Group{file: &Empty}

// OrEmpty returns g, or a group with no rules if g is nil or zero.
func (g *Group) OrEmpty() *Group {
	if g == nil || g.file == nil {
		return &none
	}
	return g
}

// File returns the file that g is part of.
func (g *Group) File() *File { return g.file }

// Token returns the agent's token as first written, or "" if no group applies.
func (g *Group) Token() string { return g.token }

// Exempt reports whether g stands for a crawler that reads none of the file's groups.
func (g *Group) Exempt() bool { return g.exempt }

// Sets returns the index of g's rules.
func (g *Group) Sets() index.Sets { return g.sets }

// AgentLines returns the first line that names the agent in each of its blocks.
func (g *Group) AgentLines() []AgentLine { return g.agentLines }

// Line returns the number of the first User-agent line that names the agent, or 0.
func (g *Group) Line() int32 {
	if len(g.agentLines) == 0 {
		return 0
	}
	return g.agentLines[0].Line
}

// RuleLines yields the number of each of g's Allow and Disallow lines.
func (g *Group) RuleLines(yield func(int32) bool) {
	for _, a := range g.agentLines {
		t := &g.file.Table
		for n := t.Blocks[a.Block].FirstRule; n < t.Blocks[a.Block].End; n++ {
			if t.Kind(n).IsRule() && !yield(n) {
				return
			}
		}
	}
}

// HasDisallow reports whether g has a Disallow that is not empty.
func (g *Group) HasDisallow() bool {
	for n := range g.RuleLines {
		if t := &g.file.Table; t.Kind(n) == lines.Disallow && t.Value(n) != "" {
			return true
		}
	}
	return false
}

// Size returns the bytes of g's rules, as a measure of the work to read them.
func (g *Group) Size() (size int) {
	for _, set := range g.sets {
		size += set.Size()
	}
	return size
}

// AppendRules appends g's rules as text. Many groups are written alike, and
// this is the map key by which an analysis of one serves for the others.
func (g *Group) AppendRules(key []byte) []byte {
	for n := range g.RuleLines {
		key = append(append(append(key, byte(g.file.Table.Kind(n))), g.file.Table.Value(n)...), '\n')
	}
	return key
}

// A block that has several agents and is larger than this is indexed once for
// them all, so that agents and rules cost their sum and not their product.
const sharedBlockSize = 1024

// addBlock merges the block of an agent line into g. If g is nil it starts a group.
func (f *File) addBlock(g *Group, token string, a AgentLine) *Group {
	if g == nil {
		g = f.newGroup(token)
	} else if g.agentLines[len(g.agentLines)-1].Block == a.Block {
		return g
	}
	g.agentLines = append(g.agentLines, a)
	b := f.Table.Blocks[a.Block]
	if b.FirstRule-b.Start > 1 && f.Table.Size(b.Rules()) > sharedBlockSize {
		g.sets = append(g.sets, f.sharedSet(a.Block))
		return g
	}
	if len(g.own.Spans) == 0 {
		g.sets = append(g.sets, &g.own)
	}
	g.own.Spans = append(g.own.Spans, b.Rules())
	return g
}

// newGroup returns a group with room for one block, in one allocation.
func (f *File) newGroup(token string) *Group {
	var all struct {
		Group
		sets       [1]*index.Set
		spans      [1]lines.Span
		agentLines [1]AgentLine
	}
	all.file, all.token, all.Group.agentLines, all.Group.sets = f, token, all.agentLines[:0], all.sets[:0]
	all.dialect, all.own.Table, all.own.Spans = f.Table.Dialect, &f.Table, all.spans[:0]
	return &all.Group
}
