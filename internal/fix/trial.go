package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/diff"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/lint"
	"github.com/robots/robots/internal/search"
)

// A change is something to be made right, in the best of perhaps several ways.
type change interface {
	// edits returns the best way that has not been rejected, or nil if there is none.
	edits() []lint.Edit
	reject(why obstacle)
}

// A trial tries out changes to a file.
type trial struct {
	before *lint.Result
	strict bool // a change may open no URL and bring no new Warning
	budget search.Search
}

// best returns the file with as many of the changes as pass, or nil if none
// does. When the budget runs out, the rest are left untried.
func (t *trial) best(changes []change) (result *lint.Result) {
	// Nearly always, they all pass together.
	var all []lint.Edit
	for _, c := range changes {
		all = append(all, c.edits()...)
	}
	if len(all) == 0 {
		return nil
	}
	if result, why := t.try(all); why == "" {
		return result
	}
	var kept []lint.Edit
	for _, c := range changes {
		for edits := c.edits(); len(edits) > 0; edits = c.edits() {
			if t.budget.Spent() {
				return result
			}
			next, why := t.try(slices.Concat(kept, edits))
			if why == "" {
				kept, result = append(kept, edits...), next
				break
			}
			c.reject(why)
		}
	}
	return result
}

// try returns the file with some edits, or what speaks against them.
func (t *trial) try(edits []lint.Edit) (*lint.Result, obstacle) {
	const stepsPerByte = 64 // for the checks that count no steps
	before := t.before.Source
	slices.SortStableFunc(edits, compareEdits)
	size := len(before.Data)
	for i, e := range edits {
		if size += len(e.Text) - (e.End - e.Start); i > 0 && e.Start < edits[i-1].End {
			t.budget.Spend(stepsPerByte * len(edits))
			return nil, newProblem // two findings on one line; the next pass has the other afresh
		}
	}
	if t.budget.Spend(stepsPerByte * len(edits)); size > lines.GoogleMaxBytes {
		return nil, noRoom
	}
	after := lint.Lint(lint.Apply(before.Data, edits))
	var s search.Search
	defer func() { t.budget.Spend(after.Steps); t.budget.Spend(s.Steps() + stepsPerByte*size) }()
	switch {
	case after.NotRobots || before.Harm(after.Source, &s) != "":
		return nil, newProblem
	case t.strict && diff.Opens(&s, before.Google(), after.Source.Google()):
		return nil, opensInGoogle
	case s.Incomplete():
		return nil, tooComplex
	}
	return after, t.newProblem(after)
}

// compareEdits orders edits by their place. Where lines are added to the end
// of a group and a new group starts at the same place, the new group comes second.
func compareEdits(a, b lint.Edit) int {
	startsGroup := func(e lint.Edit) int {
		return min(strings.Count(e.Text, "\nUser-agent:")+strings.Count("\r"+e.Text, "\rUser-agent:"), 1)
	}
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End), cmp.Compare(startsGroup(a), startsGroup(b)))
}

// A problem is a finding less its wording and its line, which edits change.
type problem struct {
	check lint.Check
	agent string
}

// newProblem returns the obstacle for a result that has a problem which the input lacks, or "".
func (t *trial) newProblem(after *lint.Result) obstacle {
	if t.strict && countTailored(after) > countTailored(t.before) {
		return hidesGap
	}
	had := t.problems(t.before)
	for p, count := range t.problems(after) {
		if count > had[p] {
			if p.check == lint.AnalysisLimit {
				return tooComplex
			}
			return newProblem
		}
	}
	return ""
}

func countTailored(r *lint.Result) (agents int) {
	for _, f := range r.Findings {
		if f.Tailored {
			agents += len(f.Agents)
		}
	}
	return agents
}

func (t *trial) problems(r *lint.Result) map[problem]int {
	counts := map[problem]int{}
	for _, f := range r.Findings {
		if f.Check == lint.BlockedAssets || f.Check == lint.BlockedSitemap || f.Check == lint.BlockedSearch || t.strict && f.Severity >= lint.Warning {
			if len(f.Agents) == 0 {
				counts[problem{check: f.Check}]++
			}
			for _, name := range f.Agents {
				counts[problem{f.Check, agent.Key(name)}]++
			}
		}
	}
	return counts
}
