// Package fix repairs what package lint finds, where that is safe. Its promises
// are listed at the root package's Fix.
//
// Take this file, in which Googlebot may fetch all of /library/:
//
//	User-agent: *
//	Disallow: /library/
//	Allow: /library/docs/
//
//	User-agent: Googlebot
//	Allow: /*.js$
//
// Lint hands over the gap: Googlebot lacks line 2. The planner works out what
// a copy of that line needs beside it, so that it closes only URLs that leak:
//
//	Disallow: /library/       the copy
//	Allow: /library/*.js$     or it would beat Googlebot's shorter Allow
//	Allow: /library/docs/     or it would close what "*" leaves open
//
// The layout finds the place for those lines. The result is then linted, and
// compared with the input in Google's dialect. It is kept only if it has no new
// problem and opens no URL; edits that the caller asked for need only leave search
// engines what they need. One repair can make way for another, so Fix makes such
// passes until one changes nothing.
package fix

import (
	"cmp"
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/lint"
)

// Options narrow or widen what is repaired. The root package's Fixer describes them.
type Options struct {
	Agents []string
	Also   []lint.Check
}

// maxPasses is more than any real file needs. A line with faults in its key,
// its spaces and its path, and then a gap, takes four and one to find no more.
const maxPasses = 8

// maxSteps bounds the work of all passes together, as a search counts it.
const maxSteps = 500_000_000

// Fix returns the repaired file and the findings that are left in it. The file may be data itself.
func Fix(data []byte, o Options) (fixed []byte, left []lint.Finding) {
	return inPasses(maxPasses, data, o)
}

func inPasses(most int, data []byte, o Options) (fixed []byte, left []lint.Finding) {
	original := lint.Lint(data)
	current := original
	for passes, steps := 0, int64(0); passes < most && steps < maxSteps; passes++ {
		p := newPass(current, o)
		next := p.run()
		if next == nil {
			return current.Source.Data, p.left()
		}
		current, steps = next, steps+p.steps
	}
	// A half-way result would be changed again by a second Fix.
	p := newPass(original, o)
	p.obstacle = tooComplex
	return data, p.left()
}

// A pass makes one round of repairs.
type pass struct {
	before *lint.Result
	also   []lint.Check
	agents map[string]bool // the keys of the agents to repair; nil for all

	steps    int64
	obstacle obstacle              // why nothing in the file can be repaired
	repairs  map[*lint.Gap]*repair // what was tried for each gap
}

func newPass(before *lint.Result, o Options) *pass {
	p := &pass{before: before, also: o.Also, repairs: map[*lint.Gap]*repair{}}
	if len(o.Agents) > 0 {
		p.agents = map[string]bool{}
	}
	for _, name := range o.Agents {
		chosen, _ := agent.Expand(name) // a name that stands for no agent selects none
		for _, c := range chosen {
			p.agents[agent.Key(agent.FromHeader(c.Name))] = true
		}
	}
	return p
}

// run returns the file with some repairs made, or nil if none can be.
func (p *pass) run() *lint.Result {
	switch data := p.before.Source.Data; {
	case p.before.NotRobots:
		p.obstacle = notRobots
	case lines.IsUTF16(data):
		p.obstacle = inUTF16
	case len(data) > lines.GoogleMaxBytes:
		p.obstacle = noRoom
	default:
		// Edits that were asked for come first, since they can change which URLs leak.
		if next := p.follow(func(f *lint.Finding) bool { return slices.Contains(p.also, f.Check) }, false); next != nil {
			return next
		}
		if next := p.follow(func(f *lint.Finding) bool { return f.Respells }, true); next != nil {
			return next
		}
		return p.closeGaps()
	}
	return nil
}

// follow applies the edits of the findings that want picks.
func (p *pass) follow(want func(*lint.Finding) bool, strict bool) *lint.Result {
	var changes []change
	for i := range p.before.Findings {
		if f := &p.before.Findings[i]; len(f.Edits) > 0 && want(f) {
			changes = append(changes, &advice{f.Edits})
		}
	}
	return p.try(changes, strict)
}

// try returns the file with as many of the changes as pass a trial, or nil if none does.
func (p *pass) try(changes []change, strict bool) *lint.Result {
	t := trial{before: p.before, strict: strict}
	next := t.best(changes)
	p.steps += int64(t.budget.Steps())
	return next
}

// advice is a change that can be made in one way only.
type advice struct{ way []lint.Edit }

func (a *advice) edits() []lint.Edit { return a.way }
func (a *advice) reject(obstacle)    { a.way = nil }

// closeGaps gives named groups the rules of "*" that they lack.
func (p *pass) closeGaps() *lint.Result {
	var changes []change
	var shared *planner
	alike := map[planKey]*repair{} // groups that need the same long copy get one block together
	for _, f := range p.before.Findings {
		if f.Gap == nil || f.Gap.Unfinished {
			continue
		}
		agents := slices.DeleteFunc(slices.Clone(f.Gap.Agents), func(g *group.Group) bool { return p.agents != nil && !p.agents[agent.Key(g.Token())] })
		if len(agents) == 0 {
			continue
		}
		if shared == nil {
			shared = newPlanner(p.before)
		}
		r := &repair{planner: shared, gap: f.Gap, agents: agents}
		if same := alike[keyOf(f.Gap, true)]; !r.needsLongCopy() {
			changes = append(changes, r)
		} else if same == nil {
			changes, alike[keyOf(f.Gap, true)] = append(changes, r), r
		} else {
			r, same.agents = same, append(same.agents, agents...)
		}
		p.repairs[f.Gap] = r
	}
	next := p.try(changes, true)
	if shared != nil {
		p.steps += int64(shared.search.Steps())
	}
	return next
}

// left returns the findings, with the reason added to each gap.
func (p *pass) left() []lint.Finding {
	findings := p.before.Findings
	for i, f := range findings {
		if f.Gap == nil {
			continue
		}
		why := string(cmp.Or(p.obstacle, notAsked))
		if r := p.repairs[f.Gap]; r != nil {
			why = r.explain()
		} else if f.Gap.Unfinished {
			why = string(unfinished)
		}
		findings[i].Message += "; not fixed, because " + why
	}
	return findings
}
