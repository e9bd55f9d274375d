package fix

import (
	"cmp"

	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lint"
)

// maxCopies is how many lines a group gets without a look for something shorter.
const maxCopies = 5

// A way is a means to close a gap. They are tried in this order.
type way int

const (
	byJoining       way = iota // naming the agents in the "*" group too
	byCopying                  // giving them copies of its rules
	byDisallowsOnly            // the same with no new Allow, which cannot open a URL in any dialect
	noWay
)

// A repair is the change that closes a gap for some of its agents.
type repair struct {
	planner *planner
	gap     *lint.Gap
	agents  group.Class

	way      way
	current  []lint.Edit // for that way, once they are worked out
	rejected obstacle    // why byCopying was rejected, or tooComplex
}

func (r *repair) edits() []lint.Edit {
	for r.current == nil && r.way < noWay {
		if r.current = r.editsFor(r.way); r.planner.search.Incomplete() {
			r.current, r.way, r.rejected = nil, noWay, tooComplex
		} else if r.current == nil {
			r.way++
		}
	}
	return r.current
}

func (r *repair) reject(why obstacle) {
	if r.way == byCopying {
		r.rejected = why
	}
	r.current, r.way = nil, r.way+1
}

// needsLongCopy reports whether r's group disallows nothing, cannot join "*", and
// would get many lines. It leaves r ready to take in more such agents.
func (r *repair) needsLongCopy() bool {
	if r.edits() == nil || r.way != byCopying || r.agents[0].HasDisallow() || len(r.planner.copies(r.gap, true).text) <= maxCopies {
		return false
	}
	r.current = nil
	return true
}

func (r *repair) editsFor(w way) []lint.Edit {
	for _, a := range r.agents[0].AgentLines() { // the layout reads these blocks, which many others may share
		if b := r.planner.src.File.Table.Blocks[a.Block]; !r.planner.search.Spend(costPerPair * int(b.End-b.Start)) {
			return nil
		}
	}
	if w != byJoining {
		if w == byDisallowsOnly && r.rejected == "" {
			return nil
		}
		return r.planner.layout.add(r.agents, r.planner.copies(r.gap, w == byCopying).text)
	}
	copies := r.planner.copies(r.gap, true)
	if len(copies.text) <= maxCopies && len(r.gap.Rules) <= maxCopies {
		return nil
	}
	edits, size := r.planner.join(r.gap, r.agents)
	// Join only if that is shorter, or closes more.
	if size >= len(copies.text) && len(copies.left) <= len(r.gap.Spared)+len(r.gap.Vital) {
		return nil
	}
	return edits
}

// explain says why the gap is still there.
func (r *repair) explain() string {
	left := r.planner.plans[keyOf(r.gap, true)].left
	if r.rejected == tooComplex {
		left = nil // the plan was not finished
	}
	return describe(r.gap.Rules, func(line int32) obstacle { return cmp.Or(left[line], r.rejected, tooComplex) })
}
