package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/search"
)

func checkMissingDisallow(l *linter) {
	if len(l.src.Classes()) < 2 {
		return
	}
	finder := newLeakFinder(l.src, &l.search)
	for _, class := range l.src.Classes() {
		if len(finder.guarded) == 0 || l.full() || len(class) == 1 && class[0].Token() == agent.Any {
			continue
		}
		found := finder.leaks(class[0])
		if found == nil {
			return
		}
		if len(found.rules) == 0 {
			continue
		}
		parts := l.divide(class)
		switch {
		case every(parts.readers, func(g *group.Group) bool { return agent.IsDefunct(g.Token()) }):
			l.reportMeant(parts.readers, found, "but that service has closed")
		case found.tailored || l.isTailoredForGuests(parts.readers, found):
			f := leakFinding(parts.readers, Info, notApplied, describeLeaks(found)+
				"; this group repeats other rules of *, so these are probably left out on purpose")
			f.Tailored = true
			l.reportLeakFinding(f, found)
		default:
			l.reportGap(parts.readers, found, finder.star)
		}
		l.reportMeant(parts.guests, found, "a group that disallows nothing is the usual way to let such a crawler in, so this is probably meant")
		if len(parts.unbound) > 0 {
			l.reportLeakFinding(leakFinding(parts.unbound, Info, "%s would ignore the * group even if not named here, and may fetch %s", describeLeaks(found)), found)
		}
	}
}

// The parts of a class differ in what their leaks mean.
type parts struct {
	readers group.Class // would have obeyed "*", so their group opened the URLs
	guests  group.Class // were let in on purpose, by a group that disallows nothing
	unbound group.Class // never read "*", so their group opened nothing
}

func (l *linter) divide(class group.Class) (p parts) {
	letsIn := class[0].Size() > 0 && !class[0].HasDisallow() // it has rules, and none keeps anything out
	for _, g := range class {
		switch c := agent.Lookup(g.Token()); {
		case l.namesNoCrawler(g):
		case !c.ReadsStar():
			p.unbound = append(p.unbound, g)
		case letsIn && l.isGuest(g) && !l.hasCrawlDelay(g):
			p.guests = append(p.guests, g)
		case len(p.readers) == 0 || !l.src.Ignores(g.Line(), MissingDisallow): // a comment on the first silences them all
			p.readers = append(p.readers, g)
		}
	}
	return p
}

// namesNoCrawler reports whether every line that names g was found at fault.
func (l *linter) namesNoCrawler(g *group.Group) bool {
	return !slices.ContainsFunc(g.AgentLines(), func(a group.AgentLine) bool { return !l.Faulty[a.Line] })
}

func (l *linter) isGuest(g *group.Group) bool {
	return agent.IsGuest(g.Token(), l.table.Value(g.Line()))
}

func (l *linter) hasCrawlDelay(g *group.Group) bool {
	if !l.search.Spend(g.RecordSteps()) {
		return false
	}
	delay, _ := g.CrawlDelay()
	return delay > 0
}

// reportGap reports the leaks of agents that would have obeyed "*".
func (l *linter) reportGap(agents group.Class, found *leakSet, star *search.Group) {
	l.search.Spend(8 * len(found.rules))
	gap := l.newGap(agents, found)
	var spared []string
	var why string // for the first of them
	advised := &leakSet{first: slices.DeleteFunc(slices.Clone(found.first), func(leak Leak) bool { return gap.Spared[int32(leak.Rule.Line)] != "" })}
	for _, r := range found.rules {
		if gap.Spared[r.Line()] == "" {
			advised.rules = append(advised.rules, r)
		} else {
			spared, why = append(spared, fmt.Sprint(r.Line())), cmp.Or(why, gap.Spared[r.Line()])
		}
	}
	if len(advised.first) == 0 {
		l.reportMeant(agents, found, why+", so leave it so")
		return
	}

	gap.advice = "repeat those rules"
	if len(advised.rules) == 1 {
		gap.advice = "repeat that rule"
	}
	gap.advice = describeLeaks(advised) + "; " + gap.advice
	f := leakFinding(agents, Warning, notApplied, gap.advice+" in this group")
	f.Gap, gap.caveatsAt = gap, len(f.Message)
	if len(spared) > 0 {
		f.Message += ", but not line " + listOf(spared) + " (" + why + ")"
	}
	if len(agents[0].Sets().Exceptions().Unprefixed) > 0 {
		f.Message += ", with longer forms of its wildcard Allows so that those still win"
		if gap.AssetsHaveQueries {
			f.Message += ` (and forms that end in ".js?" and ".css?", since this site's scripts and styles have a query)`
		}
	} else if len(star.Sets.Exceptions().All) > 0 {
		f.Message += ", with any Allow that makes an exception"
	}
	f.Message += `, or mark the gap as meant with "# ` + IgnoreDirective + " " + string(MissingDisallow) + `"`
	if gap.Unfinished {
		f.Message += `; the group has no rule at all, so if it is there to keep crawlers out, write "Disallow: /" in it instead`
	}
	l.reportLeakFinding(f, found)
}

// notApplied is the format of most messages, for the agents and then what they may fetch.
const notApplied = "the * group does not apply to %s, which may fetch %s"

// reportMeant reports leaks that are no cause for a warning, and why not.
func (l *linter) reportMeant(agents group.Class, found *leakSet, why string) {
	if len(agents) > 0 {
		l.reportLeakFinding(leakFinding(agents, Info, notApplied, describeLeaks(found)+"; "+why), found)
	}
}

func (l *linter) reportLeakFinding(f Finding, found *leakSet) {
	f.Leaks, f.Omitted = found.first, len(found.rules)-len(found.first)
	for _, token := range f.Agents {
		l.leaking[token] = true
	}
	l.report(f)
}

// leakFinding fills a format with some agents and a text.
func leakFinding(agents group.Class, severity Severity, format, text string) Finding {
	tokens := agents.Tokens()
	return finding(agents[0].Line(), severity, format, listOf(tokens), text).about(tokens...)
}

// describeLeaks gives a URL and the rules that it stands for.
func describeLeaks(found *leakSet) string {
	first := found.first[0]
	text := fmt.Sprintf("%s despite line %d (%v)", printable.Short(first.URL), first.Rule.Line, first.Rule)
	if more := len(found.rules) - 1; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}
