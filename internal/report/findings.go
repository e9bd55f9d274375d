package report

import (
	"fmt"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/printable"
)

// An Input is a file that was linted.
type Input struct {
	Name     string
	Data     []byte
	Findings []robots.Finding

	HTTPStatus int  // of the answer, if it was fetched
	Listed     bool // it is from a list of sites, so JSON has its status even if that is "ok"
}

// Findings outputs the findings of some inputs in one format.
type Findings interface {
	Add(in Input)
	// Fail notes an input that could not be read. Its cause is printed elsewhere.
	Fail(name string, err error)
	End()
}

// Formats lists the formats of [NewFindings].
var Formats = []string{"text", "json", "sarif", "github"}

// NewFindings returns the Findings for one of the Formats. As text, Infos are
// only counted unless they are asked for.
func NewFindings(w *Writer, format string, withInfos bool) Findings {
	switch format {
	case "json":
		return &jsonFindings{Array[findingRow]{W: w}}
	case "sarif":
		return newSARIF(w)
	case "github":
		return annotations{w}
	}
	return &textFindings{w: w, withInfos: withInfos}
}

// Line returns a finding as "file:line: severity: message (check)".
func Line(file string, f robots.Finding) string { return line(file, f, f.Severity.String()) }

func line(file string, f robots.Finding, severity string) string {
	return fmt.Sprintf("%s:%d: %s: %s (%s)", printable.String(file), f.Line, severity, f.Message, f.Check)
}

type textFindings struct {
	w         *Writer
	withInfos bool
	hidden    int
}

func (t *textFindings) Add(in Input) {
	for _, f := range in.Findings {
		if f.Severity == robots.Info && !t.withInfos {
			t.hidden++
			continue
		}
		fmt.Fprintln(t.w, line(in.Name, f, t.w.paint([]colour{cyan, yellow, red}[f.Severity], f.Severity.String())))
		for _, detail := range details(f) {
			fmt.Fprintf(t.w, "    %s\n", detail)
		}
	}
}

func (*textFindings) Fail(string, error) {}

func (t *textFindings) End() {
	if t.hidden == 1 {
		fmt.Fprintln(t.w, "1 info is not shown; add -info to see it")
	} else if t.hidden > 1 {
		fmt.Fprintln(t.w, t.hidden, "infos are not shown; add -info to see them")
	}
}

type findingRow struct {
	File string `json:"file"`
	robots.Finding
	status // only in the row for the input itself
}

type jsonFindings struct{ rows Array[findingRow] }

func (j *jsonFindings) Add(in Input) {
	if s := in.status(); in.Listed || s.State != stateOK {
		j.addStatus(in.Name, s, robots.Info, in.StatusText())
	}
	for _, f := range in.Findings {
		j.rows.Add(findingRow{File: in.Name, Finding: f})
	}
}

func (j *jsonFindings) Fail(name string, err error) {
	j.addStatus(withoutCredentials(name), failure(err), robots.Error, err.Error())
}

// addStatus outputs a row with every field of a finding, for programs that expect no other kind of row.
func (j *jsonFindings) addStatus(name string, s status, severity robots.Severity, message string) {
	j.rows.Add(findingRow{name, robots.Finding{Check: "source", Severity: severity, Message: printable.String(message)}, s})
}

func (j *jsonFindings) End() { j.rows.End() }

// annotations are workflow commands of GitHub Actions.
type annotations struct{ w *Writer }

var (
	annotationText     = strings.NewReplacer("%", "%25", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

func (a annotations) Add(in Input) {
	for _, f := range in.Findings {
		fmt.Fprintf(a.w, "::%s file=%s,line=%d,title=%s::%s\n", []string{"notice", "warning", "error"}[f.Severity],
			annotationProperty.Replace(printable.String(in.Name)), f.Line, f.Check, annotationText.Replace(fullText(f)))
	}
}

func (annotations) Fail(string, error) {}
func (annotations) End()               {}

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
		lines = append(lines, fmt.Sprintf("%s gets past line %d (%v)", printable.Short(leak.URL), leak.Rule.Line, leak.Rule))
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
