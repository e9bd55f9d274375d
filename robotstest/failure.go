package robotstest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/policy"
	"github.com/robots/robots/internal/printable"
)

// failure explains a verdict that a test did not want, and how to change it.
func (s *Site) failure(name, url string, d robots.Decision) string {
	who, verb := printable.Short(name), "may not"
	if name == agent.Any {
		who = "an unnamed agent"
	}
	if d.Allowed {
		verb = "may"
	}
	return fmt.Sprintf("%s %s fetch %s\n\t%v\n\t%s", who, verb, printable.String(url), d, s.remedy(name, url, d))
}

func (s *Site) remedy(name, url string, d robots.Decision) string {
	if d.Reason == robots.RobotsTxt || d.Reason == robots.URLTooLong {
		return "no rule can change that; remove the URL from the test"
	}
	g := s.groups().Crawler(name)
	target := g.Target(url)
	path, _, _ := strings.Cut(target, "#")
	if path = "/" + strings.TrimPrefix(path, "/"); path == "/" {
		path = "/$" // the home page, and not the whole site
	}
	broken := policy.Violation{Agents: []string{cmp.Or(robots.Token(name), agent.Any)}, URL: url, Group: g, Verdict: g.Decide(target, index.Sets.Match)}
	return policy.Remedy(s.groups(), broken, path)
}
