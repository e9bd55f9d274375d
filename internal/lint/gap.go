package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/search"
)

// A Gap is some agents that share their rules, and the Disallows of "*" that they lack.
type Gap struct {
	Agents group.Class
	Rules  []index.Rule // in file order; Gaps of groups that are written alike share the slice

	// Spared says, by line, why some of those Rules are better not repeated.
	Spared map[int32]string

	// Vital holds the lines of Rules that should be repeated, but that as they
	// stand would keep a search engine from the home page or a sitemap.
	Vital map[int32]VitalKind
}

func (l *linter) newGap(agents group.Class, rules []index.Rule) *Gap {
	gap := &Gap{agents, rules, map[int32]string{}, map[int32]VitalKind{}}
	if paths := l.commentedPaths(agents[0]); len(paths) > 0 {
		for _, r := range rules {
			if paths[barePath(l.table.Value(r.Line()))] {
				gap.Spared[r.Line()] = "a comment in this group says that the gap is meant"
			}
		}
	}
	if !slices.ContainsFunc(agents, func(g *group.Group) bool { return agent.Lookup(g.Token()).Purpose == agent.Search }) {
		return gap
	}
	for _, v := range l.src.Vitals() {
		switch r := v.BlockedBy(l.file.Fallback(), &l.search); {
		case r == 0 || !agents[0].Decide(agents[0].Target(v.URL), l.search.Match).Leaks:
		case v.Kind == Asset:
			gap.Spared[r.Line()] = "a search engine needs such scripts and styles to render pages"
		default:
			gap.Vital[r.Line()] = v.Kind
		}
	}
	return gap
}

// commentedPaths returns the paths that comments in g's blocks say are let in:
// "User-agent: Applebot # Allow /tickets", or a Disallow that is commented out.
func (l *linter) commentedPaths(g *group.Group) map[string]bool {
	const stepsPerLine = 64
	if !l.src.hasComments {
		return nil
	}
	paths := map[string]bool{}
	for _, a := range g.AgentLines() {
		b := l.table.Blocks[a.Block]
		// The comments right above a User-agent line are about its block.
		start, end := l.src.CommentsAbove(b.Start), b.End
		if end <= l.table.Len() {
			end = l.src.CommentsAbove(end)
		}
		for n := start; n < end && !l.search.Spent(); n++ {
			line := l.src.Line(n)
			if l.search.Spend(stepsPerLine + len(line.Text)); !saysAllowed.MatchString(line.Comment) {
				continue
			}
			for word := range strings.FieldsFuncSeq(line.Comment, func(r rune) bool { return strings.ContainsRune(" \t:,\"'", r) }) {
				if pattern.Valid(word) {
					paths[barePath(word)] = true
				}
			}
		}
	}
	return paths
}

var saysAllowed = regexp.MustCompile(`(?i)^[#\s]*(allow|disallow\s*:)`)

// barePath returns a pattern without the ends that people leave off when they mention it.
func barePath(s string) string { return strings.Trim(s, "*/$.") }

// isTailored reports whether a group looks like a copy of "*" that was cut down
// for its crawler. Its owner knows that groups inherit nothing, and what they
// left out is often the very content that the crawler is there for.
//
// It must repeat several rules. Then either it lacks as many rules as it repeats,
// or it skips several among them and has a rule of its own. A copy that has only
// fallen a little behind is not tailored.
func (f *leakFinder) isTailored(own *search.Group, copied map[string]bool, leaked []index.Rule) bool {
	const minRepeated, minSkipped = 4, 3
	if len(leaked) < minSkipped {
		return false
	}
	repeated, lastRepeated := 0, int32(0)
	for _, d := range f.guarded {
		if copied[d.Pattern] {
			repeated, lastRepeated = repeated+1, max(lastRepeated, d.Line())
		}
	}
	switch {
	case repeated < minRepeated:
		return false
	case len(leaked) >= repeated && len(leaked) > minRepeated:
		return true
	case leaked[minSkipped-1].Line() > lastRepeated || !f.search.Spend(64*(len(f.star.Allows)+len(f.star.Disallows))):
		return false
	}
	hasOwn := func(rules, star []index.Rule) bool {
		inStar := index.Patterns(star)
		return slices.ContainsFunc(rules, func(r index.Rule) bool { return !inStar[r.Pattern] && !r.Blanket() })
	}
	return hasOwn(own.Allows, f.star.Allows) || hasOwn(own.Disallows, f.star.Disallows)
}
