package fix

import (
	"fmt"
	"maps"
	"slices"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lint"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/search"
)

// The costs of the planner's own work, in the steps of a search.
const (
	costPerRule = 200 // to note a rule and write it out
	costPerPair = 4   // to see that two rules start differently
)

// A planner chooses rules of "*" for named groups.
type planner struct {
	src    *lint.Source
	faulty map[int32]bool
	layout *layout
	search search.Search

	star      *search.Group
	byLine    map[int32]index.Rule // the rules of "*"
	spellings map[int32][]int32    // the lines that Google needs beside each
	plans     map[planKey]plan
}

// A plan is the lines to add to a named group.
type plan struct {
	text []string
	left map[int32]obstacle // by line, the rules that leak and are not among them
}

// A planKey is the same for groups that are written alike.
type planKey struct {
	rules      *index.Rule // the first of the gap's, which such groups share
	caveats    string      // the rules that must not be copied, and the like
	withAllows bool
}

func keyOf(gap *lint.Gap, withAllows bool) planKey {
	return planKey{&gap.Rules[0], fmt.Sprint(gap.Spared, gap.Vital, gap.AssetsHaveQueries), withAllows}
}

func newPlanner(r *lint.Result) *planner {
	p := &planner{src: r.Source, faulty: r.Faulty, layout: newLayout(r.Source),
		byLine: map[int32]index.Rule{}, spellings: map[int32][]int32{}, plans: map[planKey]plan{}}
	p.star = p.search.Group(p.src.File.Fallback().Sets())
	for r := range p.star.Rules {
		p.byLine[r.Line()] = r
	}
	p.findSpellings()
	return p
}

// googleForm returns the normal form of a rule in Google's dialect.
func (p *planner) googleForm(r index.Rule) string {
	normal, _ := pattern.Normal(p.src.File.Table.Value(r.Line()), dialect.Google)
	return normal
}

// findSpellings notes the rules that are redundant by the RFC but not for Google,
// such as "/*%2B" beside "/*+". Both are copied.
func (p *planner) findSpellings() {
	// The dialects can only disagree where they normalise differently.
	if !slices.ContainsFunc(slices.Collect(p.star.Rules), func(r index.Rule) bool { return p.googleForm(r) != r.Pattern }) {
		return
	}
	for r := range p.star.Rules {
		rank := p.search.ShadowedBy(search.Constraint{In: p.star, Rule: r})
		if rank > r.Rank && rank.Allows() == r.Allows() && (r.Allows() || p.src.CanLeak(r.Rank)) && p.canCopy(r) {
			rival := p.byLine[rank.Line()]
			if search.Covers(rival.Pattern, r.Pattern) && (rival.Pattern == r.Pattern || !search.Covers(p.googleForm(rival), p.googleForm(r))) {
				p.spellings[rank.Line()] = append(p.spellings[rank.Line()], r.Line())
			}
		}
	}
}

// canCopy reports whether a copy of r would get no finding of its own.
func (p *planner) canCopy(r index.Rule) bool {
	return !p.faulty[r.Line()] || p.layout.silencer(r.Line()) != ""
}

// copies returns the plan that closes as much of a gap as copies can.
func (p *planner) copies(gap *lint.Gap, withAllows bool) plan {
	key := keyOf(gap, withAllows)
	result, known := p.plans[key]
	if known {
		return result
	}
	c := p.newCopier(gap, withAllows)
	result.left = map[int32]obstacle{}
	chosen := map[int32]bool{}
	var choose func(line int32)
	choose = func(line int32) {
		if !chosen[line] {
			chosen[line] = true
			for _, other := range c.needs[line].others {
				choose(other)
			}
		}
	}
	for _, r := range gap.Rules {
		if why := c.needsOf(r).obstacle; why != "" {
			result.left[r.Line()] = why
		} else {
			choose(r.Line())
		}
	}
	result.text = p.write(slices.Sorted(maps.Keys(chosen)), c.needs)
	p.plans[key] = result
	return result
}

// write returns the text for some lines of "*", each with its other spellings and its narrower Allows.
func (p *planner) write(chosen []int32, all map[int32]needs) (text []string) {
	seen := map[string]bool{}
	add := func(line string) {
		if !seen[line] {
			text, seen[line] = append(text, line), true
		}
	}
	for _, n := range chosen {
		for _, spelling := range slices.Sorted(slices.Values(append([]int32{n}, p.spellings[n]...))) {
			add(p.layout.copyOf(spelling, p.src.File.Table.Kind(spelling)))
		}
		for _, narrower := range all[n].narrower {
			add("Allow: " + narrower)
		}
	}
	return text
}
