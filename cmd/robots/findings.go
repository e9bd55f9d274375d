package main

import (
	"fmt"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/printable"
)

// findingFormat returns a function that outputs a finding of some file, and one to call last.
func (a *app) findingFormat(name string) (show func(file string, f robots.Finding), end func()) {
	switch name {
	case "json":
		type row struct {
			File string `json:"file"`
			robots.Finding
		}
		array := &jsonArray[row]{app: a}
		return func(file string, f robots.Finding) { array.add(row{file, f}) }, array.end
	case "sarif":
		return a.sarif()
	case "github":
		return a.showAnnotation, func() {}
	}
	return a.showFinding, func() {}
}

func (a *app) showFinding(file string, f robots.Finding) {
	severity := a.paint([]colour{cyan, yellow, red}[f.Severity], f.Severity.String())
	fmt.Fprintf(a.out, "%s:%d: %s: %s (%s)\n", printable.String(file), f.Line, severity, f.Message, f.Check)
	for _, line := range details(f) {
		fmt.Fprintf(a.out, "    %s\n", line)
	}
}

// details returns what a finding's message had no room for, with long lists folded.
func details(f robots.Finding) (lines []string) {
	const agentsInMessage, mostLeaks = 4, 5
	if len(f.Agents) > agentsInMessage {
		lines = append(lines, "agents: "+agentList(f.Agents))
	}
	if len(f.Leaks) < 2 {
		return lines
	}
	for _, leak := range f.Leaks[:min(len(f.Leaks), mostLeaks)] {
		lines = append(lines, fmt.Sprintf("line %d (%v) misses %s", leak.Rule.Line, leak.Rule, printable.Short(leak.URL)))
	}
	if more := len(f.Leaks) + f.Omitted - mostLeaks; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return lines
}

// fullText returns a finding's message and details.
func fullText(f robots.Finding) string {
	return strings.Join(append([]string{f.Message}, details(f)...), "\n")
}

func agentList(agents []string) string {
	const most = 30
	var names []string
	for _, name := range agents[:min(len(agents), most)] {
		names = append(names, agentLabel(name))
	}
	if len(agents) > most {
		names = append(names, fmt.Sprintf("and %d more", len(agents)-most))
	}
	return strings.Join(names, ", ")
}

var (
	annotationText     = strings.NewReplacer("%", "%25", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// showAnnotation outputs a workflow command of GitHub Actions.
func (a *app) showAnnotation(file string, f robots.Finding) {
	fmt.Fprintf(a.out, "::%s file=%s,line=%d,title=%s::%s\n", []string{"notice", "warning", "error"}[f.Severity],
		annotationProperty.Replace(printable.String(file)), f.Line, f.Check, annotationText.Replace(fullText(f)))
}
