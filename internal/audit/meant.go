package audit

import (
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/lint"
)

// isMeant reports whether Lint has no warning about a leak, because the gap looks
// meant or is marked so. An owner who closed it could break link previews, say.
func isMeant(leak RuleCount, findings []lint.Finding) bool {
	return !slices.ContainsFunc(findings, func(f lint.Finding) bool {
		if f.Check == lint.AnalysisLimit {
			return true // so Lint may have missed it
		}
		return f.Gap != nil && f.Gap.Spared[int32(leak.Rule.Line)] == "" &&
			slices.ContainsFunc(f.Agents, func(token string) bool { return agent.Same(token, leak.Group) }) &&
			(f.Omitted > 0 || slices.ContainsFunc(f.Leaks, func(l lint.Leak) bool { return l.Rule.Line == leak.Rule.Line }))
	})
}
