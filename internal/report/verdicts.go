package report

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/printable"
)

// A Verdict is a row of JSON output.
type Verdict struct {
	URL   string `json:"url"`
	Agent string `json:"agent"`
	robots.Decision
}

// VerdictFormats lists the formats of [NewVerdicts].
var VerdictFormats = []string{"text", "json", "csv"}

// Verdicts outputs a row for each URL and agent.
//
// A long list repeats a few decisions, and wording one costs more than reaching
// it. So the text round the URL is made once for each decision, and kept.
type Verdicts struct {
	w         *Writer
	agents    []string
	format    verdictFormat
	templates map[decisionKey]template
}

type (
	// A decisionKey tells apart the decisions of one file.
	decisionKey struct {
		agent, line, bypassed int
		reason                robots.Reason
		leaks                 bool
	}
	// A template is a row without its URL.
	template struct{ before, after string }

	verdictFormat interface {
		template(agent string, d robots.Decision) template
		startRow()
		escape(url string) string
		end()
	}
)

// NewVerdicts returns the Verdicts of some agents, in one of the VerdictFormats.
func NewVerdicts(w *Writer, format string, agents []string) *Verdicts {
	v := &Verdicts{w: w, agents: agents, templates: map[decisionKey]template{}}
	switch format {
	case "json":
		v.format = &jsonVerdicts{Array[Verdict]{W: w}}
	case "csv":
		w.WriteString("url,agent,verdict,line,rule,group,explanation\n")
		v.format = csvVerdicts{}
	default:
		text := textVerdicts{w: w}
		for _, name := range agents {
			text.width = min(max(text.width, len(agentLabel(name))), 24)
		}
		v.format = text
	}
	return v
}

// Add outputs the verdict on a URL for the ith agent. It returns an error once the output has failed.
func (v *Verdicts) Add(url string, i int, d robots.Decision) error {
	const mostTemplates = 10000
	key := decisionKey{i, d.Rule.Line, d.Bypassed.Line, d.Reason, d.Leaks}
	t, ok := v.templates[key]
	if !ok {
		if len(v.templates) > mostTemplates {
			clear(v.templates)
		}
		t = v.format.template(v.agents[i], d)
		v.templates[key] = t
	}
	v.format.startRow()
	v.w.WriteString(t.before)
	if !isPlain(url) {
		url = v.format.escape(url)
	}
	v.w.WriteString(url)
	_, err := v.w.WriteString(t.after)
	return err
}

// End completes the output.
func (v *Verdicts) End() { v.format.end() }

// isPlain reports whether every format writes a URL as it is, which is so for nearly all.
func isPlain(url string) bool {
	for i := range len(url) {
		if !plainBytes[url[i]] {
			return false
		}
	}
	return url != "" && strings.IndexByte(formulaStarts, url[0]) < 0
}

var plainBytes = func() (plain [256]bool) {
	for c := '!'; c <= '~'; c++ {
		plain[c] = !strings.ContainsRune(`"\,;`, c)
	}
	return plain
}()

type textVerdicts struct {
	w     *Writer
	width int // of the column of agents
}

func (t textVerdicts) template(agent string, d robots.Decision) template {
	word := t.w.paint(red, "disallowed")
	if d.Allowed {
		word = t.w.paint(green, "allowed") + "   "
	}
	_, grounds, _ := strings.Cut(d.String(), " ")
	return template{fmt.Sprintf("%s  %-*s  ", word, t.width, agentLabel(agent)), "  " + grounds + "\n"}
}

func (textVerdicts) startRow()                {}
func (textVerdicts) escape(url string) string { return printable.String(url) }
func (textVerdicts) end()                     {}

type jsonVerdicts struct{ rows Array[Verdict] }

func (*jsonVerdicts) template(agent string, d robots.Decision) template {
	const before = `{"url":"`
	return template{before, string(marshal(Verdict{"", agent, d})[len(before):])}
}

func (*jsonVerdicts) escape(url string) string {
	quoted := marshal(url)
	return string(quoted[1 : len(quoted)-1])
}

func (j *jsonVerdicts) startRow() { j.rows.next() }
func (j *jsonVerdicts) end()      { j.rows.End() }

type csvVerdicts struct{}

func (c csvVerdicts) template(agent string, d robots.Decision) template {
	verdict, line, rule := "disallowed", "", ""
	if d.Allowed {
		verdict = "allowed"
	}
	if d.Rule.Line != 0 {
		line, rule = strconv.Itoa(d.Rule.Line), d.Rule.String()
	}
	var after string
	for _, cell := range []string{agent, verdict, line, rule, d.Group, d.String()} {
		after += "," + c.escape(cell)
	}
	return template{"", after + "\n"}
}

// formulaStarts are the characters that make a spreadsheet take a cell for a formula.
const formulaStarts = "=+@-"

// formula matches where a formula could start. That is after a semicolon too:
// where the comma is the decimal mark, spreadsheets split rows there.
var formula = regexp.MustCompile(`(^|;)([ "]*[` + formulaStarts + `])`)

// escape returns text as a cell that a spreadsheet shows and does not run.
func (csvVerdicts) escape(text string) string {
	text = formula.ReplaceAllString(printable.String(text), "$1'$2")
	if strings.ContainsAny(text, `",;`) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

func (csvVerdicts) startRow() {}
func (csvVerdicts) end()      {}

func agentLabel(name string) string {
	if name == agent.Any {
		return "* (unnamed)"
	}
	return printable.Short(name)
}
