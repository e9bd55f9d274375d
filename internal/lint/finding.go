package lint

import (
	"fmt"
	"strings"

	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/printable"
)

// A Finding is one problem in a file. The root package's Finding describes the fields that it shares.
type Finding struct {
	Check    Check
	Severity Severity
	Line     int32
	Message  string
	Agents   []string
	Leaks    []Leak
	Omitted  int
	Edits    []Edit

	// Respells says that the Edits change only how a line is written, and
	// not how the default dialect reads it. Fix applies those unasked.
	Respells bool

	// Gap is what Fix needs to repair a missing-disallow Warning. It is nil for other findings.
	Gap *Gap

	// Tailored marks a missing-disallow that is an Info only because its group looks edited by hand.
	Tailored bool
}

// A Leak is a Disallow under "*" and a URL that gets past it.
type Leak struct {
	Rule group.Rule
	URL  string
}

// A Severity says how much a Finding matters.
type Severity int

// The severities, with the values of the root package's.
const (
	Info Severity = iota
	Warning
	Error
)

// finding returns a Finding with a formatted message.
func finding(line int32, severity Severity, format string, args ...any) Finding {
	return Finding{Line: line, Severity: severity, Message: fmt.Sprintf(format, args...)}
}

// about returns f as a finding that affects only some agents.
func (f Finding) about(agents ...string) Finding {
	f.Agents = agents
	return f
}

// quote makes text from the file fit for a message.
func quote(s string) string {
	return `"` + printable.Short(s[:min(len(s), 200)]) + `"`
}

// write advises a text, or says how to get it if it is too long to show whole.
func write(text, how string) string {
	if printable.Short(text) != text {
		return how
	}
	return "write " + quote(text)
}

// listOf names a few tokens for a message: "a, b, c and 5 more".
func listOf(tokens []string) string {
	const most = 3
	names := make([]string, 0, most+1)
	for _, token := range tokens[:min(len(tokens), most+1)] {
		names = append(names, printable.Short(token))
	}
	if len(tokens) > most+1 {
		names[most] = fmt.Sprint(len(tokens)-most, " more")
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// others mentions how many more lines a finding stands for.
func others(count int) string {
	switch count {
	case 0:
		return ""
	case 1:
		return " (and 1 more line like it)"
	}
	return fmt.Sprintf(" (and %d more lines like it)", count)
}

// A tally counts lines that share a cause, and so get one finding, at the first of them.
type tally struct {
	first int32
	count int
}

func (t *tally) add(line int32) {
	if t.count++; t.count == 1 {
		t.first = line
	}
}

// others mentions the lines after the first.
func (t tally) others() string { return others(t.count - 1) }
