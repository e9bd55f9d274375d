package fix

import (
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/lint"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/search"
)

// A copier works out what each rule of "*" needs beside it in one named group.
//
// A Disallow needs the Allows of "*" that make exceptions to it. An Allow that
// would open something of the group's own needs the longer Disallows that close
// that again. A rule only needs rules that outrank it, so there are no cycles, and
// any rules that have what they need can be copied together.
type copier struct {
	*planner
	own        *search.Group
	gap        *lint.Gap
	withAllows bool
	needs      map[int32]needs // by line
}

// needs are what must go with the copy of a rule.
type needs struct {
	others   []int32  // other rules of "*"
	narrower []string // patterns for new Allows; see narrowerAllows
	obstacle obstacle // why it cannot be copied at all, or ""
}

func (p *planner) newCopier(gap *lint.Gap, withAllows bool) *copier {
	return &copier{p, p.search.Group(gap.Agents[0].Sets()), gap, withAllows, map[int32]needs{}}
}

func (c *copier) needsOf(r index.Rule) needs {
	n, known := c.needs[r.Line()]
	switch {
	case known:
		return n
	case !c.search.Spend(costPerRule + r.Len()):
		n.obstacle = tooComplex
	case !c.canCopy(r):
		n.obstacle = faultyRule
	case r.Allows():
		n = c.needsOfAllow(r)
	default:
		n = c.needsOfDisallow(r)
	}
	c.needs[r.Line()] = n
	return n
}

// ownWith returns the named group as it would be with some lines of "*".
func (c *copier) ownWith(numbers ...int32) *search.Group {
	c.search.Spend(costPerRule * len(numbers))
	return &search.Group{Sets: slices.Concat(c.own.Sets, index.OfLines(&c.src.File.Table, numbers...))}
}

func (c *copier) needsOfAllow(r index.Rule) (n needs) {
	if !c.withAllows {
		return needs{obstacle: opensInGoogle}
	}
	for {
		url, opens := c.search.FindDisallowed(c.own, nil, search.Constraint{In: c.ownWith(append([]int32{r.Line()}, n.others...)...), Rule: r})
		if !opens {
			return n
		}
		closer := c.search.Match(c.star.Sets, pattern.Target(url, dialect.RFC), dialect.RFC)
		if !c.src.CanLeak(closer) || c.needsOf(c.byLine[closer.Line()]).obstacle != "" {
			return needs{obstacle: overrides(r.Line())}
		}
		n.others = append(n.others, closer.Line())
	}
}

func (c *copier) needsOfDisallow(r index.Rule) (n needs) {
	if why := c.clash(r); why != "" {
		return needs{obstacle: why}
	}
	decides := search.Constraint{In: c.ownWith(r.Line()), Rule: r}
	for _, allow := range c.star.Allows {
		if !c.search.Spend(costPerPair) || allow.Rank < r.Rank || search.Disjoint(r.Pattern, allow.Pattern) {
			continue
		}
		if _, closes := c.search.FindAllowed(c.own, nil, decides, search.Constraint{In: c.star, Rule: allow}); closes {
			if why := c.needsOf(allow).obstacle; why != "" {
				return needs{obstacle: why}
			}
			n.others = append(n.others, allow.Line())
		}
	}
	var ok bool
	n.narrower, ok = c.narrowerAllows(search.Constraint{In: c.ownWith(append([]int32{r.Line()}, n.others...)...), Rule: r})
	if !ok || len(n.narrower) > 0 && !c.withAllows {
		return needs{obstacle: beatsWildcard}
	}
	return n
}

// clash returns what speaks against a Disallow in the named group, whatever goes with it.
func (c *copier) clash(r index.Rule) obstacle {
	if why := c.gap.Spared[r.Line()]; why != "" {
		return obstacle(why)
	}
	if kind := c.gap.Vital[r.Line()]; kind != "" {
		return blocksVital(kind)
	}
	for _, allow := range c.own.Allows {
		switch {
		case !c.search.Spend(costPerPair):
			return tooComplex
		case allow.Blanket():
			if allow.Len() >= r.Len() {
				return blanketWins
			}
		case allow.Rank < r.Rank && !pattern.Unprefixed(allow.Pattern) && !search.Disjoint(r.Pattern, allow.Pattern) &&
			c.search.Spend(costPerRule+r.Len()) && search.Covers(r.Pattern, allow.Pattern):
			return cancelsAllow // "Disallow: /a*" against "Allow: /a"
		}
	}
	return ""
}

// maxNarrower is how many narrower Allows one Disallow may bring. More would bury the rules that the owner wrote.
const maxNarrower = 8

// narrowerAllows returns the Allows that keep in force, against a longer Disallow, the
// group's Allows that start with a wildcard: "/library/*.js$" for "/*.js$" against "/library/".
// Each matches only URLs that both of those match. ok is false if
// maxNarrower plain and safe Allows are not enough.
func (c *copier) narrowerAllows(disallow search.Constraint) (patterns []string, ok bool) {
	var written []index.Filter
	for _, allow := range c.own.Allows {
		if !c.search.Spend(costPerPair) || allow.Rank > disallow.Rule.Rank || allow.Blanket() || !pattern.Unprefixed(allow.Pattern) {
			continue
		}
		matches := search.Constraint{In: &search.Group{Sets: index.OfLines(&c.src.File.Table, allow.Line())}, Rule: allow}
		for {
			if _, closes := c.search.FindAllowed(c.own, written, disallow, matches); !closes {
				break
			}
			// Two wildcard patterns would give Allows that nobody can read, such as "/*.js*?sid=".
			if strings.Contains(strings.TrimRight(disallow.Rule.Pattern, "*"), "*") {
				return nil, false
			}
			// The new pattern is in our normal form, which must be Google's too.
			normal, found := c.search.Overlap(written, disallow, matches)
			if !found || len(patterns) >= maxNarrower || c.googleForm(allow) != allow.Pattern || c.googleForm(disallow.Rule) != disallow.Rule.Pattern {
				return nil, false
			}
			narrower := c.allowFor(normal)
			if len(narrower.Allows) == 0 || narrower.Allows[0].Pattern != normal || len(normal) < disallow.Rule.Len() {
				return nil, false
			}
			forms := append([]string{normal}, c.queryForms(normal)...)
			if slices.ContainsFunc(forms, c.allowOpens) {
				return nil, false
			}
			patterns, written = append(patterns, forms...), append(written, index.Filter{Sets: narrower.Sets})
		}
	}
	return patterns, true
}

// queryForms returns what must go with an Allow such as "/library/*.js$" on a site whose scripts and styles have a query.
func (c *copier) queryForms(allow string) (forms []string) {
	if !c.gap.AssetsHaveQueries {
		return nil
	}
	for _, ending := range lint.AssetEndings {
		if start, found := strings.CutSuffix(strings.TrimSuffix(allow, "$"), ending); found {
			for _, ending := range lint.AssetEndings {
				forms = append(forms, start+ending+"?")
			}
		}
	}
	return forms
}

// allowOpens reports whether a new Allow would open a URL that the named group disallows.
func (c *copier) allowOpens(text string) bool {
	allow := c.allowFor(text)
	inGroup := &search.Group{Sets: slices.Concat(c.own.Sets, allow.Sets)}
	_, opens := c.search.FindDisallowed(c.own, nil, search.Constraint{In: inGroup, Rule: allow.Allows[0]})
	return opens
}

// allowFor returns a group of one Allow, read as it would be from the file.
func (c *copier) allowFor(text string) *search.Group {
	t := new(lines.Table)
	t.Parse("Allow: "+text, dialect.RFC)
	return c.search.Group(index.OfLines(t, 1))
}
