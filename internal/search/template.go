package search

import (
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/pattern"
)

// A visitor is given templates until it returns true. The functions that take
// one return whether it did.
type visitor func(template string) bool

// templateOf returns the plainest template of a normal pattern: "/a*" for "/a", and "/a" for "/a$".
func templateOf(normal string) string {
	template, anchored := strings.CutSuffix(normal, "$")
	if !anchored {
		template += "*"
	}
	if template[0] == '*' {
		template = "/" + template
	}
	for strings.Contains(template, "**") {
		template = strings.ReplaceAll(template, "**", "*")
	}
	return template
}

// templates visits templates that between them fit every path that a pattern matches.
func (q *query) templates(normal string, visit visitor) bool {
	template := templateOf(normal)
	// A leading star may be empty, if the "/" that starts the path follows it.
	return q.querySpellings(template, visit) ||
		normal[0] == '*' && strings.HasPrefix(template, "/*/") && q.querySpellings(template[2:], visit)
}

// The rest of this file is for one corner of the default dialect. In a URL's
// query, a pattern that has a "?" takes %2F for "/", and other patterns do not. So
// "/*?to=/admin" matches "/?to=%2Fadmin", and "/*/admin" does not. Such a URL can
// be the only answer, and the plainest template would miss it.

// querySpellings visits a template with each spelling of the slashes that can be in its query.
func (q *query) querySpellings(template string, visit visitor) bool {
	mark := strings.IndexByte(template, '?')
	switch {
	case q.dialect() == dialect.Google, mark < 0 && len(q.constraints) == 1:
		return visit(template)
	case mark < 0:
		return q.partialEscapes("", template, visit)
	}
	if q.slashSpellings(template, mark, visit) {
		return true
	}
	// The query may also have begun within an earlier star, before a slash of
	// this pattern or a %2F of another.
	if len(q.constraints) == 1 {
		mark = strings.LastIndexByte(template[:mark], '/')
	}
	for i := range mark {
		if template[i] == '*' && q.Spend(len(template)) && q.slashSpellings(template[:i]+"*?"+template[i:], i, visit) {
			return true
		}
	}
	return false
}

// slashSpellings visits a template with each "/" from an offset on as itself and as %2F.
func (q *query) slashSpellings(template string, from int, visit visitor) bool {
	i := strings.IndexByte(template[from:], '/')
	if i < 0 {
		return visit(template)
	}
	i += from
	// Judge it with a star for each slash that is still to be spelt. A rule that
	// matches even that matches every spelling, and so none need be tried.
	undecided := pattern.FromNormal(q.pathOf(template).Text, []byte(template[:i]+strings.ReplaceAll(template[i:], "/", "*")))
	if possible, _ := q.judge(&undecided); !possible || !q.Spend(costPerTemplate*len(template)) {
		return false
	}
	return q.slashSpellings(template, i+1, visit) || q.slashSpellings(template[:i]+"%2F"+template[i+1:], i, visit)
}

// partialEscapes visits a template as it is, and with each part of a %2F that
// touches a star made whole: "*F" as "*%2F". In a query, patterns with a "?" then
// see a "/" and no "F", which may be just what keeps one of them from matching.
func (q *query) partialEscapes(done, rest string, visit visitor) bool {
	for i := range len(rest) {
		for _, h := range [...]struct{ part, whole, after string }{
			{"*2F", "*%2F", ""}, {"*F", "*%2F", ""}, {"*2*", "*%2F", "*"}, {"%2*", "%2F", "*"}, {"%*", "%2F", "*"},
		} {
			if rest[i] == h.part[0] && strings.HasPrefix(rest[i:], h.part) {
				return q.Spend(costPerTemplate+len(done)+len(rest)) && (q.partialEscapes(done+rest[:i+1], rest[i+1:], visit) ||
					q.partialEscapes(done+rest[:i]+h.whole, rest[i+len(h.part)-len(h.after):], visit))
			}
		}
	}
	return visit(done + rest)
}
