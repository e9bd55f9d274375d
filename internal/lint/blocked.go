package lint

import (
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/search"
)

// shuttingRule returns the line of a Disallow by which g shuts the whole site, or 0.
func (l *linter) shuttingRule(g *group.Group) int32 {
	if !l.search.Spend(g.Size()) {
		return 0
	}
	for n := range g.RuleLines {
		if l.table.Kind(n) == lines.Disallow && pattern.Blanket(l.table.Value(n)) {
			rules := l.search.Group(g.Sets())
			decides := func(r index.Rule) bool { return l.search.ShadowedBy(search.Constraint{In: rules, Rule: r}) == 0 }
			if slices.ContainsFunc(rules.Allows, decides) {
				return 0
			}
			return n
		}
	}
	return 0
}

// shutOnPurpose is shuttingRule, but 0 if that is the symptom of a fault that has its own finding.
func (l *linter) shutOnPurpose(g *group.Group) int32 {
	n := l.shuttingRule(g)
	if l.Faulty[n] || slices.ContainsFunc(g.AgentLines(), func(a group.AgentLine) bool { return l.fused[a.Line] || l.Faulty[a.Line] }) {
		return 0
	}
	return n
}

func checkBlocksEverything(l *linter) {
	n := l.shutOnPurpose(l.file.Fallback())
	if n == 0 {
		return
	}
	if lost := l.commentedAgentAbove(n); lost != 0 {
		l.report(finding(n, Warning, "the User-agent on line %d is commented out, so this rule joins the * group and shuts search engines "+
			"and every other crawler without a group of its own out of the whole site; if that is not meant, comment this line out too", lost))
	} else {
		l.report(finding(n, Info, "every crawler without a group of its own is shut out of the whole site; "+
			"if the site should be found, disallow only the paths to keep out"))
	}
}

func checkBlockedSearch(l *linter) {
	for _, name := range searchEngines {
		g := l.file.Crawler(name)
		if g.Token() == agent.Any {
			continue
		}
		n := l.shutOnPurpose(g)
		switch {
		case n == 0 || l.shuttingRule(l.file.Fallback()) != 0:
		case agent.Same(g.Token(), name) && l.meansToShut(g):
			l.report(finding(g.Line(), Info, "line %d (%v) shuts %s out of the whole site, which looks meant", n, l.file.Rule(n), name).about(name))
		case agent.Same(g.Token(), name):
			l.report(finding(g.Line(), Warning, "line %d (%v) shuts %s out of the whole site, which will drop out of its search results, though other crawlers may enter; "+
				"if the site should be found, take %[3]s out of this group", n, l.file.Rule(n), name).about(name))
		default:
			l.report(finding(g.Line(), Info, "%s has no group of its own and is documented to obey this one, in which line %d (%v) shuts the whole site",
				name, n, l.file.Rule(n)).about(name))
		}
	}
}

// meansToShut reports whether a file shows that shutting out a search engine is no slip: a
// comment on its group says so, or the two big ones and another each have such a group.
func (l *linter) meansToShut(g *group.Group) bool {
	isShutAlone := func(name string) bool {
		own := l.file.Lookup(name)
		if own == nil {
			return false
		}
		b := l.blockOf(own.Line())
		return b.FirstRule == b.Start+1 && l.shuttingRule(own) != 0
	}
	return l.commentsSayBlock(g) && isShutAlone(g.Token()) ||
		isShutAlone("Googlebot") && isShutAlone("bingbot") && slices.ContainsFunc([]string{"Baiduspider", "Yandex", "YandexBot", "Slurp"}, isShutAlone)
}

// A blockage is a Disallow that keeps search engines from vital URLs of one kind.
type blockage struct {
	line   int32
	vital  *Vital // the first that it blocks
	group  *group.Group
	agents []string
}

// blockages returns the Disallows that keep search engines from vital URLs of some kind.
func (l *linter) blockages(kind VitalKind) (all []blockage) {
	vitals, places := l.src.Vitals(), map[int32]int{}
	var last *group.Group
	var blocked []int // the places in all of what last blocks
	for _, name := range searchEngines {
		if g := l.file.Crawler(name); last == nil || g.Token() != last.Token() { // both mostly obey "*"
			last, blocked = g, blocked[:0]
			for i := range vitals {
				if v := &vitals[i]; v.Kind == kind && !l.Faulty[v.Line] {
					if r := v.BlockedBy(g, &l.search); r != 0 && !l.Faulty[r.Line()] {
						if _, known := places[r.Line()]; !known {
							places[r.Line()], all = len(all), append(all, blockage{line: r.Line(), vital: v, group: g})
						}
						blocked = append(blocked, places[r.Line()])
					}
				}
			}
		}
		for _, i := range blocked {
			if !slices.Contains(all[i].agents, name) {
				all[i].agents = append(all[i].agents, name)
			}
		}
	}
	return all
}

func checkBlockedSitemap(l *linter) {
	for _, b := range l.blockages(Sitemap) {
		l.report(finding(b.vital.Line, Warning, "%s may not fetch this sitemap, because of line %d (%v); "+
			"if it is on this host, add an Allow for it, and for any that it lists, to that group, or drop this line if its pages are blocked too", listOf(b.agents), b.line, l.file.Rule(b.line)).about(b.agents...))
	}
}

func checkBlockedAssets(l *linter) {
	for _, b := range l.blockages(Asset) {
		if b.vital.sure && !l.hasAllowWith(b.group, b.vital.marker) {
			l.report(finding(b.line, Warning, "%v keeps %s from the scripts or styles that pages are rendered with, so those may be indexed empty or broken; "+
				"block only the files that pages do not load", l.file.Rule(b.line), listOf(b.agents)).about(b.agents...))
		} else {
			l.report(finding(b.line, Info, "%v keeps %s from files such as %s; if pages load their scripts or styles from there, they may be indexed broken",
				l.file.Rule(b.line), listOf(b.agents), b.vital.URL).about(b.agents...))
		}
	}
}

// hasAllowWith reports whether an Allow of g holds some text. Its owner has
// then thought of the assets, and may have let in the ones that matter.
func (l *linter) hasAllowWith(g *group.Group, text string) bool {
	for n := range g.RuleLines {
		if l.table.Kind(n) == lines.Allow && strings.Contains(l.table.Value(n), text) {
			return true
		}
	}
	return false
}
