package search

import (
	"strings"

	"github.com/robots/robots/internal/pattern"
)

// Disjoint reports whether the way two normal patterns begin already shows
// that no path matches both.
func Disjoint(a, b string) bool {
	for i := 0; i < len(a) && i < len(b); i++ {
		if a[i] == '*' || b[i] == '*' || a[i] == '$' || b[i] == '$' {
			return false
		}
		if a[i] != b[i] {
			return true
		}
	}
	return false
}

// Covers reports whether the normal pattern a is seen to match every path that
// b does. It is sure when it says so. A leading star of b may be empty, so that
// case is tried too; and patterns with and without a "?" read %2F differently.
func Covers(a, b string) bool {
	template := templateOf(b)
	return a == b || fits(template, a) && (b[0] != '*' || fits(strings.TrimPrefix(template, "/*"), a)) &&
		strings.Contains(a, "?") == strings.Contains(b, "?")
}

// fits reports whether a normal pattern matches all the paths of a template.
func fits(template, normal string) bool {
	p := pattern.FromNormal([]byte(template), nil)
	return p.Matches(normal)
}

// intersect visits templates that between them fit exactly the paths that fit both
// a and b: one for each way in which their pieces can interleave or overlap.
// For "/*a*" and "/*b*" those are "/*a*b*" and "/*b*a*".
func (q *query) intersect(a, b string, visit visitor) bool {
	// Compare the ends first. If they disagree, every branch would fail, but only at its last byte.
	endA, endB := a[strings.LastIndexByte(a, '*')+1:], b[strings.LastIndexByte(b, '*')+1:]
	return (strings.HasSuffix(endA, endB) || strings.HasSuffix(endB, endA)) && q.interleave(nil, a, b, visit)
}

// interleave builds the templates of intersect a byte at a time. It has built
// done, and a and b are what is left of the two.
func (q *query) interleave(done []byte, a, b string, visit visitor) bool {
	if !q.Spend(costPerTemplate + len(a) + len(b)) {
		return false
	}
	if !strings.Contains(b, "*") {
		a, b = b, a
	}
	if !strings.Contains(a, "*") { // a is plain text, so it is the only path left
		return fits(a, b+"$") && visit(string(done)+a)
	}
	restA, starA := strings.CutPrefix(a, "*")
	restB, starB := strings.CutPrefix(b, "*")
	if starA && starB {
		done = append(done, '*')
		if restA == "" || restB == "" {
			return visit(string(done) + restA + restB)
		}
		if !q.possible(string(done)) {
			return false
		}
	}
	// The next byte of the path is text of both, or text of one within a star of the other.
	return restA != "" && restB != "" && restA[0] == restB[0] && q.interleave(append(done, restA[0]), restA[1:], restB[1:], visit) ||
		starB && restA != "" && q.interleave(append(done, restA[0]), restA[1:], b, visit) ||
		starA && restB != "" && q.interleave(append(done, restB[0]), a, restB[1:], visit)
}
