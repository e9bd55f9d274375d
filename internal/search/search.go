// Package search answers questions about all URLs at once. It finds a URL that
// given rules decide, or shows that there is none.
//
// It works on outlines. An outline is a pattern that must match a whole path,
// like "/a*b*". Read as a path itself, it is the most general path of that
// shape: no pattern holds a "*" as text, so a rule that matches the outline
// matches every path that fits it. A few outlines therefore stand for all URLs,
// and the real matcher can judge them. The one that passes is then filled in
// and judged again as a real URL.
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

// budget is the work allowed to one Search. It is counted in steps, not time,
// so that results repeat. A step takes about a nanosecond.
const budget = 250_000_000

// A Search is a series of questions with one budget. Its zero value is ready
// to use. It is not safe for concurrent use.
type Search struct {
	steps  int
	unsure bool
	buf    []byte
	path   pattern.Path
}

// Reset starts a new budget.
func (s *Search) Reset() { s.steps, s.unsure = 0, false }

// Spend charges work to the budget and reports whether it may go on.
func (s *Search) Spend(steps int) bool {
	s.steps = min(s.steps+min(steps, budget), budget)
	return !s.Spent()
}

// Steps returns the work charged so far.
func (s *Search) Steps() int { return s.steps }

// Spent reports whether the budget is used up.
func (s *Search) Spent() bool { return s.steps >= budget }

// Incomplete reports whether a question was left open, so that finding no URL
// may not mean that there is none.
func (s *Search) Incomplete() bool { return s.unsure || s.Spent() }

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
		if !s.Spent() && s.Spend(64+8*set.Size()) {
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

// A Claim says that a rule decides a URL in a group. The groups of one
// question must be of one dialect.
type Claim struct {
	In   *Group
	Rule index.Rule
}

// Find returns a URL of which all the claims are true.
func (s *Search) Find(claims ...Claim) (url string, ok bool) {
	q := query{Search: s, claims: claims, needURL: true}
	// The plainest URL nearly always does for one claim.
	ok = len(claims) == 1 && q.try(sparse(outlineOf(claims[0].Rule.Pattern), "")) || q.run()
	return q.url, ok
}

// Rival returns 0 if c's rule decides some URL. Otherwise it returns the rank
// of a rule that takes URLs from it, or its own if no URL is left to take.
func (s *Search) Rival(c Claim) index.Rank {
	if s.plainlyDecides(c) {
		return 0
	}
	q := query{Search: s, claims: []Claim{c}}
	if q.run() || s.Incomplete() {
		return 0
	}
	return cmp.Or(q.rival, c.Rule.Rank)
}

// plainlyDecides tries the first outline of the usual kind of pattern in place.
// Lint asks about every rule, and for nearly all of them this settles it.
func (s *Search) plainlyDecides(c Claim) bool {
	r := &c.Rule
	if r.Pattern[0] != '/' || r.Pattern[len(r.Pattern)-1] == '$' || !s.Spend(32+len(r.Pattern)) {
		return false
	}
	s.buf = append(append(s.buf[:0], r.Pattern...), '*')
	s.path = pattern.Path{Text: s.buf, Mask: r.Mask}
	return s.best(c.In.Sets, &s.path, r.Rank) == r.Rank
}

// FindAllowed returns a URL of which the claims are true, that g allows, and
// that none of the filters picks.
func (s *Search) FindAllowed(g *Group, except []index.Filter, claims ...Claim) (url string, ok bool) {
	return s.findWithVerdict(query{Search: s, claims: claims, needURL: true, except: except}, g, true)
}

// FindDisallowed returns a URL of which the claims are true and that g disallows.
func (s *Search) FindDisallowed(g *Group, claims ...Claim) (url string, ok bool) {
	return s.findWithVerdict(query{Search: s, claims: claims, needURL: true}, g, false)
}

// findWithVerdict answers base with a URL that also gets some verdict from g.
func (s *Search) findWithVerdict(base query, g *Group, allowed bool) (string, bool) {
	// First try the URLs that match as few of g's rules as they can.
	q := base
	q.other, q.allowed, q.floor = g, allowed, math.MaxUint64
	if q.run() {
		return q.url, true
	}
	// Each got the wrong verdict, so a higher rule of the right kind must match as well.
	candidates := g.Disallows
	if allowed {
		candidates = g.Allows
	}
	for i := 0; i < len(candidates) && q.floor != math.MaxUint64 && s.Spend(4); i++ {
		if r := candidates[i]; r.Rank > q.floor && !Disjoint(base.claims[0].Rule.Pattern, r.Pattern) {
			narrowed := base
			if narrowed.claims = append(slices.Clip(base.claims), Claim{g, r}); narrowed.run() {
				return narrowed.url, true
			}
		}
	}
	return "", false
}

// Overlap returns a normal pattern for some of the URLs of which the claims are
// true and that none of the filters picks. It matches only URLs that all the
// claimed rules match.
func (s *Search) Overlap(except []index.Filter, claims ...Claim) (normal string, ok bool) {
	q := query{Search: s, claims: claims, except: except}
	if !q.run() {
		return "", false
	}
	if open, found := strings.CutSuffix(q.outline, "*"); found {
		return open, true
	}
	return q.outline + "$", true
}
