package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// A Search is a series of questions with one budget. Its zero value is ready
// to use. It is not safe for concurrent use.
type Search struct {
	steps  int
	unsure bool         // a template passed, but no real URL could be made of it
	buf    []byte       // for path
	path   pattern.Path // the one being judged
}

// A Group is the rules of a merged group, laid out for searching.
type Group struct {
	Sets              index.Sets
	Allows, Disallows []index.Rule // in file order, set by set
}

// Match is sets.Match, charged to the budget.
func (s *Search) Match(sets index.Sets, target string, d dialect.Dialect) index.Rank {
	return s.best(sets, s.parse(target, d), 0)
}

// Group returns the Group of sets. Past the budget it lists no rules.
func (s *Search) Group(sets index.Sets) *Group {
	g := &Group{Sets: sets}
	for _, set := range sets {
		if !s.Spent() && s.Spend(costPerSet+costPerRuleByte*set.Size()) {
			g.Allows = set.AppendRules(g.Allows, lines.Allow)
			g.Disallows = set.AppendRules(g.Disallows, lines.Disallow)
		}
	}
	return g
}

// Rules yields every rule of g.
func (g *Group) Rules(yield func(index.Rule) bool) {
	for _, rules := range [][]index.Rule{g.Disallows, g.Allows} {
		for _, r := range rules {
			if !yield(r) {
				return
			}
		}
	}
}

// LongestBlanket returns the length of g's longest Allow that matches every URL, or 0.
func (g *Group) LongestBlanket() (length int) {
	for _, r := range g.Allows {
		if r.Blanket() {
			length = max(length, r.Len())
		}
	}
	return length
}

// A Constraint demands that a rule decides the URL in a group: it matches, and no
// rule of that group outranks it. The groups of one question must be of one dialect.
type Constraint struct {
	In   *Group
	Rule index.Rule
}

// Find returns a URL that meets the constraints.
func (s *Search) Find(constraints ...Constraint) (url string, ok bool) {
	q := query{Search: s, constraints: constraints, needURL: true}
	// The plainest URL nearly always does for one constraint.
	ok = len(constraints) == 1 && q.try(plainestURL(templateOf(constraints[0].Rule.Pattern), "")) || q.run()
	return q.url, ok
}

// ShadowedBy returns 0 if c's rule decides some URL, or if the Search is
// incomplete. Otherwise it returns the rank of a rule that outranks it, or its own if it matches no URL but /robots.txt.
func (s *Search) ShadowedBy(c Constraint) index.Rank {
	if s.plainlyDecides(c) {
		return 0
	}
	q := query{Search: s, constraints: []Constraint{c}}
	if q.run() || s.Incomplete() {
		return 0
	}
	return cmp.Or(q.shadow, c.Rule.Rank)
}

// plainlyDecides reports whether c's rule decides its own pattern with a "*" added.
// Lint asks about every rule, and for nearly all of them this shortcut settles it.
func (s *Search) plainlyDecides(c Constraint) bool {
	r := &c.Rule
	if r.Pattern[0] != '/' || r.Pattern[len(r.Pattern)-1] == '$' || !s.Spend(costPerTemplate+len(r.Pattern)) {
		return false
	}
	s.buf = append(append(s.buf[:0], r.Pattern...), '*')
	s.path = pattern.FromNormal(s.buf, nil)
	return s.best(c.In.Sets, &s.path, r.Rank) == r.Rank
}

// FindAllowed returns a URL that meets the constraints, that g allows, and
// that none of the filters picks.
func (s *Search) FindAllowed(g *Group, except []index.Filter, constraints ...Constraint) (url string, ok bool) {
	return s.findWithVerdict(query{Search: s, constraints: constraints, needURL: true, except: except}, g, true)
}

// FindDisallowed is FindAllowed for a URL that g disallows.
func (s *Search) FindDisallowed(g *Group, except []index.Filter, constraints ...Constraint) (url string, ok bool) {
	return s.findWithVerdict(query{Search: s, constraints: constraints, needURL: true, except: except}, g, false)
}

// findWithVerdict answers base with a URL that also gets some verdict from g.
func (s *Search) findWithVerdict(base query, g *Group, allowed bool) (string, bool) {
	// First try the URLs that match as few of g's rules as they can.
	q := base
	q.other, q.allowed, q.lowestWrong = g, allowed, math.MaxUint64
	if q.run() {
		return q.url, true
	}
	// Each got the wrong verdict, so a higher rule of the right kind must match as well.
	candidates := g.Disallows
	if allowed {
		candidates = g.Allows
	}
	for i := 0; i < len(candidates) && q.lowestWrong != math.MaxUint64 && s.Spend(costPerPair); i++ {
		if r := candidates[i]; r.Rank > q.lowestWrong && !Disjoint(base.constraints[0].Rule.Pattern, r.Pattern) {
			narrowed := base
			if narrowed.constraints = append(slices.Clip(base.constraints), Constraint{g, r}); narrowed.run() {
				return narrowed.url, true
			}
		}
	}
	return "", false
}

// Overlap returns a normal pattern for some of the URLs of which the constraints are
// true and that none of the filters picks. It matches only URLs that all the
// constraints' rules match.
func (s *Search) Overlap(except []index.Filter, constraints ...Constraint) (normal string, ok bool) {
	q := query{Search: s, constraints: constraints, except: except}
	if !q.run() {
		return "", false
	}
	if open, found := strings.CutSuffix(q.template, "*"); found {
		return open, true
	}
	return q.template + "$", true
}
