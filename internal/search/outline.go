package search

import (
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/pattern"
)

// A visitor is given outlines until it returns true. The functions that take
// one return whether it did.
type visitor func(outline string) bool

// outlineOf returns the plainest outline of a normal pattern.
func outlineOf(normal string) string {
	outline, anchored := strings.CutSuffix(normal, "$")
	if !anchored {
		outline += "*"
	}
	if outline[0] == '*' {
		outline = "/" + outline
	}
	for strings.Contains(outline, "**") {
		outline = strings.ReplaceAll(outline, "**", "*")
	}
	return outline
}

// outlines visits outlines that between them fit every path that a pattern matches.
func (q *query) outlines(normal string, visit visitor) bool {
	outline := outlineOf(normal)
	// A leading star may be empty, if the "/" that starts the path follows it.
	return q.queries(outline, visit) ||
		normal[0] == '*' && strings.HasPrefix(outline, "/*/") && q.queries(outline[2:], visit)
}

// queries visits each spelling of the slashes that can be in the query. A
// pattern with a "?" takes %2F there for "/", but its rivals without one do not.
func (q *query) queries(outline string, visit visitor) bool {
	mark := strings.IndexByte(outline, '?')
	switch {
	case q.dialect() == dialect.Google, mark < 0 && len(q.claims) == 1:
		return visit(outline)
	case mark < 0:
		return q.halves("", outline, visit)
	}
	if q.slashes(outline, mark, visit) {
		return true
	}
	// The query may also have begun within an earlier star, before a slash of
	// this pattern or a %2F of another.
	if len(q.claims) == 1 {
		mark = strings.LastIndexByte(outline[:mark], '/')
	}
	for i := range mark {
		if outline[i] == '*' && q.Spend(len(outline)) && q.slashes(outline[:i]+"*?"+outline[i:], i, visit) {
			return true
		}
	}
	return false
}

// slashes visits an outline with each "/" from an offset on as itself and as %2F.
func (q *query) slashes(outline string, from int, visit visitor) bool {
	i := strings.IndexByte(outline[from:], '/')
	if i < 0 {
		return visit(outline)
	}
	i += from
	// With the undecided slashes hidden, what stands in the way does so for every spelling.
	hidden := pattern.TwoForms(q.pathOf(outline).Text, []byte(outline[:i]+strings.ReplaceAll(outline[i:], "/", "*")))
	if possible, _ := q.judge(&hidden); !possible || !q.Spend(32*len(outline)) {
		return false
	}
	return q.slashes(outline, i+1, visit) || q.slashes(outline[:i]+"%2F"+outline[i+1:], i, visit)
}

// halves visits an outline as it is, and with each part of a %2F that touches a
// star made whole. In another pattern's query, that hides the part from rivals
// with a "?".
func (q *query) halves(done, rest string, visit visitor) bool {
	for i := range len(rest) {
		for _, h := range [...]struct{ part, whole, after string }{
			{"*2F", "*%2F", ""}, {"*F", "*%2F", ""}, {"*2*", "*%2F", "*"}, {"%2*", "%2F", "*"}, {"%*", "%2F", "*"},
		} {
			if rest[i] == h.part[0] && strings.HasPrefix(rest[i:], h.part) {
				return q.Spend(32+len(done)+len(rest)) && (q.halves(done+rest[:i+1], rest[i+1:], visit) ||
					q.halves(done+rest[:i]+h.whole, rest[i+len(h.part)-len(h.after):], visit))
			}
		}
	}
	return visit(done + rest)
}
