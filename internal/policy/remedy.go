package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/search"
)

// Remedy says how to reverse the verdict of a violation, on the URLs of a pattern.
// It never advises a change that would reach other agents, nor the loss of a
// rule that decides other URLs.
func Remedy(file *group.File, broken Violation, urls string) string {
	remedy := change(file, broken, urls)
	// In robots.txt "/" is the whole site, so people write it for that in a policy or a test too.
	if !strings.Contains(urls, "*") && strings.Contains(remedy, `$"`) {
		remedy += `; the "$" means this one URL only, so leave it off if you mean all that start so`
	}
	return remedy
}

func change(file *group.File, broken Violation, urls string) string {
	g, v, agents, d := broken.Group, broken.Verdict, broken.Agents, file.Table.Dialect
	if agent.Lookup(agents[0]).IgnoresFile {
		return "this crawler obeys no group, so leave it out"
	}
	rule := group.Rule{Allow: !v.Rule.Allows(), Pattern: cmp.Or(strings.TrimRight(urls, "*"), "/")}
	if v.Leaks && search.Covers(file.Table.Value(v.Bypassed.Line()), urls) {
		rule = file.Rule(v.Bypassed.Line())
	}
	var inTheWay int32 // the line that the rule must take the place of
	if !overrides(rule, v.Rule, d) {
		deciding := file.Table.Value(v.Rule.Line())
		narrower := group.Rule{Allow: rule.Allow, Pattern: combine(rule.Pattern, deciding)}
		switch {
		case covers(rule.Pattern, deciding, d):
			inTheWay = v.Rule.Line()
		case overrides(narrower, v.Rule, d) && covers(narrower.Pattern, g.Target(broken.URL)+"$", d):
			rule = narrower
		default:
			return fmt.Sprintf(`"%v" would lose to line %d, which decides other URLs too; narrow that line, or write a longer rule`, rule, v.Rule.Line())
		}
	}
	if !slices.ContainsFunc(agents, func(name string) bool { return agent.Same(name, g.Token()) }) {
		return newGroup(g, agents, rule, inTheWay) + placeForGroup(&file.Table)
	}
	// The change goes in the block that has the line in the way, or else in the first.
	named := g.AgentLines()[slices.IndexFunc(g.AgentLines(), func(a group.AgentLine) bool { return file.Table.Blocks[a.Block].End > inTheWay })]
	switch {
	case !isOnlyFor(&file.Table, file.Table.Blocks[named.Block], agents):
		who := "these agents"
		if len(agents) == 1 {
			who = printable.Short(agents[0])
		}
		return fmt.Sprintf(`take %s out of the group at line %d, which others share, and into a copy that lets "%v" decide`, who, named.Line, rule) +
			placeForGroup(&file.Table)
	case inTheWay != 0:
		return fmt.Sprintf(`replace line %d with "%v"`, inTheWay, rule)
	}
	return fmt.Sprintf(`add "%v" to the group at line %d`, rule, g.Line())
}

// overrides reports whether a new rule would beat another. An Allow needs to be as long, and a Disallow longer.
func overrides(rule group.Rule, other index.Rank, d dialect.Dialect) bool {
	normal, _ := pattern.Normal(rule.Pattern, d)
	return len(normal) > other.Len() || len(normal) == other.Len() && rule.Allow
}

// covers reports whether the pattern a is seen to match every URL that b does.
func covers(a, b string, d dialect.Dialect) bool {
	normalA, _ := pattern.Normal(a, d)
	normalB, _ := pattern.Normal(b, d)
	return pattern.Blanket(a) || isPrefix(a) && strings.HasPrefix(b, a) || search.Covers(normalA, normalB)
}

func isPrefix(p string) bool { return !strings.ContainsAny(p, "*$") }

// combine returns a pattern for URLs that both a and b match, if one is a prefix and the
// other starts with a wildcard: "/shop/" and "/*.css$" give "/shop/*.css$". Otherwise it returns "".
func combine(a, b string) string {
	for range 2 {
		if rest := strings.TrimPrefix(b, "/"); isPrefix(strings.TrimRight(a, "*")) && strings.HasPrefix(rest, "*") {
			return strings.TrimRight(a, "*") + rest
		}
		a, b = b, a
	}
	return ""
}

// newGroup advises a group for agents that have obeyed g so far.
func newGroup(g *group.Group, agents []string, rule group.Rule, inTheWay int32) string {
	remedy := fmt.Sprintf(`add a group that names these agents, with "%v"`, rule)
	if slices.Contains(agents, agent.Any) {
		remedy = fmt.Sprintf(`add a group: "User-agent: *" and "%v"`, rule)
	} else if len(agents) == 1 {
		remedy = fmt.Sprintf(`add a group: "User-agent: %s" and "%v"`, printable.Short(agents[0]), rule)
	}
	if g.HasDisallow() && !pattern.Blanket(rule.Pattern) {
		remedy += fmt.Sprintf(", and copy in the rules of the group at line %d, which will no longer apply", g.Line())
		if inTheWay != 0 {
			remedy += fmt.Sprintf(", except line %d", inTheWay)
		}
	}
	return remedy
}

// placeForGroup says where a new group goes, if the end of the file will not do.
func placeForGroup(t *lines.Table) string {
	if n := len(t.Blocks); n > 0 && t.Blocks[n-1].FirstRule == t.Blocks[n-1].End {
		return fmt.Sprintf("; put it above line %d, since the group there has no rule to end it and would share the new ones", t.Blocks[n-1].Start)
	}
	return ""
}

// isOnlyFor reports whether a block names none but some agents.
func isOnlyFor(t *lines.Table, b lines.Block, agents []string) bool {
	keys := make(map[string]bool, len(agents))
	for _, name := range agents {
		keys[agent.Key(name)] = true
	}
	for n := b.Start; n < b.FirstRule; n++ {
		if t.Kind(n) == lines.Agent && !keys[agent.Key(agent.FromLine(t.Value(n), t.Dialect))] {
			return false
		}
	}
	return true
}
