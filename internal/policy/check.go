package policy

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/search"
	"github.com/robots/robots/internal/typo"
)

// A Violation is a URL on which some agents get the verdict that a claim rules out, for one cause.
type Violation struct {
	Line    int
	Agents  []string
	URL     string
	Group   *group.Group // of the first agent
	Verdict group.Verdict
	Remedy  string
}

// Check returns the violations by line. With ErrTooComplex come those found so far.
func (p *Policy) Check(file *group.File) ([]Violation, error) {
	if err := p.checkNames(file); err != nil {
		return nil, err
	}
	ch := checker{prover: newProver(p, file.Table.Dialect), file: file,
		rules: map[*group.Group]*search.Group{}, alike: map[string]*search.Group{}, answers: map[question]string{}}
	everyone := p.everyone(file)
	var all []Violation
	for c, claim := range p.claims {
		agents := claim.agentsAmong(everyone)
		for i := claim.from; i < claim.to; i++ {
			all = append(all, ch.violations(c, i, agents)...)
		}
		if ch.prover.search.Incomplete() {
			return all, fmt.Errorf("line %d: %w", claim.line, ErrTooComplex)
		}
	}
	return all, nil
}

// checkNames returns an error for an agent that the file does not name, and that
// is vague or one slip from one that it does. It would be checked as an unnamed agent.
func (p *Policy) checkNames(file *group.File) error {
	const shortest, mostCompared = 5, 1 << 22 // shorter names are often that alike
	compared := 0
	for _, c := range p.claims {
		for _, a := range c.agents {
			if agent.Lookup(a.Name).Token != "" || file.Lookup(a.Name) != nil {
				continue
			}
			if err := agent.CheckVague(a.Name); err != nil {
				return fmt.Errorf("line %d: %w", c.line, err)
			}
			if len(a.Name) < shortest {
				continue
			}
			if compared += len(file.Groups()); compared > mostCompared {
				return fmt.Errorf("line %d: %w", c.line, ErrTooComplex)
			}
			for _, g := range file.Groups() {
				if typo.Within(a.Name, g.Token(), 1) {
					return fmt.Errorf("line %d: %s looks like a misspelling of %s, which the robots.txt names", c.line, quote(a.Name), quote(g.Token()))
				}
			}
		}
	}
	return nil
}

// everyone returns the agents that "*" stands for: those that the file or the
// policy names, and an unnamed one. A crawler that a purpose brings in counts
// only if some group binds it, or "disallow *" could never hold beside "allow @search".
func (p *Policy) everyone(file *group.File) []agent.Choice {
	all := agent.Everyone(file.Agents())
	for _, c := range p.claims {
		for _, a := range c.agents {
			if !a.Implied || !file.Crawler(a.Name).Exempt() {
				all = append(all, agent.Choice{Name: a.Name, Implied: true})
			}
		}
	}
	return distinct(all)
}

// agentsAmong returns the agents of c, given those that "*" stands for.
func (c *claim) agentsAmong(everyone []agent.Choice) []agent.Choice {
	if c.isAboutAll {
		return distinct(slices.Concat(everyone, c.agents))
	}
	return distinct(slices.Clone(c.agents))
}

// distinct keeps the first of each agent, in place. It is Implied only if all were.
func distinct(agents []agent.Choice) []agent.Choice {
	kept, places := agents[:0], make(map[string]int, len(agents))
	for _, a := range agents {
		if at, seen := places[agent.Key(a.Name)]; seen {
			kept[at].Implied = kept[at].Implied && a.Implied
		} else {
			kept, places[agent.Key(a.Name)] = append(kept, a), len(kept)
		}
	}
	return kept
}

// Unbound returns the crawlers that a disallow is about, but that Check passes
// over: they are documented to ignore the file, and the line does not name them.
func (p *Policy) Unbound(file *group.File) (tokens []string) {
	everyone := slices.DeleteFunc(p.everyone(file), func(a agent.Choice) bool { return !a.IgnoresFile() })
	for _, c := range p.claims {
		for _, a := range c.agentsAmong(everyone) {
			if !c.allow && a.Excused() && !slices.ContainsFunc(tokens, func(s string) bool { return agent.Same(s, a.Name) }) {
				tokens = append(tokens, a.Name)
			}
		}
	}
	return tokens
}

// A checker holds one policy to one file. Many agents have the same rules and
// the same later lines, so it remembers its answers.
type checker struct {
	prover  *prover
	file    *group.File
	rules   map[*group.Group]*search.Group
	alike   map[string]*search.Group // by the text of the rules
	answers map[question]string      // a counterexample, or ""
}

type question struct {
	rules *search.Group
	path  int
	later string
}

func (ch *checker) rulesOf(g *group.Group) *search.Group {
	if ch.rules[g] == nil && ch.prover.search.Spend(g.Size()) {
		text := string(g.AppendRules(nil))
		if ch.alike[text] == nil {
			ch.alike[text] = ch.prover.search.Group(g.Sets())
		}
		ch.rules[g] = ch.alike[text]
	}
	return ch.rules[g]
}

// A cause is what agents must have in common to share a Violation.
type cause struct {
	url   string
	block int32 // the first of their group; negative if they have none
	rule  index.Rank
}

// violations returns those of path i of claim c.
func (ch *checker) violations(c, i int, agents []agent.Choice) (all []Violation) {
	pr, claim, places := ch.prover, &ch.prover.policy.claims[c], map[cause]int{}
	for _, a := range agents {
		g := ch.file.Crawler(a.Name)
		rules := ch.rulesOf(g)
		if !pr.search.Spend(costPerClaim) {
			break
		}
		if !claim.allow && g.Exempt() && a.Excused() {
			continue
		}
		later := pr.overriding(c, i, agent.Key(a.Name))
		q := question{rules: rules, path: i}
		for _, j := range later {
			q.later = string(binary.AppendUvarint([]byte(q.later), uint64(j)))
		}
		url, known := ch.answers[q]
		if !known {
			if example, found := pr.counterexample(rules, claim.allow, i, later); found {
				url = example
			}
			ch.answers[q] = url
		}
		if url == "" {
			continue
		}
		verdict := g.Decide(g.Target(url), pr.search.Match)
		why := cause{url, firstBlock(g, a), verdict.Rule}
		if _, seen := places[why]; !seen {
			pr.search.Spend(100 * costPerClaim) // which bounds the output
			places[why], all = len(all), append(all, Violation{Line: claim.line, URL: url, Group: g, Verdict: verdict})
		}
		all[places[why]].Agents = append(all[places[why]].Agents, a.Name)
	}
	for k, v := range all {
		all[k].Remedy = Remedy(ch.file, v, pr.policy.paths[i])
	}
	return all
}

func firstBlock(g *group.Group, a agent.Choice) int32 {
	switch {
	case len(g.AgentLines()) > 0:
		return g.AgentLines()[0].Block
	case a.IgnoresFile():
		return -1
	case g.Exempt():
		return -2
	}
	return -3
}
