package fix

import (
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/lint"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/record"
	"github.com/robots/robots/internal/search"
)

// join returns the edits that name some agents in the "*" group as well, and
// how many lines those add. It returns none if that would break a promise.
//
// It is for agents whose own group disallows nothing. All that "*" disallows
// then applies to them, less what their own Allows are there to let in.
func (p *planner) join(gap *lint.Gap, agents group.Class) (edits []lint.Edit, size int) {
	c := p.newCopier(gap, true)
	places := p.starLines(agents[0])
	if agents[0].HasDisallow() || slices.ContainsFunc(agents, func(g *group.Group) bool { return !p.canJoin(g, places) }) {
		return nil, 0
	}
	allows, ok := c.allowsToKeep()
	if !ok {
		return nil, 0
	}
	for _, star := range places {
		edits = append(edits, p.src.Insert(star.Line+1, p.layout.agentLines(agents)...))
	}
	return append(edits, p.layout.add(agents, allows)...), len(places)*len(agents) + len(allows)
}

// starLines returns the "*" line of each block that does not name g yet, and has
// any valid rule but "Allow: /", which changes nothing for g.
func (p *planner) starLines(g *group.Group) (places []group.AgentLine) {
	t := &p.src.File.Table
	named := map[int32]bool{}
	for _, a := range g.AgentLines() {
		named[a.Block] = true
	}
	for _, star := range p.src.File.Fallback().AgentLines() {
		b := t.Blocks[star.Block]
		for n := b.FirstRule; n < b.End && !named[star.Block] && p.search.Spend(costPerPair); n++ {
			if t.Kind(n).IsRule() && pattern.Valid(t.Value(n)) && (t.Kind(n) == lines.Disallow || t.Value(n) != "/") {
				places = append(places, star)
				break
			}
		}
	}
	return places
}

// canJoin reports whether an agent keeps its own pace and signals if it is named below some "*" lines.
func (p *planner) canJoin(g *group.Group, places []group.AgentLine) bool {
	for _, star := range places {
		span := lines.Span{Start: star.Line, End: p.src.File.Table.Blocks[star.Block].End}
		if !p.search.Spend(costPerRule + int(span.End-span.Start)) {
			return false
		}
		for rec := range p.src.File.RecordsIn(span) {
			for _, key := range []string{record.CrawlDelay, record.RequestRate, record.VisitTime, record.ContentSignal, record.ContentUsage} {
				if !record.Is(rec.Key, key) || !p.search.Spend(g.RecordSteps()+costPerRule) {
					continue
				}
				// Crawlers differ in which of two values they take. A signal of "*" is welcome where there is none.
				own := slices.Compact(slices.Collect(g.Values(key)))
				if !slices.Equal(own, []string{rec.Value}) && (len(own) > 0 || key != record.ContentSignal && key != record.ContentUsage) {
					return false
				}
			}
		}
	}
	return !agent.Lookup(g.Token()).FirstGroupOnly
}

// allowsToKeep returns the Allows that the named group needs so that all the
// rules of "*" close only the URLs that leak.
func (c *copier) allowsToKeep() (text []string, ok bool) {
	both := &search.Group{Sets: slices.Concat(c.own.Sets, c.star.Sets)}
	for _, r := range c.star.Disallows {
		decides := search.Constraint{In: both, Rule: r}
		switch why := c.clash(r); {
		case r.Blanket():
			return nil, false
		case !c.src.CanLeak(r.Rank) || c.gap.Spared[r.Line()] != "":
			if _, closes := c.search.Find(decides); closes {
				text = append(text, c.layout.copyOf(r.Line(), lines.Allow)) // which wins the tie
			}
		case why != "":
			return nil, false
		default:
			narrower, ok := c.narrowerAllows(decides)
			if !ok {
				return nil, false
			}
			for _, allow := range narrower {
				text = append(text, "Allow: "+allow)
			}
		}
	}
	return text, true
}
