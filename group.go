package robots

import (
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
)

// A Group is the rules that one crawler obeys: all the groups of a file that
// name it, merged. It never changes and is safe for concurrent use. A nil or
// zero Group has no rules.
type Group struct {
	file     *Robots
	token    string    // as first written; "" if no group applies
	mentions []mention // one for each block that names the agent
	sets     index.Sets
	own      index.Set // the blocks that it shares no index for
	google   bool
	exempt   bool // the crawler reads none of the file's groups
}

// A mention is a User-agent line, and the index of the block that it is in.
type mention struct{ line, block int32 }

// A Rule is an Allow or Disallow line.
type Rule struct {
	Allow   bool   `json:"allow"`
	Pattern string `json:"pattern"` // as written; an empty one matches nothing
	Line    int    `json:"line"`    // from 1
}

// Group returns the rules for the first of the agents that the file names. If
// it names none, or none is given, the result is the "*" group, which may be
// empty. A named group is never merged with "*" (RFC 9309, 2.2.1).
//
// An agent is a product token like "ExampleBot", in any case. In the RFC9309
// dialect it may be a whole User-Agent header. The result is never nil, and
// asking again is cheap.
func (r *Robots) Group(agents ...string) *Group {
	r = r.orEmpty()
	for _, name := range agents {
		if g, _ := r.named(name); g != nil {
			return g
		}
	}
	return r.fallback()
}

// Crawler is like [Robots.Group], but chooses as the crawler's operator
// documents: Googlebot-News and Applebot fall back to Googlebot's group before
// "*", for example, and AdsBot-Google never reads "*". For a name that it does
// not know, it is the same as Group.
func (r *Robots) Crawler(name string) *Group {
	r = r.orEmpty()
	switch g, c := r.named(name); {
	case c.IgnoresFile, c.IgnoresAny && g == nil:
		return &exemptGroup
	case g != nil:
		return g
	case c.Parent != "":
		return r.Group(c.Parent)
	}
	return r.fallback()
}

// Token returns the product token by which a crawler finds its group, given
// its name or its whole User-Agent header: "Googlebot" for "Mozilla/5.0
// (compatible; Googlebot/2.1)". It returns "" if it finds none, as in the
// header of a common browser; a rarer browser gives its own name.
func Token(userAgent string) string { return agent.Caller(userAgent, false) }

// Agents returns each token that the file names, once, as first written and
// in file order. It leaves out "*".
func (r *Robots) Agents() []string {
	var tokens []string
	for _, g := range r.orEmpty().directory().groups {
		if g.token != agent.Any {
			tokens = append(tokens, g.token)
		}
	}
	return tokens
}

// Rules returns the group's Allow and Disallow lines in file order, including
// those that match nothing.
func (g *Group) Rules() []Rule {
	var rules []Rule
	for n := range g.orEmpty().ruleLines {
		rules = append(rules, g.file.rule(n))
	}
	return rules
}

// ruleLines yields the number of each of g's Allow and Disallow lines.
func (g *Group) ruleLines(yield func(int32) bool) {
	for _, m := range g.mentions {
		t := &g.file.table
		for n := t.Blocks[m.block].FirstRule; n < t.Blocks[m.block].End; n++ {
			if t.Kind(n).IsRule() && !yield(n) {
				return
			}
		}
	}
}

// line returns the number of the first User-agent line that names g, or 0.
func (g *Group) line() int {
	if len(g.mentions) == 0 {
		return 0
	}
	return int(g.mentions[0].line)
}

func (r *Robots) rule(line int32) Rule {
	return Rule{r.table.Kind(line) == lines.Allow, r.table.Value(line), int(line)}
}

var (
	noGroup     = Group{file: &emptyFile}
	exemptGroup = Group{file: &emptyFile, exempt: true}
)

func (g *Group) orEmpty() *Group {
	if g == nil || g.file == nil {
		return &noGroup
	}
	return g
}
