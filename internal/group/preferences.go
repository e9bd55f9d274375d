package group

import (
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/record"
)

// pathMatcher returns a function that gives the length of a record's path, as
// a rule's is measured, and whether the path matches a target.
func (g *Group) pathMatcher(target string) func(path string) (length int, ok bool) {
	p := pattern.NewPath(nil, target, pattern.MaskOf(target), g.dialect)
	return func(path string) (int, bool) {
		path, _ = pattern.Normal(path, g.dialect)
		return len(path), p.Matches(path)
	}
}

// ContentSignals returns the value of each label that g's Content-Signal records give a target.
func (g *Group) ContentSignals(target string) map[string]string {
	match := g.pathMatcher(target)
	values, lengths := map[string]string{}, map[string]int{}
	for value := range g.Values(record.ContentSignal) {
		path, signals, _ := record.Signals(value)
		length, ok := match(path)
		if !ok {
			continue
		}
		for _, s := range signals {
			if longest, ok := lengths[s.Label]; !ok || length > longest || length == longest && s.Value == "no" {
				values[strings.Clone(s.Label)], lengths[s.Label] = strings.Clone(s.Value), length
			}
		}
	}
	return values
}

// ContentUsage returns the value of each label that g's Content-Usage records give a target.
func (g *Group) ContentUsage(target string) map[string]string {
	values := map[string]string{}
	if !g.Allows(target) {
		return values
	}
	match, longest := g.pathMatcher(target), 0
	for value := range g.usageValues {
		path, preferences := record.CutUsagePath(value)
		length, ok := match(path)
		if !ok || length < longest {
			continue
		}
		if length > longest {
			longest = length
			clear(values)
		}
		stated, _ := record.Usage(preferences)
		for i, label := range record.UsageLabels {
			if stated[i] != "" && values[label] != "n" {
				values[label] = stated[i]
			}
		}
	}
	return values
}

// usageValues is Values for Content-Usage. Its draft makes it a rule, so unlike
// other records it is not also for the agents of an earlier one in the same block.
func (g *Group) usageValues(yield func(string) bool) {
	t := &g.file.Table
	for _, a := range g.agentLines {
		named, afterUsage := true, false
		for n := a.Line; n < t.Blocks[a.Block].End; n++ {
			switch t.Kind(n) {
			case lines.Agent:
				if afterUsage { // a new run of agents starts
					named, afterUsage = false, false
				}
				named = named || agent.Same(agent.FromLine(t.Value(n), g.dialect), g.token)
			case lines.Other:
				if line := t.Line(n); record.Is(line.Key, record.ContentUsage) {
					if afterUsage = true; named && !yield(line.Value) {
						return
					}
				}
			}
		}
	}
}
