package report

import (
	"fmt"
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

// Verdicts returns a function that outputs the verdict on a URL for the ith
// agent, as text or as JSON, and one to call last.
func Verdicts(w *Writer, format string, agents []string) (show func(url string, i int, d robots.Decision), end func()) {
	if format != "json" {
		return verdictLines(w, agents), func() {}
	}
	rows := Array[Verdict]{W: w}
	return func(url string, i int, d robots.Decision) { rows.Add(Verdict{url, agents[i], d}) }, rows.End
}

func verdictLines(w *Writer, agents []string) func(url string, i int, d robots.Decision) {
	names, width := make([]string, len(agents)), 0
	for i, name := range agents {
		names[i] = agentLabel(name)
		width = min(max(width, len(names[i])), 24)
	}
	// Long lists repeat a few decisions, and wording one costs more than reaching it.
	type key struct {
		agent, line, bypassed int
		reason                robots.Reason
	}
	type row struct{ before, after string }
	rows := map[key]row{}
	return func(url string, i int, d robots.Decision) {
		k := key{i, d.Rule.Line, d.Bypassed.Line, d.Reason}
		r, ok := rows[k]
		if !ok {
			if len(rows) > 10000 {
				clear(rows)
			}
			word := w.paint(red, "disallowed")
			if d.Allowed {
				word = w.paint(green, "allowed") + "   "
			}
			_, grounds, _ := strings.Cut(d.String(), " ")
			r = row{fmt.Sprintf("%s  %-*s  ", word, width, names[i]), "  " + grounds + "\n"}
			rows[k] = r
		}
		w.WriteString(r.before)
		w.WriteString(printable.String(url))
		w.WriteString(r.after)
	}
}

func agentLabel(name string) string {
	if name == agent.Any {
		return "* (unnamed)"
	}
	return printable.Short(name)
}
