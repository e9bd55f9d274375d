package report

import (
	"fmt"
	"slices"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/printable"
)

// Changes outputs the result of a comparison, as text or as JSON.
func Changes(w *Writer, format string, changes []robots.Change) {
	if format == "json" {
		rows := Array[robots.Change]{W: w}
		for _, c := range changes {
			rows.Add(c)
		}
		rows.End()
		return
	}
	var agents []string
	for _, c := range changes {
		if !slices.Equal(agents, c.Agents) {
			agents = c.Agents
			fmt.Fprintf(w, "For %s:\n", agentList(agents))
		}
		verb := w.paint(red, "loses")
		if c.After.Allowed {
			verb = w.paint(green, "gains")
		}
		fmt.Fprintf(w, "  %s %s\n      was %v\n      now %v\n", verb, printable.String(c.URL), c.Before, c.After)
	}
}
