package lint

import (
	"path"
	"slices"
	"strings"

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

	// AssetsHaveQueries says that the group has an Allow such as "/*.js$", on a site that loads "/a.js?ver=1".
	AssetsHaveQueries bool

	// Unfinished says that the group has nothing in it, and is for crawlers that owners mostly name to keep out.
	Unfinished bool

	advice    string // the message from its URL up to the words "in this group"
	caveatsAt int    // where the message goes on after those; Fix may add to it
}

func (l *linter) newGap(agents group.Class, found *leakSet) *Gap {
	gap := &Gap{Agents: agents, Rules: found.rules, Spared: map[int32]string{}, Vital: map[int32]VitalKind{}}
	hasSearch := slices.ContainsFunc(agents, hasPurpose(agent.Search))
	gap.Unfinished = l.isEmpty(agents[0]) && slices.ContainsFunc(agents, hasPurpose(agent.AITraining)) &&
		!hasSearch && !slices.ContainsFunc(agents, l.isGuest)
	l.spare(gap, found)
	if !hasSearch {
		return gap
	}
	for _, v := range l.src.Vitals() {
		switch r := v.BlockedBy(l.file.Fallback(), &l.search); {
		case r == 0 || !agents[0].Decide(agents[0].Target(v.URL), l.search.Match).Leaks:
		case v.Kind == Asset && l.allowsWithoutQuery(agents[0], v.URL):
			gap.AssetsHaveQueries = true
		case v.Kind == Asset:
			l.spareAsset(gap, &v)
		default:
			gap.Vital[r.Line()] = v.Kind
		}
	}
	return gap
}

// isEmpty reports whether g has no rule and no record of its own.
func (l *linter) isEmpty(g *group.Group) bool {
	if g.Size() > 0 || !l.search.Spend(g.RecordSteps()) {
		return false
	}
	for rec := range g.Records {
		if !rec.IsSitemap {
			return false
		}
	}
	return true
}

// allowsWithoutQuery reports whether an asset has a query, and g lets in on purpose
// a script or a style in the same place that has none, by an Allow that a copy would need a longer form of.
func (l *linter) allowsWithoutQuery(g *group.Group, url string) bool {
	file, _, hasQuery := strings.Cut(url, "?")
	return hasQuery && slices.ContainsFunc(AssetEndings, func(ending string) bool {
		verdict := g.Decide(g.Target(strings.TrimSuffix(file, path.Ext(file))+ending), l.search.Match)
		return verdict.Bypassed > verdict.Rule && !verdict.Leaks
	})
}

// spareAsset notes each rule of a gap that matches an asset: without the one that decides it, the next would.
func (l *linter) spareAsset(gap *Gap, asset *Vital) {
	for _, r := range gap.Rules {
		if l.search.Spend(256) && strings.Contains(r.Pattern, asset.marker) && asset.matches(r.Pattern) {
			gap.Spared[r.Line()] = "a search engine needs such scripts and styles to render pages"
		}
	}
}
