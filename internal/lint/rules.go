package lint

import (
	"maps"
	"slices"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/search"
)

// checkDeadRules reports the rules that decide no URL for any agent in either
// dialect. What is one rule here can be two for Google: "+" and "%2B".
func checkDeadRules(l *linter) {
	alive := make([]bool, l.file.Table.Len()+1)
	rivals := map[int32]index.Rank{}
	l.findAlive(l.classes(), alive, func(line int32, rival index.Rank) { rivals[line] = rival })
	maps.DeleteFunc(rivals, func(line int32, _ index.Rank) bool { return alive[line] })
	if len(rivals) == 0 {
		return
	}
	// Only the suspects need a second opinion.
	for line := range alive {
		_, suspect := rivals[int32(line)]
		alive[line] = !suspect
	}
	l.findAlive(l.asGoogle().Classes(), alive, func(int32, index.Rank) {})
	if l.search.Incomplete() {
		return // some agent that was not reached may need them
	}
	for _, line := range slices.Sorted(maps.Keys(rivals)) {
		if !alive[line] && !l.explained[line] {
			l.reportDead(l.file.Rule(line), l.file.Rule(rivals[line].Line()))
		}
	}
}

// findAlive marks the lines that decide some URL for some audience. It tells
// lost of each rule that decides none for one of them.
func (l *linter) findAlive(classes []group.Class, alive []bool, lost func(line int32, rival index.Rank)) {
	for _, a := range classes {
		count, unknown, last := 0, false, int32(0)
		for line := range a[0].RuleLines {
			count, unknown, last = count+1, unknown || !alive[line], line
		}
		if !l.search.Spend(4 * count) {
			return
		}
		if count == 1 {
			alive[last] = true
		}
		if count == 1 || !unknown {
			continue
		}
		g := l.search.Group(a[0].Sets())
		for r := range g.Rules {
			if alive[r.Line()] || r.Allows() && r.Blanket() { // "Allow: /" is a harmless habit
				continue
			}
			if rival := l.search.Rival(search.Claim{In: g, Rule: r}); rival != 0 {
				lost(r.Line(), rival)
			} else {
				alive[r.Line()] = true
			}
		}
	}
}

func (l *linter) reportDead(r, rival group.Rule) {
	line := int32(r.Line)
	switch {
	case r.Allow == rival.Allow && r.Pattern == rival.Pattern:
		l.reportf(line, Info, "%v repeats line %d, so it decides nothing; remove it", r, rival.Line)
	case r.Allow == rival.Allow && normal(r) == normal(rival):
		// A second spelling, like "%2b" beside "%2B", is meant for parsers that tell them apart.
	case r.Allow == rival.Allow:
		l.reportf(line, Info, "%v decides nothing, because line %d (%v) covers it; remove it", r, rival.Line, rival)
	case len(normal(r)) == len(normal(rival)) && rival.Allow:
		l.reportf(line, Warning, "%v blocks nothing, because line %d (%v) is as long and Allow wins a tie; remove the one that you do not mean",
			r, rival.Line, rival)
	default:
		l.reportf(line, Warning, "%v never applies, because line %d (%v) matches too and is longer; make this pattern the longer one, or remove it",
			r, rival.Line, rival)
	}
}

func normal(r group.Rule) string {
	s, _ := pattern.Normal(r.Pattern, dialect.RFC)
	return s
}

func checkBlocksEverything(l *linter) {
	var blanket int32
	for line := range l.file.Fallback().RuleLines {
		if r := l.file.Rule(line); !r.Allow && pattern.Blanket(r.Pattern) {
			blanket = line
			break
		}
	}
	if blanket == 0 {
		return
	}
	g := l.search.Group(l.file.Fallback().Sets())
	for _, r := range g.Allows {
		if l.search.Rival(search.Claim{In: g, Rule: r}) == 0 {
			return
		}
	}
	l.reportf(blanket, Info, "every crawler without a group of its own is shut out of the whole site; "+
		"if the site should be found, disallow only the paths to keep out")
}
