package lint

import (
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
)

// A repair is some agents with a missing-disallow warning.
type repair struct {
	agents group.Class
	leaks  *leakSet
	// setbacks counts the plans that opened a URL in Google's dialect. After
	// one, no Allow is copied; after two, nothing is.
	setbacks int
}

// copyRules returns the file with rules of "*" copied into the groups that
// lack them, or nil if none can be.
func (f *fixer) copyRules() []byte {
	f.search.Reset()
	finder := newLeakFinder(f.linter)
	var repairs []*repair
	for a, found := range finder.all {
		if readers, _ := split(a); len(readers) > 0 && !f.ignores[ignore{int(readers[0].Line()), MissingDisallow}] {
			repairs = append(repairs, &repair{agents: readers, leaks: found})
		}
	}
	planner, layout := newPlanner(finder), newLayout(f.linter)
	for range 3 {
		edits := f.editsFor(repairs, planner, layout)
		if f.search.Incomplete() {
			break
		}
		if len(edits) == 0 {
			return nil
		}
		next := f.apply(edits)
		opened, sure := f.openedInGoogle(next)
		if !sure {
			break
		}
		if len(opened) == 0 {
			return next
		}
		for _, r := range repairs {
			if slices.ContainsFunc(r.agents, func(g *group.Group) bool { return opened[agent.Key(agent.FromLine(g.Token(), dialect.Google))] }) {
				r.setbacks++
			}
		}
	}
	f.obstacle = tooComplex
	return nil
}

func (f *fixer) editsFor(repairs []*repair, planner *planner, layout *layout) (edits []edit) {
	type planKey struct {
		leaks    *leakSet // shared by groups whose rules are alike
		setbacks int
	}
	plans := map[planKey]plan{}
	room := lines.GoogleMaxBytes - len(f.data)
	for _, r := range repairs {
		if f.search.Spent() {
			return nil
		}
		p, known := plans[planKey{r.leaks, r.setbacks}]
		if !known && r.setbacks < 2 {
			p = planner.plan(r.agents[0], r.leaks.rules, r.setbacks == 0)
			plans[planKey{r.leaks, r.setbacks}] = p
		}
		if r.setbacks > 0 {
			p.obstacle = opensInGoogle
		}
		if p.size > room {
			p.obstacle = noRoom
		} else if len(p.lines) > 0 {
			if e := layout.insertion(r.agents, p.lines); len(e.text) > room {
				p.obstacle, room = noRoom, 0
			} else {
				edits, room = append(edits, e), room-len(e.text)
			}
		}
		f.obstacles[int(r.agents[0].Line())] = p.obstacle
	}
	return edits
}
