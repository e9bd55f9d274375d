package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/search"
)

// A plan is the lines of "*" to copy into a named group.
type plan struct {
	lines    []int32  // in file order
	size     int      // of their patterns
	obstacle obstacle // why they do not stop every leak, or ""
}

// A planner chooses rules of "*" for named groups. It starts from the rules
// that leak and searches for a URL on which copying them would break a
// promise. It answers that by copying one more rule or by giving one up, until
// there is no such URL.
type planner struct {
	*leakFinder
	byLine    map[int32]index.Rule // the rules of "*"
	spellings map[int32][]int32    // the lines that Google needs beside each

	// For the plan being made:
	own, trial     *search.Group
	chosen, banned map[int32]bool
	withAllows     bool
}

func newPlanner(f *leakFinder) *planner {
	p := &planner{leakFinder: f, byLine: map[int32]index.Rule{}, spellings: map[int32][]int32{}}
	for r := range f.fallback.Rules {
		p.byLine[r.Line()] = r
	}
	p.findSpellings()
	return p
}

// findSpellings notes each rule that another makes needless here but not for
// Google, as "/*+" does "/*%2B". Both are copied.
func (p *planner) findSpellings() {
	google := func(r index.Rule) string {
		normal, _ := pattern.Normal(p.file.Table.Value(r.Line()), dialect.Google)
		return normal
	}
	// The dialects can only disagree where they normalise differently.
	if !slices.ContainsFunc(slices.Collect(p.fallback.Rules), func(r index.Rule) bool { return google(r) != r.Pattern }) {
		return
	}
	seen := map[group.Rule]bool{}
	for r := range p.fallback.Rules {
		rank := p.search.Rival(search.Claim{In: p.fallback, Rule: r})
		written := group.Rule{Allow: r.Allows(), Pattern: p.file.Table.Value(r.Line())}
		if rank > r.Rank && rank.Allows() == r.Allows() && !seen[written] && (r.Allows() || p.guards(r)) {
			rival := p.byLine[rank.Line()]
			if search.Covers(rival.Pattern, r.Pattern) && (rival.Pattern == r.Pattern || !search.Covers(google(rival), google(r))) {
				p.spellings[rank.Line()] = append(p.spellings[rank.Line()], r.Line())
			}
		}
		seen[written] = true
	}
}

// plan returns the plan for a group with some leaks.
func (p *planner) plan(g *group.Group, leaked []index.Rule, withAllows bool) plan {
	p.own, p.banned, p.withAllows = p.search.Group(g.Sets()), map[int32]bool{}, withAllows
	result := plan{}
	blanket, allowed := longestBlanket(p.own), index.Patterns(p.own.Allows)
	for _, r := range leaked {
		if r.Len() <= blanket {
			p.banned[r.Line()], result.obstacle = true, blanketWins
		} else if allowed[strings.TrimRight(r.Pattern, "*")] { // "Allow: /a" against "Disallow: /a*"
			p.banned[r.Line()], result.obstacle = true, cancelsAllow
		}
		p.search.Spend(64 + r.Len())
	}
	for !p.attempt(leaked) {
		result.obstacle = conflict
	}
	for n := range p.chosen {
		result.lines = append(append(result.lines, n), p.spellings[n]...)
	}
	slices.Sort(result.lines)
	for _, n := range result.lines {
		result.size += len(p.file.Table.Value(n))
	}
	return result
}

// attempt starts afresh from the rules that leak. It returns false if it had
// to ban a rule, which may leave others chosen for nothing.
func (p *planner) attempt(leaked []index.Rule) bool {
	p.chosen = map[int32]bool{}
	for _, r := range leaked {
		p.choose(r)
	}
	// Without Allows to weigh, more Disallows can only close what "*" closes.
	for size := -1; size != len(p.chosen) && len(p.fallback.Allows) > 0; {
		size = len(p.chosen)
		if !p.search.Spend(200 * (size + len(p.fallback.Allows))) {
			break
		}
		copied := &index.Set{Table: &p.file.Table}
		order := slices.Sorted(maps.Keys(p.chosen))
		for _, n := range order {
			copied.Spans = append(copied.Spans, lines.Span{Start: n, End: n + 1})
		}
		p.trial = &search.Group{Sets: append(slices.Clip(p.own.Sets), copied)}
		ok := true
		for _, n := range order {
			if !p.secure(p.byLine[n]) {
				p.banned[n], ok = true, false
			}
		}
		if !ok {
			return false
		}
	}
	return true
}

// secure chooses the rules that r needs beside it, and reports whether it can have them.
func (p *planner) secure(r index.Rule) bool {
	decides := search.Claim{In: p.trial, Rule: r}
	if r.Allows() {
		// An Allow must open nothing, unless a longer Disallow closes it again.
		url, opens := p.search.Catch(p.own, decides)
		if !opens {
			return true
		}
		closer := p.byLine[p.search.Match(p.fallback.Sets, pattern.Target(url, dialect.RFC), dialect.RFC).Line()]
		return p.guards(closer) && p.choose(closer)
	}
	// A Disallow must not close what "*" leaves open by an exception.
	for _, allow := range p.fallback.Allows {
		if !p.search.Spend(4) || allow.Rank < r.Rank || search.Disjoint(r.Pattern, allow.Pattern) || p.chosen[allow.Line()] {
			continue
		}
		if _, closes := p.search.Escape(p.own, nil, decides, search.Claim{In: p.fallback, Rule: allow}); closes && !p.choose(allow) {
			return false
		}
	}
	return true
}

func (p *planner) choose(r index.Rule) bool {
	if !p.banned[r.Line()] && (p.withAllows || !r.Allows()) {
		p.chosen[r.Line()] = true
	}
	return p.chosen[r.Line()]
}
