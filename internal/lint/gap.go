package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/pattern"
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
	if paths, all := l.commentedPaths(agents[0]); all || len(paths) > 0 {
		for _, r := range rules {
			if all || paths[barePath(l.table.Value(r.Line()))] {
				gap.Spared[r.Line()] = "a comment in this group says that the gap is meant"
			}
		}
	}
	l.spareByOwnRules(gap)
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

// spareByOwnRules notes the rules whose leaks the group's own rules show to be meant, or too slight to mend.
func (l *linter) spareByOwnRules(gap *Gap) {
	own := gap.Agents[0]
	if !l.search.Spend(own.Size()) {
		return
	}
	areGuests := !slices.ContainsFunc(gap.Agents, func(g *group.Group) bool { return !l.isGuest(g) })
	areTrainers := !slices.ContainsFunc(gap.Agents, func(g *group.Group) bool { return agent.Lookup(g.Token()).Purpose != agent.AITraining })
	if !areGuests && !areTrainers {
		return
	}
	allowed, isShut := map[string]bool{}, false
	for n := range own.RuleLines {
		if r := l.file.Rule(n); r.Allow {
			allowed[barePath(r.Pattern)] = true
		} else if pattern.Blanket(r.Pattern) {
			isShut = true
		}
	}
	for _, r := range gap.Rules {
		switch path := barePath(l.table.Value(r.Line())); {
		case areGuests && path != "" && allowed[path]:
			gap.Spared[r.Line()] = "an Allow of this group names that path"
		case areTrainers && isShut && len(path) > 1 && path[0] == '?' && strings.HasPrefix(strings.TrimPrefix(r.Pattern, "/"), "*"):
			gap.Spared[r.Line()] = "this group opens only chosen paths, and that rule is about a query parameter on any path"
		}
	}
}

// commentedPaths returns the paths that comments in g's blocks say are let in:
// "User-agent: Applebot # Allow /tickets", or a Disallow that is commented out.
// It also reports whether one lets in all paths, as "# Allow everything" does.
func (l *linter) commentedPaths(g *group.Group) (paths map[string]bool, all bool) {
	const stepsPerLine = 64
	if !l.src.hasComments {
		return nil, false
	}
	paths = map[string]bool{}
	for _, a := range g.AgentLines() {
		b := l.table.Blocks[a.Block]
		// The comments right above a User-agent line are about its block.
		start, end := l.src.CommentsAbove(b.Start), b.End
		if end <= l.table.Len() {
			end = l.src.CommentsAbove(end)
		}
		for n := start; n < end && !l.search.Spent(); n++ {
			line := l.src.Line(n)
			if l.search.Spend(stepsPerLine + len(line.Text)); line.Comment == "" {
				continue
			}
			all = all || !g.HasDisallow() && saysEverything.MatchString(line.Comment) && !saysOtherwise.MatchString(line.Comment)
			if !saysAllowed.MatchString(line.Comment) {
				continue
			}
			for word := range strings.FieldsFuncSeq(line.Comment, func(r rune) bool { return strings.ContainsRune(" \t:,\"'", r) }) {
				if pattern.Valid(word) {
					paths[barePath(word)] = true
				}
			}
		}
	}
	return paths, all
}

var (
	saysAllowed    = regexp.MustCompile(`(?i)^[#\s]*(allow|disallow\s*:)`)
	saysEverything = regexp.MustCompile(`(?i)\b(allow|access|crawl|index)\b.*\beverything\b|\b(full|complete|unrestricted|unlimited) access\b`)
	saysOtherwise  = regexp.MustCompile(`(?i)\b(except|but|else|other|not?|don.?t|never)\b`)
)

// barePath returns a pattern without the ends that people leave off when they mention it.
func barePath(s string) string { return strings.Trim(s, "*/$.") }
