package lint

import (
	"fmt"
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/record"
)

func checkOutsideGroup(l *linter) {
	end := l.table.Len() + 1
	if len(l.table.Blocks) > 0 {
		end = l.table.Blocks[0].Start
	}
	if l.NotRobots || l.lostAgent != 0 && l.lostAgent < end {
		return
	}
	var rules tally
	for n := int32(1); n < end; n++ {
		if l.table.Kind(n).IsRule() && l.table.Value(n) != "" && !l.silent(n) {
			rules.add(n)
		}
	}
	var records []Finding
	first := rules.first
	for rec := range l.file.RecordsIn(lines.Span{Start: 1, End: end}) {
		isKey := func(name string) bool { return record.Is(rec.Key, name) }
		if slices.ContainsFunc([]string{record.CrawlDelay, record.RequestRate, record.ContentSignal, record.ContentUsage}, isKey) {
			first = min(first, int32(rec.Line))
			records = append(records, finding(int32(rec.Line), Warning,
				"no crawler obeys this %s, because no User-agent line is above it; it belongs in each group that it is for", quote(rec.Key)))
		}
	}
	if rules.count > 0 { // one User-agent line serves the records too
		l.advise(finding(rules.first, Error, "no crawler obeys %v%s, because no User-agent line is above it", l.file.Rule(rules.first), rules.others()),
			`write "User-agent: *" first`, l.src.Insert(first, "User-agent: *"))
		return
	}
	for _, f := range records {
		l.report(f)
	}
}

// checkFusedGroups looks for a record between two User-agent lines of one run.
// Its owner saw two groups there, but only a rule ends a run (RFC 9309, 2.2.4).
func checkFusedGroups(l *linter) {
	var inStar map[string]bool // the patterns that "*" disallows, less blankets
	for _, b := range l.table.Blocks {
		parts := l.runParts(b)
		if len(parts) < 2 {
			continue
		}
		taken := l.firstDisallow(b.Rules())
		if taken == 0 {
			continue
		}
		if inStar == nil {
			inStar = map[string]bool{"": true}
			for n := range l.file.Fallback().RuleLines {
				r := l.file.Rule(n)
				inStar[r.Pattern] = inStar[r.Pattern] || !r.Allow && !pattern.Blanket(r.Pattern)
			}
		}
		// Taking rules that "*" has too leaves a crawler no worse off than with no group.
		harmless := true
		for n := b.FirstRule; n < b.End && harmless; n++ {
			harmless = l.table.Kind(n) != lines.Disallow || inStar[l.table.Value(n)]
		}
		l.reportFused(parts, taken, harmless)
	}
}

// reportFused reports the parts of a run, which take the rules of its last.
func (l *linter) reportFused(parts []runPart, taken int32, harmless bool) {
	owners := parts[len(parts)-1]
	owned := map[string]bool{}
	for _, token := range owners.tokens {
		owned[agent.Key(token)] = true
	}
	for _, part := range parts[:len(parts)-1] {
		tokens := slices.DeleteFunc(part.tokens, func(token string) bool { return owned[agent.Key(token)] })
		if len(tokens) == 0 {
			continue
		}
		for n := part.line; n < part.end; n++ {
			l.fused[n] = true
		}
		f := finding(part.line, Warning, "the group for %s has no rule to end it, so it runs on and takes the rules below line %d, such as %v",
			listOf(tokens), owners.line, l.file.Rule(taken)).about(tokens...)
		isStar := slices.Contains(tokens, agent.Any)
		if isStar && pattern.Blanket(l.table.Value(taken)) {
			f.Message += ", which shuts out every crawler without a group of its own, search engines too"
		}
		switch {
		case l.Faulty[part.end-1]: // a rule that was misspelt, or a record that Google takes for one
		case harmless && !isStar:
			f.Severity, f.Message = Info, f.Message+"; * has those too, so this does no harm"
			l.report(f)
		case pattern.Blanket(l.table.Value(taken)) && part.line == parts[0].line && (isStar && len(tokens) == 1 || !l.starDisallows) && !l.silent(part.line):
			l.adviseHarmless(f, fmt.Sprintf("write %q below line %d to let it in", endGroup, part.end-1), l.src.Insert(part.end, endGroup))
		default:
			f.Message += "; end it with the rules that it should have"
			if !isStar && l.starDisallows {
				f.Message += ", such as those of *"
			}
			l.report(f)
		}
	}
}

// A runPart is some User-agent lines with no record between them, and the records below them.
type runPart struct {
	line, end int32
	tokens    []string
}

// runParts returns the parts of b's run, or nil if no record could divide it.
func (l *linter) runParts(b lines.Block) (parts []runPart) {
	fresh := true
	for n := b.Start; n < b.FirstRule && b.FirstRule-b.Start > 2; n++ {
		switch kind := l.table.Kind(n); {
		case kind == lines.None:
			continue
		case kind != lines.Agent:
			fresh = true
		case fresh:
			parts, fresh = append(parts, runPart{line: n}), false
			fallthrough
		default:
			if token := agent.FromLine(l.table.Value(n), dialect.RFC); token != "" {
				parts[len(parts)-1].tokens = append(parts[len(parts)-1].tokens, token)
			}
		}
		parts[len(parts)-1].end = n + 1
	}
	return parts
}

// firstDisallow returns the first line of s that disallows something, or 0.
func (l *linter) firstDisallow(s lines.Span) int32 {
	for n := s.Start; n < s.End; n++ {
		if l.table.Kind(n) == lines.Disallow && pattern.Valid(l.table.Value(n)) {
			return n
		}
	}
	return 0
}

func checkEmptyGroup(l *linter) {
	last := int32(len(l.table.Blocks) - 1)
	if last < 0 || l.table.Blocks[last].FirstRule < l.table.Blocks[last].End {
		return
	}
	for n := l.table.Blocks[last].Start; n <= l.table.Len(); n++ {
		if l.Faulty[n] && l.table.Kind(n) != lines.Agent && l.table.Kind(n) != lines.Sitemap {
			return // it may be the rule that was meant
		}
	}
	var empty group.Class // "*" with no rules is only a way to say that all is allowed
	severity := Info
	for _, g := range l.file.Groups() {
		if g.AgentLines()[0].Block == last && g.Token() != agent.Any && !l.Faulty[g.Line()] && !l.leaking[g.Token()] {
			if empty = append(empty, g); agent.Lookup(g.Token()).ReadsStar() && l.starDisallows {
				severity = Warning
			}
		}
	}
	if len(empty) > 0 {
		tokens := empty.Tokens()
		l.report(finding(empty[0].Line(), severity, `the group for %s has no rules, so it allows every URL, whatever the * group says; `+
			`it needs its rules, or "Allow: /" to show that this is meant`, listOf(tokens)).about(tokens...))
	}
}
