package lint

import (
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/record"
)

func checkOutsideGroup(l *linter) {
	t := &l.file.Table
	end := t.Len() + 1
	if len(t.Blocks) > 0 {
		end = t.Blocks[0].Start
	}
	if l.foreign || l.lostAgent != 0 && l.lostAgent < end {
		return
	}
	var rules []int32
	for n := int32(1); n < end; n++ {
		if t.Kind(n).IsRule() && t.Value(n) != "" && !l.ignores[ignore{int(n), RuleOutsideGroup}] {
			rules = append(rules, n)
		}
	}
	if len(rules) > 0 {
		l.reportf(rules[0], Error, `no crawler obeys %v%s, because no User-agent line is above it; put "User-agent: *" first`,
			l.file.Rule(rules[0]), others(len(rules)-1))
	}
	for rec := range l.file.RecordsIn(lines.Span{Start: 1, End: end}) {
		if record.Is(rec.Key, record.CrawlDelay) || record.Is(rec.Key, record.RequestRate) {
			l.reportf(int32(rec.Line), Warning, "no crawler obeys this %s, because no User-agent line is above it; move it into a group", quote(rec.Key))
		}
	}
}

// checkFusedGroups looks for a record between two User-agent lines of one run.
// Its owner saw two groups there, but only a rule ends a run (RFC 9309, 2.2.4).
func checkFusedGroups(l *linter) {
	t := &l.file.Table
	// Taking rules that "*" has too leaves a crawler no worse off than with no group.
	var inFallback map[string]bool
	takesOnlyFallback := func(b lines.Block) bool {
		if inFallback == nil {
			inFallback = map[string]bool{"": true}
			for n := range l.file.Fallback().RuleLines {
				r := l.file.Rule(n)
				inFallback[r.Pattern] = inFallback[r.Pattern] || !r.Allow && !pattern.Blanket(r.Pattern)
			}
		}
		for n := b.FirstRule; n < b.End; n++ {
			if t.Kind(n) == lines.Disallow && !inFallback[t.Value(n)] {
				return false
			}
		}
		return true
	}
	for _, b := range t.Blocks {
		parts := l.runParts(b)
		taken := l.firstDisallow(b.Rules())
		if len(parts) < 2 || taken == 0 {
			continue
		}
		owners := parts[len(parts)-1]
		owned := map[string]bool{}
		for _, token := range owners.tokens {
			owned[agent.Key(token)] = true
		}
		severity, remedy := Warning, `end it with the rules that it should have, or "Allow: /" for none`
		if takesOnlyFallback(b) {
			severity, remedy = Info, "* has those too, so this does no harm; to make it plain, repeat them in this group"
		}
		for _, part := range parts[:len(parts)-1] {
			tokens := slices.DeleteFunc(part.tokens, func(token string) bool { return owned[agent.Key(token)] })
			if len(tokens) > 0 {
				l.reportFor(tokens, part.line, severity, "the group for %s has no rule to end it, so it runs on and takes the rules below line %d, such as %v; %s",
					listOf(tokens), owners.line, l.file.Rule(taken), remedy)
			}
		}
	}
}

// A runPart is some User-agent lines with no record between them.
type runPart struct {
	line   int32
	tokens []string
}

// runParts returns the parts of b's run, or nil if no record could divide it.
func (l *linter) runParts(b lines.Block) (parts []runPart) {
	t, fresh := &l.file.Table, true
	for n := b.Start; n < b.FirstRule && b.FirstRule-b.Start > 2; n++ {
		if t.Kind(n) != lines.Agent {
			fresh = fresh || t.Kind(n) != lines.None
			continue
		}
		if fresh {
			parts, fresh = append(parts, runPart{line: n}), false
		}
		if token := agent.FromLine(t.Value(n), dialect.RFC); token != "" {
			parts[len(parts)-1].tokens = append(parts[len(parts)-1].tokens, token)
		}
	}
	return parts
}

// firstDisallow returns the first line of s that disallows something, or 0.
func (l *linter) firstDisallow(s lines.Span) int32 {
	for n := s.Start; n < s.End; n++ {
		if l.file.Table.Kind(n) == lines.Disallow && pattern.Valid(l.file.Table.Value(n)) {
			return n
		}
	}
	return 0
}

func checkEmptyGroup(l *linter) {
	t := &l.file.Table
	last := len(t.Blocks) - 1
	if last < 0 || t.Blocks[last].FirstRule < t.Blocks[last].End {
		return
	}
	var empty group.Class // "*" with no rules is only a way to say that all is allowed
	for _, g := range l.file.Groups() {
		if int(g.AgentLines()[0].Block) == last && g.Token() != agent.Any && !l.explained[g.Line()] {
			empty = append(empty, g)
		}
	}
	if len(empty) == 0 {
		return
	}
	severity := Info
	if readers, _ := split(empty); len(readers) > 0 {
		for _, m := range l.file.Fallback().AgentLines() {
			if l.firstDisallow(t.Blocks[m.Block].Rules()) != 0 {
				severity = Warning
			}
		}
	}
	tokens := empty.Tokens()
	l.reportFor(tokens, empty[0].Line(), severity,
		`the group for %s has no rules, so it allows every URL, whatever the * group says; add its rules, or "Allow: /" if that is meant`, listOf(tokens))
}
