package lint

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// A layout knows where in a file new rules belong.
type layout struct {
	*linter
	starts    []int  // of each line, by number, and of the end of the file
	isComment []bool // the line has nothing else
	agents    []int  // how many each block names
}

func newLayout(l *linter) *layout {
	y := &layout{linter: l, starts: []int{0}, isComment: []bool{false}, agents: make([]int, len(l.file.Table.Blocks))}
	for _, line := range l.lines {
		y.starts, y.isComment = append(y.starts, line.Start), append(y.isComment, len(line.Body) == 0 && line.Comment != nil)
	}
	y.starts = append(y.starts, len(l.text))
	for _, g := range l.file.Groups() {
		for _, m := range g.AgentLines() {
			y.agents[m.Block]++
		}
	}
	return y
}

// insertion returns the edit that gives some agents, and no others, copies of
// some lines. They go above any "Allow: /", for parsers that take the first match.
func (y *layout) insertion(a group.Class, rules []int32) edit {
	t := &y.file.Table
	var text []string
	for _, n := range rules {
		text = append(text, t.Kind(n).String()+": "+t.Value(n)+y.silencer(int(n)))
	}
	for _, m := range a[0].AgentLines() {
		above, allowsAll := y.placeIn(t.Blocks[m.Block])
		if y.agents[m.Block] == len(a) {
			return y.insertAbove(above, text)
		}
		if allowsAll {
			break
		}
	}
	// Others share their groups, so they get one more of their own.
	var run []string
	for _, g := range a {
		run = append(run, "User-agent: "+g.Token()+y.silencer(int(g.Line())))
	}
	return y.insertAbove(y.aboveComments(t.Blocks[a[0].AgentLines()[0].Block].Start), slices.Concat(run, text, []string{""}))
}

// silencer returns the comment that keeps a copy of a line as quiet as the line.
func (y *layout) silencer(line int) (comment string) {
	for _, c := range checks {
		if c.id != MissingDisallow && y.ignores[ignore{line, c.id}] {
			comment = cmp.Or(comment, " # "+ignoreDirective) + " " + string(c.id)
		}
	}
	return comment
}

// placeIn returns the line above which b takes new rules, and whether that is
// because it allows everything.
func (y *layout) placeIn(b lines.Block) (above int32, allowsAll bool) {
	t := &y.file.Table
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
	top := n
	for y.isComment[top-1] {
		top--
	}
	if top == 1 && !bytes.Contains(y.text[y.starts[n-1]:y.starts[n]], []byte(ignoreDirective)) {
		return n
	}
	return top
}

// insertAbove returns the edit that puts lines above line n. They end like the
// nearest line before them that has an end, or else like the first.
func (y *layout) insertAbove(n int32, text []string) edit {
	at, eol := y.starts[n], "\n"
	i := bytes.LastIndexAny(y.text[:at], "\r\n")
	if i < 0 {
		i = max(y.starts[2]-1, 0)
	}
	if bytes.HasSuffix(y.text[:i+1], []byte("\r\n")) {
		eol = "\r\n"
	} else if y.text[i] == '\r' {
		eol = "\r"
	}
	e := edit{start: at, end: at}
	if n > 1 && i != at-1 { // the file's last line has no end
		e.text = append(e.text, eol...)
	}
	for _, line := range text {
		e.text = append(append(e.text, line...), eol...)
	}
	return e
}
