package robots

import (
	"errors"
	"fmt"
	"strings"

	"github.com/robots/robots/internal/lint"
	"github.com/robots/robots/internal/policy"
)

// A Policy is what a site's owner means, to be proved of its robots.txt:
//
//	allow     @search       /  /blog/*
//	disallow  *             /go/*  /cart*
//	disallow  @ai-training  /*
//
// A line is a verdict, agents, and paths or URLs. The agents are tokens, "@" and
// a [Purpose], or "*", with commas between. "*" is every agent that the file or
// the policy names, and an unnamed one. In a path "*" is any text, and a path
// with none is that one URL. Where lines overlap, the last holds.
//
// A Policy never changes and is safe for concurrent use.
type Policy struct {
	claims *policy.Policy
}

// A Violation is a URL on which some agents get the verdict that a line of a
// [Policy] rules out. Agents with the same cause share one.
type Violation struct {
	Line     int      `json:"line"`     // of the policy
	Agents   []string `json:"agents"`   // "*" is an unnamed agent
	URL      string   `json:"url"`      // a path, or a whole URL if the path starts with "//"
	Decision Decision `json:"decision"` // for the first of the Agents
	Remedy   string   `json:"remedy"`   // what to change in the robots.txt; one line, and safe to print
}

// ParsePolicy reads a policy of up to 256 KiB. It refuses one that could pass by
// accident: an empty one, an unknown purpose, a misspelt agent, or a line that
// later ones wholly override. The error has the line and the cause.
func ParsePolicy(data []byte) (*Policy, error) {
	claims, err := policy.Parse(data)
	if err != nil {
		return nil, err
	}
	return &Policy{claims}, nil
}

// Check proves each line of p for every URL that it covers but /robots.txt, or
// refutes it with one. Groups are chosen as by [Robots.Crawler].
//
// It is an error if the file is [NotRobots], or if the policy seems to misspell
// one of its agents or names one vaguely, such as "Google".
//
// A check that is too much work ends with an error that matches
// [ErrAnalysisLimit], and the violations found so far.
func (p *Policy) Check(file *Robots) ([]Violation, error) {
	if p == nil || p.claims == nil {
		return nil, errors.New("robots: Check of a Policy that did not come from ParsePolicy")
	}
	if why := lint.WhyNotRobots(file.orEmpty().Table.Text); why != "" {
		return nil, errors.New("the file to check is no robots.txt: " + why)
	}
	found, err := p.claims.Check(file.orEmpty())
	var all []Violation
	for _, v := range found {
		all = append(all, Violation{v.Line, ownStrings(v.Agents), strings.Clone(v.URL), ownDecision(v.Group, v.Verdict), v.Remedy})
	}
	if errors.Is(err, policy.ErrTooComplex) {
		err = fmt.Errorf("%w (%w)", err, ErrAnalysisLimit)
	}
	return all, err
}

// Unbound returns the crawlers that a disallow of p is about, and that no file
// could keep out, since they are documented to ignore it. [Policy.Check] passes
// over them unless the line names them.
func (p *Policy) Unbound(file *Robots) []string {
	if p == nil || p.claims == nil {
		return nil
	}
	return ownStrings(p.claims.Unbound(file.orEmpty()))
}
