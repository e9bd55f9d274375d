package group

import (
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/pattern"
)

// Target returns the part of a URL that g's rules are matched against.
func (g *Group) Target(url string) string { return pattern.Target(url, g.dialect) }

// Allows reports whether g's agent may fetch a target.
func (g *Group) Allows(target string) bool {
	return g.sets.Match(target, g.dialect).Allows() || g.IsRobotsTxt(target)
}

// IsRobotsTxt reports whether target is robots.txt itself, to which no rule
// applies (RFC 9309, 2.2.2). Google's parser makes no such exception.
func (g *Group) IsRobotsTxt(target string) bool {
	return g.dialect == dialect.RFC && pattern.IsRobotsTxt(target)
}

// A Verdict is the rules behind the answer for one target.
type Verdict struct {
	Rule     index.Rank // that decides; zero if none matches
	Bypassed index.Rank // by which "*" disallows what a named group allows; otherwise zero
	Leaks    bool       // the bypass is not on purpose
}

// A Matcher is [index.Sets.Match], or the same charged to a budget.
type Matcher func(sets index.Sets, target string, d dialect.Dialect) index.Rank

// Decide returns the verdict on a target other than robots.txt.
func (g *Group) Decide(target string, match Matcher) Verdict {
	v := Verdict{Rule: match(g.sets, target, g.dialect)}
	if v.Rule.Allows() && g.token != "" && g.token != agent.Any {
		if other := match(g.file.Fallback().sets, target, g.dialect); !other.Allows() {
			v.Bypassed, v.Leaks = other, g.Leaks(target, other, match)
		}
	}
	return v
}
