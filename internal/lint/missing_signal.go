package lint

import (
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/record"
)

// A preference is a Content-Signal or Content-Usage record, as read.
type preference struct {
	key, path string
	signals   []record.Signal
	line      int32
}

// A topic is one label of one of the two records.
type topic struct{ key, label string }

func (l *linter) preferences(g *group.Group) (all []preference) {
	for rec := range g.Records {
		for _, key := range []string{record.ContentSignal, record.ContentUsage} {
			if l.search.Spend(8) && record.Is(rec.Key, key) && l.search.Spend(16*len(rec.Value)) {
				path, signals, _ := record.Signals(rec.Value)
				all = append(all, preference{key, path, signals, int32(rec.Line)})
			}
		}
	}
	return all
}

// checkMissingSignal finds named groups that say nothing on a topic of which "*" opts out.
func checkMissingSignal(l *linter) {
	if len(l.src.Classes()) < 2 {
		return
	}
	star, optOuts := l.preferences(l.file.Fallback()), map[topic]bool{}
	if len(star) == 0 {
		l.checkLastSignal()
	}
	star = slices.DeleteFunc(star, func(p preference) bool { return l.Faulty[p.line] })
	for _, p := range star {
		for _, s := range p.signals {
			if s.Value == "no" || s.Value == "n" {
				optOuts[topic{p.key, s.Label}] = true
			}
		}
	}
	if len(optOuts) == 0 {
		return
	}
	counts := l.src.AgentCounts()
	for _, class := range l.src.Classes() {
		if l.search.Spent() || l.shuttingRule(class[0]) != 0 {
			continue
		}
		var lacking group.Class
		var missing []string
		for _, g := range class {
			if texts := l.missingSignals(g, star, optOuts); len(texts) > 0 && (missing == nil || slices.Equal(missing, texts)) {
				lacking, missing = append(lacking, g), texts
			}
		}
		if len(lacking) > 0 {
			l.reportMissingSignal(lacking, missing, counts)
		}
	}
}

// checkLastSignal finds a record that stands apart at the end of the file, as if for all crawlers.
// It is only for the last group, which is often one that may fetch nothing.
func (l *linter) checkLastSignal() {
	last := l.table.Blocks[len(l.table.Blocks)-1]
	for rec := range l.file.RecordsIn(l.file.ApartFrom(last)) {
		if record.Is(rec.Key, record.ContentSignal) || record.Is(rec.Key, record.ContentUsage) {
			l.report(finding(int32(rec.Line), Warning, "this %s belongs to the group at line %d, so other crawlers are not told of it; "+
				"it belongs in each group that it is for, such as *", quote(rec.Key), last.Start))
			return
		}
	}
}

// missingSignals returns the records of "*" that g lacks, cut down to the
// topics that "*" opts out of and that g says nothing on.
func (l *linter) missingSignals(g *group.Group, star []preference, optOuts map[topic]bool) (texts []string) {
	if l.search.Spent() || !l.search.Spend(g.RecordSteps()) || agent.Lookup(g.Token()).IgnoresFile || l.Faulty[g.Line()] {
		return nil
	}
	stated := map[topic]bool{}
	for _, p := range l.preferences(g) {
		for _, s := range p.signals {
			stated[topic{p.key, s.Label}] = true
		}
	}
	for _, p := range star {
		var items []string
		for _, s := range p.signals {
			if t := (topic{p.key, s.Label}); l.search.Spend(128+len(p.path)+2*len(s.Label)+len(s.Value)) && optOuts[t] && !stated[t] {
				items = append(items, s.Label+"="+s.Value)
			}
		}
		if len(items) > 0 {
			texts = append(texts, p.key+": "+strings.TrimSpace(p.path+" "+strings.Join(items, ", ")))
		}
	}
	return texts
}

func (l *linter) reportMissingSignal(agents group.Class, missing []string, agentCounts []int) {
	severity := Info
	if !every(agents, l.isGuest) {
		severity = Warning
	}
	tokens := agents.Tokens()
	f := finding(agents[0].Line(), severity, "the * group does not apply to %s, which may fetch pages and is not told %s%s",
		listOf(tokens), quote(missing[0]), others(len(missing)-1)).about(tokens...)
	for _, a := range agents[0].AgentLines() {
		if b := l.table.Blocks[a.Block]; agentCounts[a.Block] == len(agents) {
			// Between two User-agent lines, a record would miss the agents below it.
			last := b.FirstRule - 1
			for l.table.Kind(last) != lines.Agent {
				last--
			}
			l.adviseHarmless(f, "repeat that in this group", l.src.Insert(last+1, missing...))
			return
		}
	}
	f.Message += "; say so in a group of its own"
	l.report(f)
}
