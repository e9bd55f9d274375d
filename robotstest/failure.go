package robotstest

import (
	"fmt"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
)

// failure explains a verdict that a test did not want, and how to change it.
func failure(name, url string, d robots.Decision) string {
	who, verb := printable.Short(name), "may not"
	if name == agent.Any {
		who = "an unnamed agent"
	}
	if d.Allowed {
		verb = "may"
	}
	return fmt.Sprintf("%s %s fetch %s\n\t%v\n\t%s", who, verb, printable.String(url), d, remedy(name, url, d))
}

func remedy(name, url string, d robots.Decision) string {
	path, _, _ := strings.Cut(pattern.Target(url, dialect.RFC), "#")
	rule := robots.Rule{Allow: !d.Allowed, Pattern: "/" + strings.TrimPrefix(path, "/")}
	if d.Leaks {
		rule = d.Bypassed
	}
	switch d.Reason {
	case robots.RobotsTxt, robots.URLTooLong:
		return "no rule can change that; remove the URL from the test"
	case robots.NoGroup:
		return fmt.Sprintf(`add a group: "User-agent: *" and "%v"`, rule)
	case robots.CrawlerExempt:
		if agent.Lookup(robots.Token(name)).IgnoresFile {
			return "this crawler obeys no group; use For to leave it out"
		}
		return fmt.Sprintf(`add a group: "User-agent: %s" and "%v"`, printable.Short(robots.Token(name)), rule)
	}
	// An Allow needs to be as long as the rule that it overrides, and a Disallow longer.
	if lead := len(rule.Pattern) - len(d.Rule.Pattern); lead < 0 || lead == 0 && !rule.Allow {
		return fmt.Sprintf("remove line %d, or add a rule with a longer pattern to its group", d.Rule.Line)
	}
	return fmt.Sprintf(`add "%v" to the group at line %d`, rule, d.GroupLine)
}
