package robots

import (
	"slices"
	"strings"

	"github.com/robots/robots/internal/group"
)

// A Group is the rules that one crawler obeys: all the groups of a file that
// name it, merged. It never changes and is safe for concurrent use. A nil or
// zero Group has no rules.
type Group group.Group

func (g *Group) orEmpty() *group.Group { return (*group.Group)(g).OrEmpty() }

// A Rule is an Allow or Disallow line.
type Rule struct {
	Allow   bool   `json:"allow"`
	Pattern string `json:"pattern"` // as written; an empty one matches nothing
	Line    int    `json:"line"`    // from 1
}

// String returns the rule as a line of robots.txt, for showing: a long pattern
// is shortened and control characters are escaped.
func (r Rule) String() string { return group.Rule(r).String() }

// Group returns the rules for the first of the agents that the file names. If
// it names none, or none is given, the result is the "*" group, which may be
// empty. A named group is never merged with "*" (RFC 9309, 2.2.1).
//
// An agent is a product token like "ExampleBot", in any case. In the RFC9309
// dialect it may be a whole User-Agent header. The result is never nil, and
// asking again is cheap.
func (r *Robots) Group(agents ...string) *Group { return (*Group)(r.orEmpty().Group(agents...)) }

// Crawler is like [Robots.Group], but chooses as the crawler's operator
// documents: Googlebot-News and Applebot fall back to Googlebot's group before
// "*", for example, and AdsBot-Google never reads "*". For a name that it does
// not know, it is the same as Group. The name may be a whole User-Agent header in
// either dialect.
func (r *Robots) Crawler(name string) *Group { return (*Group)(r.orEmpty().Crawler(name)) }

// Agents returns each token that the file names, once, as first written and
// in file order. It leaves out "*".
func (r *Robots) Agents() []string { return ownStrings(r.orEmpty().Agents()) }

// Agent returns the token of the group as first written: "*" for the fallback,
// or "" if no group applies.
func (g *Group) Agent() string { return strings.Clone(g.orEmpty().Token()) }

// Rules returns the group's Allow and Disallow lines in file order, including
// those that match nothing.
func (g *Group) Rules() []Rule {
	var rules []Rule
	for n := range g.orEmpty().RuleLines {
		rules = append(rules, ownRule(g.orEmpty().File().Rule(n)))
	}
	return rules
}

// ownRule and ownStrings copy text out of a file. A part of it that a caller
// keeps would keep all of it in memory.
func ownRule(r group.Rule) Rule { return Rule{r.Allow, strings.Clone(r.Pattern), r.Line} }

func ownStrings(parts []string) []string {
	copies := slices.Clone(parts)
	for i := range copies {
		copies[i] = strings.Clone(copies[i])
	}
	return copies
}
