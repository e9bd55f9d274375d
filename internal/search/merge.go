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
// b does. It is sure when it says so.
func Covers(a, b string) bool {
	outline := outlineOf(b)
	return a == b || fits(outline, a) && (b[0] != '*' || fits(strings.TrimPrefix(outline, "/*"), a)) &&
		strings.Contains(a, "?") == strings.Contains(b, "?")
}

func fits(outline, normal string) bool {
	p := pattern.Path{Text: []byte(outline)}
	return p.Matches(normal)
}

// merge visits outlines that between them fit exactly the paths that fit both
// a and b: one for each way in which their pieces can interleave or overlap.
func (q *query) merge(a, b string, visit visitor) bool {
	// Ends that disagree would otherwise be met at the bottom of every branch.
	endA, endB := a[strings.LastIndexByte(a, '*')+1:], b[strings.LastIndexByte(b, '*')+1:]
	return (strings.HasSuffix(endA, endB) || strings.HasSuffix(endB, endA)) && q.weave(nil, a, b, visit)
}

// weave goes on with a merge that has got as far as done, with a and b to go.
func (q *query) weave(done []byte, a, b string, visit visitor) bool {
	if !q.Spend(32 + len(a) + len(b)) {
		return false
	}
	if !strings.Contains(b, "*") {
		a, b = b, a
	}
	if !strings.Contains(a, "*") { // nothing is left to choose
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
	return restA != "" && restB != "" && restA[0] == restB[0] && q.weave(append(done, restA[0]), restA[1:], restB[1:], visit) ||
		starB && restA != "" && q.weave(append(done, restA[0]), restA[1:], b, visit) ||
		starA && restB != "" && q.weave(append(done, restB[0]), a, restB[1:], visit)
}
