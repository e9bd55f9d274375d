// Package policy reads what a site's owner means, and proves it of a robots.txt.
//
// Each path of a policy becomes a pattern, and each claim a question for the
// search: is there a URL that this pattern matches, that no later line for the
// same agent covers, and that gets the wrong verdict?
package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/urlarg"
)

const (
	maxBytes     = 256 << 10
	maxPathBytes = 4 << 10
)

// A Policy is some claims, of which the last holds where they overlap. It never changes.
type Policy struct {
	claims []claim
	paths  []string // of all the claims, as patterns of robots.txt
}

// A claim is a line of a policy.
type claim struct {
	line       int
	allow      bool
	agents     []agent.Choice
	keys       map[string]bool // of the agents
	isAboutAll bool
	from, to   int // its paths in Policy.paths
}

func (c *claim) isAbout(key string) bool { return c.isAboutAll || c.keys[key] }

// Parse reads a policy. It refuses one that could pass by accident.
func Parse(data []byte) (*Policy, error) {
	text, truncated := lines.Text(data, dialect.RFC, maxBytes)
	if truncated {
		return nil, errors.New("the policy is over 256 KiB")
	}
	var t lines.Table
	t.Parse(text, dialect.RFC)
	p := new(Policy)
	for n := int32(1); n <= t.Len(); n++ {
		words := strings.FieldsFunc(t.Raw(n), lines.IsSpace)
		if comment := slices.IndexFunc(words, func(w string) bool { return w[0] == '#' }); comment >= 0 {
			words = words[:comment]
		}
		if len(words) > 0 {
			if err := p.addClaim(int(n), words); err != nil {
				return nil, fmt.Errorf("line %d: %w", n, err)
			}
		}
	}
	if len(p.claims) == 0 {
		return nil, errors.New("the policy is empty, so it would prove nothing; " + form)
	}
	return p, p.checkOverrides()
}

const form = `a line is a verdict, agents and paths, such as "disallow * /go/*"`

func quote(s string) string { return `"` + printable.Short(s) + `"` }

func (p *Policy) addClaim(line int, words []string) error {
	verdict := strings.ToLower(strings.TrimSuffix(words[0], ":"))
	if verdict != "allow" && verdict != "disallow" {
		return fmt.Errorf("%s is neither allow nor disallow; %s", quote(words[0]), form)
	}
	// The agents are one word, but for spaces round their commas.
	end := 2
	for end < len(words) && (strings.HasSuffix(words[end-1], ",") || words[end][0] == ',') {
		end++
	}
	if len(words) <= end || words[1][0] == '/' {
		return errors.New("it needs agents and then paths; " + form)
	}
	c := claim{line: line, allow: verdict == "allow", keys: map[string]bool{}, from: len(p.paths)}
	for name := range strings.SplitSeq(strings.Join(words[1:end], ""), ",") {
		if err := c.addAgents(name); err != nil {
			return err
		}
	}
	for _, word := range words[end:] {
		path, err := patternOf(strings.TrimSuffix(word, ","))
		if err != nil {
			return err
		}
		p.paths = append(p.paths, path)
	}
	c.to, c.isAboutAll = len(p.paths), c.keys[agent.Any]
	p.claims = append(p.claims, c)
	return nil
}

func (c *claim) addAgents(name string) error {
	if !strings.HasPrefix(name, "@") && (name == "" || agent.FromLine(name, dialect.RFC) != name) {
		return fmt.Errorf(`%s is not a crawler's token, "@" and a purpose, or "*"`, quote(name))
	}
	if meant := agent.Meant(name); meant != "" {
		return fmt.Errorf("%s looks like a misspelling of %s", quote(name), meant)
	}
	if slices.Contains(agent.Purposes, agent.Purpose(strings.ToLower(name))) {
		return fmt.Errorf(`%s is a purpose, so write "@%s"`, quote(name), name)
	}
	if len(name) > maxPathBytes {
		return fmt.Errorf("%s is too long for a name", quote(name))
	}
	chosen, err := agent.Expand(name)
	for _, a := range chosen {
		if key := agent.Key(a.Name); !c.keys[key] || !a.Implied {
			c.agents, c.keys[key] = append(c.agents, a), true
		}
	}
	return err
}

// patternOf returns the pattern that matches the URLs of a policy's path.
func patternOf(path string) (string, error) {
	switch {
	case len(path) > maxPathBytes:
		return "", fmt.Errorf("%s is over 4 KiB", quote(path))
	case strings.Contains(path, ",/") || strings.Contains(path, ";/"):
		return "", fmt.Errorf("%s looks like several paths; put spaces between them, or write %%2C for a comma", quote(path))
	case !pattern.Valid(path):
		if err := urlarg.Check(path); err != nil {
			return "", fmt.Errorf("%w, or put commas between agents", err)
		}
		target := pattern.Target(path, dialect.RFC)
		if !strings.HasPrefix(target, "/") && strings.Contains(strings.TrimSuffix(path, target), "*") {
			return "", fmt.Errorf(`%s has its "*" in the host, so it would cover only the home page; put "/" before it`, quote(path))
		}
		path = "/" + strings.TrimPrefix(target, "/")
	}
	// No URL goes on past its fragment, and a final "$" only says what holds anyway.
	path, _, _ = strings.Cut(path, "#")
	if path = strings.TrimSuffix(path, "$"); strings.HasSuffix(path, "*") {
		return path, nil
	}
	return path + "$", nil
}
