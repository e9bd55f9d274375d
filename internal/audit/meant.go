package audit

import (
	"slices"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
)

// isMeant reports whether Lint has no warning about a leak, because the gap looks
// meant or is marked so. An owner who closed it could break link previews, say.
func isMeant(leak RuleCount, findings []robots.Finding) bool {
	return !slices.ContainsFunc(findings, func(f robots.Finding) bool {
		if f.Check == robots.AnalysisLimit || f.Check == robots.NotRobots {
			return true // so Lint may have missed it
		}
		return f.Check == robots.MissingDisallow && f.Severity == robots.Warning &&
			slices.ContainsFunc(f.Agents, func(token string) bool { return agent.Same(token, leak.Group) }) &&
			(f.Omitted > 0 || slices.ContainsFunc(f.Leaks, func(l robots.Leak) bool { return l.Rule.Line == leak.Rule.Line }))
	})
}
