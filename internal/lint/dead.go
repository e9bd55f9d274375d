package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/search"
)

// checkDeadRules reports the rules that decide no URL for any agent in either
// dialect. What is one rule here can be two for Google: "+" and "%2B".
func checkDeadRules(l *linter) {
	alive := make([]bool, l.table.Len()+1)
	for _, class := range l.src.Classes() {
		// Pasted headers all name "Mozilla", and their owner did not mean them to merge.
		if g := class[0]; len(g.AgentLines()) > 1 && l.namesNoCrawler(g) && l.search.Spend(g.Size()) {
			for n := range g.RuleLines {
				alive[n] = true
			}
		}
	}
	rivals := map[int32]index.Rank{}
	l.findAlive(l.src.Classes(), alive, func(line int32, rival index.Rank) { rivals[line] = rival })
	maps.DeleteFunc(rivals, func(line int32, _ index.Rank) bool { return alive[line] })
	if len(rivals) == 0 {
		return
	}
	// Only the suspects need a second opinion.
	for line := range alive {
		_, suspect := rivals[int32(line)]
		alive[line] = !suspect
	}
	l.findAlive(l.src.Google().Classes(), alive, func(int32, index.Rank) {})
	if l.search.Incomplete() {
		return // some agent that was not reached may need them
	}
	gone := map[int32]bool{} // so that the advice is safe when all of it is followed
	for _, line := range slices.Sorted(maps.Keys(rivals)) {
		if !alive[line] && !l.Faulty[line] && !l.silent(line) {
			l.reportDead(l.file.Rule(line), l.file.Rule(rivals[line].Line()), gone)
		}
	}
}

// findAlive marks the lines that decide some URL for some class of agents. It tells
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
			if rival := l.search.ShadowedBy(search.Constraint{In: g, Rule: r}); rival != 0 {
				lost(r.Line(), rival)
			} else {
				alive[r.Line()] = true
			}
		}
	}
}

func (l *linter) reportDead(r, rival group.Rule, gone map[int32]bool) {
	n := int32(r.Line)
	var f Finding
	switch {
	case r.Allow == rival.Allow && r.Pattern == rival.Pattern:
		f = finding(n, Info, "%v repeats line %d, so it decides nothing", r, rival.Line)
	case r.Allow == rival.Allow && normal(r) == normal(rival):
		return // a second spelling, like "%2b" beside "%2B", is meant for parsers that tell them apart
	case r.Allow == rival.Allow:
		f = finding(n, Info, "%v decides nothing, because line %d (%v) covers it", r, rival.Line, rival)
	case rival.Allow && strings.TrimRight(rival.Pattern, "*") == strings.TrimRight(r.Pattern, "*") && (rival.Line > r.Line+1 || l.repeatsStar(r)):
		// The owner came back to open these URLs, or opened them in a copy of "*", and that works.
		f = finding(n, Info, "%v blocks nothing, because line %d (%v) opens the same URLs again", r, rival.Line, rival)
	case len(normal(r)) == len(normal(rival)) && rival.Allow:
		f = finding(n, Warning, "%v blocks nothing, because line %d (%v) is as long and Allow wins a tie; decide which of the two you mean", r, rival.Line, rival)
	default:
		f = finding(n, Warning, "%v never applies, because line %d (%v) matches too and is longer; to apply, it must be the longer one", r, rival.Line, rival)
	}
	// In a file that Google cuts short, the rival may be past the cut.
	if f.Severity == Warning || len(l.src.Data) > lines.GoogleMaxBytes {
		l.report(f)
		return
	}
	remedy, edit := l.src.removal(n, gone)
	gone[n] = true
	l.adviseHarmless(f, remedy, edit)
}

// repeatsStar reports whether a Disallow of a named group is a copy of one that decides URLs for "*".
func (l *linter) repeatsStar(r group.Rule) bool {
	if l.search.Spent() {
		return false
	}
	// The pattern with a "*" added, read as a URL, is a typical one that it matches.
	decider := l.search.Match(l.file.Fallback().Sets(), strings.TrimSuffix(r.Pattern+"*", "$*"), dialect.RFC)
	return !decider.Allows() && l.table.Value(decider.Line()) == r.Pattern
}

func normal(r group.Rule) string {
	s, _ := pattern.Normal(r.Pattern, dialect.RFC)
	return s
}
