package lint

import (
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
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

func (l *linter) newGap(agents group.Class, found *leakSet) *Gap {
	gap := &Gap{agents, found.rules, map[int32]string{}, map[int32]VitalKind{}}
	l.spare(gap, found)
	if !slices.ContainsFunc(agents, hasPurpose(agent.Search)) {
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
