package fix

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/lint"
	"github.com/robots/robots/internal/pattern"
)

// A layout knows how new lines are written, and where in a file they belong.
type layout struct {
	src    *lint.Source
	table  *lines.Table
	agents []int // how many each block names
}

func newLayout(src *lint.Source) *layout { return &layout{src, &src.File.Table, src.AgentCounts()} }

// copyOf returns a rule of some kind with the pattern of line n.
func (y *layout) copyOf(n int32, kind lines.Kind) string {
	value := y.table.Value(n)
	if !y.src.Ignores(n, lint.GoogleDiffers) && !y.src.Ignores(n, lint.InvalidPattern) {
		value = strings.ReplaceAll(value, " ", "%20") // the same rule, in the form that Google can match
	}
	return kind.String() + ": " + value + y.silencer(n)
}

// agentLines returns a User-agent line for each of some agents.
func (y *layout) agentLines(agents group.Class) (text []string) {
	for _, g := range agents {
		name := y.table.Value(g.Line())
		if !nameWithSpaces.MatchString(name) {
			name = g.Token()
		}
		text = append(text, "User-agent: "+name+y.silencer(g.Line()))
	}
	return text
}

// A crawler such as "Sogou web spider" looks for all of its name, and not just for the token.
var nameWithSpaces = regexp.MustCompile(`^[\w.-]+( [\w.-]+)+$`)

// silencer returns the comment that keeps a copy of line n as quiet as the line.
func (y *layout) silencer(n int32) (comment string) {
	for _, c := range lint.Checks {
		if c.ID != lint.MissingDisallow && y.src.Ignores(n, c.ID) {
			comment = cmp.Or(comment, " # "+lint.IgnoreDirective) + " " + string(c.ID)
		}
	}
	return comment
}

// add returns the edit that gives some agents, and no others, some rules. They
// go above any "Allow: /", for parsers that take the first match.
func (y *layout) add(agents group.Class, rules []string) []lint.Edit {
	if len(rules) == 0 {
		return nil
	}
	places := agents[0].AgentLines()
	sameBlock := func(a, b group.AgentLine) bool { return a.Block == b.Block }
	isOneClass := !slices.ContainsFunc(agents, func(g *group.Group) bool { return !slices.EqualFunc(g.AgentLines(), places, sameBlock) })
	for _, a := range places {
		above, allowsAll := y.placeIn(y.table.Blocks[a.Block])
		if y.agents[a.Block] == len(agents) && isOneClass {
			return []lint.Edit{y.src.Insert(above, rules...)}
		}
		if allowsAll {
			break
		}
	}
	// Others share their blocks, so they get one more of their own. Some parsers
	// read only the first block that fits, so it must not hide a Disallow of theirs.
	first, text := y.table.Blocks[places[0].Block], slices.Concat(y.agentLines(agents), rules)
	if !agents[0].HasDisallow() || first.FirstRule == first.End {
		return []lint.Edit{y.src.Insert(y.aboveComments(first.Start), append(text, "")...)}
	}
	below := first.End
	for y.table.Kind(below-1) == lines.None {
		below--
	}
	return []lint.Edit{y.src.Insert(below, slices.Insert(text, 0, "")...)}
}

// placeIn returns the line above which b takes new rules, and whether that is
// because it allows everything.
func (y *layout) placeIn(b lines.Block) (above int32, allowsAll bool) {
	t := y.table
	for n := b.Start; n < b.End; n++ {
		switch kind := t.Kind(n); {
		case kind == lines.Allow && pattern.Blanket(t.Value(n)), kind == lines.Disallow && t.Value(n) == "":
			return y.aboveComments(n), true
		case kind == lines.Agent, kind.IsRule(), kind == lines.Other && above == n && n < b.FirstRule:
			above = n + 1
		}
	}
	return above, false
}

// aboveComments steps from a line up over the comments that belong to it.
// Those that head the file do not, unless one silences a check.
func (y *layout) aboveComments(n int32) int32 {
	top := y.src.CommentsAbove(n)
	if top == 1 && n > 1 && !strings.Contains(y.src.Line(n-1).Comment, lint.IgnoreDirective) {
		return n
	}
	return top
}
