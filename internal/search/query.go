package search

import (
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/pattern"
)

// A query is one question while it is being answered.
type query struct {
	*Search
	claims  []Claim
	needURL bool

	except []index.Filter // the URL must be picked by none

	other   *Group // a further group, or nil
	allowed bool   // the verdict that it must give

	url     string
	outline string     // that url fits
	rival   index.Rank // the first rule seen to outrank a claim
	floor   index.Rank // the lowest rule of other that gave the wrong verdict
}

// run reports whether there is a URL.
func (q *query) run() bool {
	for i, a := range q.claims {
		for _, b := range q.claims[:i] {
			if !q.Spend(16) || Disjoint(a.Rule.Pattern, b.Rule.Pattern) {
				return false
			}
		}
	}
	// A pattern that has no chance alone has none in company.
	for _, c := range q.claims[1:] {
		if !q.outlines(c.Rule.Pattern, q.possible) {
			return false
		}
	}
	return q.outlines(q.claims[0].Rule.Pattern, func(o string) bool { return q.narrow(o, q.claims[1:]) })
}

// narrow tries each way for a path that fits an outline to match the patterns
// of the remaining claims as well.
func (q *query) narrow(outline string, rest []Claim) bool {
	if len(rest) == 0 {
		_, met := q.judge(q.pathOf(outline))
		q.outline = outline
		return met && (!q.needURL || q.fill(outline))
	}
	return q.possible(outline) && q.outlines(rest[0].Rule.Pattern, func(other string) bool {
		return q.merge(outline, other, func(both string) bool { return q.narrow(both, rest[1:]) })
	})
}

// possible reports whether some path that fits an outline might be an answer.
func (q *query) possible(outline string) bool {
	possible, _ := q.judge(q.pathOf(outline))
	return possible
}

// judge asks the matcher about p. It is possible if no rule stands in the way,
// and met if the claimed rules match it too.
func (q *query) judge(p *pattern.Path) (possible, met bool) {
	if !q.Spend(64+4*len(p.Text)) || q.dialect() == dialect.RFC && string(p.Text) == pattern.RobotsTxt {
		return false, false
	}
	met = true
	for _, c := range q.claims {
		best := q.best(c.In.Sets, p, c.Rule.Rank-1)
		if best > c.Rule.Rank {
			if q.rival == 0 {
				q.rival = best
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
			q.floor = min(q.floor, best)
			return false, false
		}
	}
	return true, met
}

func (s *Search) best(sets index.Sets, p *pattern.Path, floor index.Rank) index.Rank {
	before := p.Work
	best := sets.Best(p, floor)
	s.Spend(p.Work - before + 16*len(sets))
	return best
}

func (q *query) dialect() dialect.Dialect { return q.claims[0].In.Sets[0].Table.Dialect }

// pathOf returns an outline as a Path, which is good until the next call.
func (q *query) pathOf(outline string) *pattern.Path {
	q.buf = append(q.buf[:0], outline...)
	q.path = pattern.FromNormal(q.buf, q.dialect())
	return &q.path
}

// parse returns the Path of a URL's target, which is good until the next call.
func (s *Search) parse(target string, d dialect.Dialect) *pattern.Path {
	s.Spend(32 + 4*len(target))
	s.buf = slices.Grow(s.buf[:0], pattern.Room(target))
	s.path = pattern.NewPath(s.buf, target, pattern.MaskOf(target), d)
	return &s.path
}

// fillers are tried in turn for the stars of an outline. The first that is in
// no pattern is sure to do.
const fillers = "xyzq0123456789abcdefghijklmnoprstuvwABCDEFGHIJKLMNOPQRSTUVWXYZ-_~.,;:@!+()[]'"

// fill turns an outline that passed into a real URL that passes.
func (q *query) fill(outline string) bool {
	if len(outline)-strings.Count(outline, "*") > 3*pattern.MaxURL {
		return false // no URL is that long, even with every byte escaped
	}
	if q.try(sparse(outline, "")) || q.try(sparse(outline, "x")) {
		return true
	}
	for _, filler := range fillers {
		if q.try(strings.ReplaceAll(outline, "*", string(filler))) {
			return true
		}
	}
	q.unsure = true
	return false
}

// sparse fills an outline with as little as still reads like a path.
func sparse(outline, tail string) string {
	if body, open := strings.CutSuffix(outline, "*"); open {
		outline = body + tail
	}
	if strings.Contains(outline, "*") {
		outline = strings.ReplaceAll(strings.ReplaceAll(outline, "/*/", "/x/"), "/*/", "/x/") // they can overlap
		outline = strings.ReplaceAll(strings.ReplaceAll(outline, "/*.", "/x."), "*", "")
	}
	return outline
}

// try reads a filled outline as a caller's URL would be read, and keeps it if it is an answer.
func (q *query) try(url string) bool {
	if q.dialect() == dialect.RFC {
		url = pattern.Spell(url)
	}
	if strings.HasPrefix(url, "//") { // which would be taken for a host
		url = "https://example.com" + url
	}
	if len(url) > pattern.MaxURL {
		return false
	}
	_, met := q.judge(q.parse(pattern.Target(url, q.dialect()), q.dialect()))
	if met {
		q.url = url
	}
	return met
}
