package search

import (
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/pattern"
)

// A query is one question while it is being answered: is there a URL that meets
// the constraints, and perhaps further conditions?
type query struct {
	*Search
	constraints []Constraint
	needURL     bool // a template that passes is not enough

	except []index.Filter // the URL must be picked by none

	other   *Group // a further group, or nil
	allowed bool   // the verdict that it must give

	url         string
	template    string     // that url fits
	shadow      index.Rank // the first rule seen to outrank a constraint
	lowestWrong index.Rank // the lowest rule of other that gave the wrong verdict
}

// run reports whether there is a URL.
func (q *query) run() bool {
	for i, a := range q.constraints {
		for _, b := range q.constraints[:i] {
			if !q.Spend(costPerPair) || Disjoint(a.Rule.Pattern, b.Rule.Pattern) {
				return false
			}
		}
	}
	// Intersecting is costly, so first see whether any pattern fails on its own.
	for _, c := range q.constraints[1:] {
		if !q.templates(c.Rule.Pattern, q.possible) {
			return false
		}
	}
	return q.templates(q.constraints[0].Rule.Pattern, func(o string) bool { return q.narrow(o, q.constraints[1:]) })
}

// narrow tries each way for a path that fits a template to match the patterns
// of the remaining constraints as well.
func (q *query) narrow(template string, rest []Constraint) bool {
	if len(rest) == 0 {
		_, met := q.judge(q.pathOf(template))
		q.template = template
		return met && (!q.needURL || q.fill(template))
	}
	return q.possible(template) && q.templates(rest[0].Rule.Pattern, func(other string) bool {
		return q.intersect(template, other, func(both string) bool { return q.narrow(both, rest[1:]) })
	})
}

// possible reports whether some path that fits a template might be an answer.
func (q *query) possible(template string) bool {
	possible, _ := q.judge(q.pathOf(template))
	return possible
}

// judge asks the matcher about p, a template or a real path. It is possible if no
// rule that matches it breaks a condition; a narrower template would match such
// a rule too. (Only other's verdict can still come right, and findWithVerdict
// retries that.) It is met if, besides, the rule of each constraint matches it.
func (q *query) judge(p *pattern.Path) (possible, met bool) {
	if !q.Spend(costPerJudgment+costPerPathByte*len(p.Text)) || q.dialect() == dialect.RFC && string(p.Text) == pattern.RobotsTxt {
		return false, false
	}
	met = true
	for _, c := range q.constraints {
		best := q.best(c.In.Sets, p, c.Rule.Rank-1) // lower rules are of no interest
		if best > c.Rule.Rank {
			if q.shadow == 0 {
				q.shadow = best
			}
			return false, false
		}
		met = met && best == c.Rule.Rank
	}
	for _, f := range q.except {
		if len(f.Sets) > 0 && f.Picks(q.best(f.Sets, p, 0)) {
			return false, false
		}
	}
	if q.other != nil {
		if best := q.best(q.other.Sets, p, 0); best.Allows() != q.allowed {
			q.lowestWrong = min(q.lowestWrong, best)
			return false, false
		}
	}
	return true, met
}

func (s *Search) best(sets index.Sets, p *pattern.Path, floor index.Rank) index.Rank {
	before := p.Work
	best := sets.Best(p, floor)
	s.Spend(p.Work - before + costPerSet*len(sets))
	return best
}

func (q *query) dialect() dialect.Dialect { return q.constraints[0].In.Sets[0].Table.Dialect }

// pathOf returns a template as a Path, which is good until the next call.
func (q *query) pathOf(template string) *pattern.Path {
	q.buf = append(q.buf[:0], template...)
	if q.path = pattern.FromNormal(q.buf, nil); q.dialect() == dialect.RFC {
		q.path = q.path.Folded()
	}
	return &q.path
}

// parse returns the Path of a URL's target, which is good until the next call.
func (s *Search) parse(target string, d dialect.Dialect) *pattern.Path {
	s.Spend(costPerTemplate + costPerPathByte*len(target))
	s.buf = slices.Grow(s.buf[:0], pattern.Room(target))
	s.path = pattern.NewPath(s.buf, target, pattern.MaskOf(target), d)
	return &s.path
}

// fillers are tried in turn for the stars of a template. The first that is in
// no pattern is sure to do.
const fillers = "xyzq0123456789abcdefghijklmnoprstuvwABCDEFGHIJKLMNOPQRSTUVWXYZ-_~.,;:@!+()[]'"

// fill turns a template that passed into a real URL that passes.
func (q *query) fill(template string) bool {
	if len(template)-strings.Count(template, "*") > 3*pattern.MaxURL {
		return false // no URL is that long, even with every byte escaped
	}
	if q.try(plainestURL(template, "")) || q.try(plainestURL(template, "x")) {
		return true
	}
	for _, filler := range fillers {
		if q.try(strings.ReplaceAll(template, "*", string(filler))) {
			return true
		}
	}
	q.unsure = true
	return false
}

// plainestURL fills the stars of a template with as little as still reads like a
// path, and a last one with tail: "/a/*/*.pdf*" becomes "/a/x/x.pdf".
func plainestURL(template, tail string) string {
	if body, open := strings.CutSuffix(template, "*"); open {
		template = body + tail
	}
	if strings.Contains(template, "*") {
		template = strings.ReplaceAll(strings.ReplaceAll(template, "/*/", "/x/"), "/*/", "/x/") // they can overlap
		template = strings.ReplaceAll(strings.ReplaceAll(template, "/*.", "/x."), "*", "")
	}
	return template
}

// try reads a filled template as a caller's URL would be read, and keeps it if it is an answer.
func (q *query) try(url string) bool {
	if q.dialect() == dialect.RFC {
		url = pattern.Spell(url)
	}
	if url = pattern.AsURL(url); len(url) > pattern.MaxURL {
		return false
	}
	_, met := q.judge(q.parse(pattern.Target(url, q.dialect()), q.dialect()))
	if met {
		q.url = url
	}
	return met
}
