package lint

import (
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/pattern"
)

// spare notes the rules of a gap that its groups seem to lack on purpose, or whose leaks are too slight to mend.
func (l *linter) spare(gap *Gap, found *leakSet) {
	own := gap.Agents[0]
	if !l.search.Spend(own.Size()) {
		return
	}
	allowed, disallowed, isShut := map[string]bool{}, []string(nil), false
	for n := range own.RuleLines {
		if r := l.file.Rule(n); r.Allow {
			allowed[barePath(r.Pattern)] = true
		} else {
			disallowed, isShut = append(disallowed, r.Pattern), isShut || pattern.Blanket(r.Pattern)
		}
	}
	commented, allCommented := l.commentedPaths(own)
	areGuests, areTrainers := every(gap.Agents, l.isGuest), every(gap.Agents, hasPurpose(agent.AITraining))
	hasGooglebot := slices.ContainsFunc(gap.Agents, func(g *group.Group) bool { return agent.Same(g.Token(), "Googlebot") })
	for _, r := range gap.Rules {
		written := l.table.Value(r.Line())
		switch path := barePath(written); {
		case allCommented || commented[path]:
			gap.Spared[r.Line()] = "a comment in this group says that the gap is meant"
		case areGuests && path != "" && allowed[path]:
			gap.Spared[r.Line()] = "an Allow of this group names that path"
		case areTrainers && isShut && len(path) > 1 && path[0] == '?' && strings.HasPrefix(strings.TrimPrefix(written, "/"), "*"):
			gap.Spared[r.Line()] = "this group opens only chosen paths, and that rule is about a query parameter on any path"
		case hasGooglebot && strings.EqualFold(strings.Trim(path, "?&=1"), "amp"):
			gap.Spared[r.Line()] = "AMP pages are made for Googlebot"
		case found.repeated >= minRepeated && l.hasPartsOf(written, disallowed, found):
			gap.Spared[r.Line()] = "this group is a copy of * that disallows only parts of that folder"
		}
	}
}

// hasPartsOf reports whether some of a group's Disallows lie in a folder, and are not copies from "*".
// They would be pointless to an owner who thought that the whole folder was disallowed.
func (l *linter) hasPartsOf(folder string, disallowed []string, found *leakSet) bool {
	return strings.HasSuffix(folder, "/") && l.search.Spend(4*len(disallowed)) && slices.ContainsFunc(disallowed, func(own string) bool {
		part, ok := strings.CutPrefix(own, folder)
		return ok && barePath(part) != "" && !found.inStar[own]
	})
}

func every(agents group.Class, test func(*group.Group) bool) bool {
	return !slices.ContainsFunc(agents, func(g *group.Group) bool { return !test(g) })
}

func hasPurpose(purposes ...agent.Purpose) func(*group.Group) bool {
	return func(g *group.Group) bool { return slices.Contains(purposes, agent.Lookup(g.Token()).Purpose) }
}

// barePath returns a pattern without the ends that people leave off when they mention it.
func barePath(s string) string { return strings.Trim(s, "*/$.") }
