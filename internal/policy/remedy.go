package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/search"
)

// Remedy says how to reverse a verdict of g for some agents, on the URLs of a
// pattern. It never advises a rule that would reach other agents too.
func Remedy(g *group.Group, v group.Verdict, agents []string, urls string) string {
	file := g.File()
	rule := group.Rule{Allow: !v.Rule.Allows(), Pattern: cmp.Or(strings.TrimRight(urls, "*"), "/")}
	if v.Leaks && search.Covers(file.Table.Value(v.Bypassed.Line()), urls) {
		rule = file.Rule(v.Bypassed.Line())
	}
	who := "these agents"
	if len(agents) == 1 {
		who = printable.Short(agents[0])
	}
	ownsGroup := slices.ContainsFunc(agents, func(name string) bool { return agent.Same(name, g.Token()) })
	// An Allow needs to be as long as the rule that it overrides, and a Disallow longer.
	lead := len(rule.Pattern) - v.Rule.Len()
	wins := lead > 0 || lead == 0 && rule.Allow
	switch {
	case agent.Lookup(agents[0]).IgnoresFile:
		return "this crawler obeys no group, so leave it out"
	case !ownsGroup:
		remedy := fmt.Sprintf(`add a group that names these agents, with "%v"`, rule)
		if slices.Contains(agents, agent.Any) {
			remedy = fmt.Sprintf(`add a group: "User-agent: *" and "%v"`, rule)
		} else if len(agents) == 1 {
			remedy = fmt.Sprintf(`add a group: "User-agent: %s" and "%v"`, who, rule)
		}
		if g.HasDisallow() && !pattern.Blanket(rule.Pattern) {
			remedy += fmt.Sprintf(", with the other rules of the group at line %d, which will no longer apply", g.Line())
		}
		return remedy
	case !isOnlyFor(g, agents):
		return fmt.Sprintf(`take %s out of the group at line %d, which others share, and into a copy that lets "%v" decide`, who, g.Line(), rule)
	case !wins:
		return fmt.Sprintf(`replace line %d with "%v", or add a rule with a longer pattern to its group`, v.Rule.Line(), rule)
	}
	return fmt.Sprintf(`add "%v" to the group at line %d`, rule, g.Line())
}

// isOnlyFor reports whether the first block of g names none but some agents.
func isOnlyFor(g *group.Group, agents []string) bool {
	keys := make(map[string]bool, len(agents))
	for _, name := range agents {
		keys[agent.Key(name)] = true
	}
	t := &g.File().Table
	b := t.Blocks[g.AgentLines()[0].Block]
	for n := b.Start; n < b.FirstRule; n++ {
		if t.Kind(n) == lines.Agent && !keys[agent.Key(agent.FromLine(t.Value(n), t.Dialect))] {
			return false
		}
	}
	return true
}
