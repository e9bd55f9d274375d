package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/audit"
	"github.com/robots/robots/internal/printable"
)

// Audit outputs the result of an audit. As text, that is a table of the
// crawlers, then what each did wrong, then what was read.
func Audit(w *Writer, format string, result *audit.Result) {
	if format == "json" {
		writeJSON(w, result)
		w.WriteString("\n")
		return
	}
	if len(result.Crawlers) > 0 {
		crawlerTable(w, result)
		fmt.Fprintln(w)
	}
	for _, c := range result.Crawlers {
		if story := crawlerStory(c); story != "" {
			fmt.Fprintln(w, story)
		}
	}
	auditSummary(w, result)
}

// crawlerStory says which rules did not stop a crawler, and who forged its name.
func crawlerStory(c audit.Crawler) string {
	const mostRules = 5
	var b strings.Builder
	name, untold := printable.Short(c.Agent), c.Unwanted()
	for _, r := range c.Rules[:min(len(c.Rules), mostRules)] {
		fmt.Fprintf(&b, "%s fetched %s %s, %s line %d (%v).\n", name, printable.Short(r.Rule.Pattern), howOften(r), whyFetched(c, r), r.Rule.Line, r.Rule)
		if r.Meant {
			b.WriteString("That gap may be meant: robots lint does not warn of it.\n")
		}
		for _, url := range r.Samples {
			fmt.Fprintf(&b, "    %s\n", printable.String(url))
		}
		untold -= r.Fetches
	}
	if untold > 0 {
		fmt.Fprintf(&b, "%s made %s that other rules were meant to prevent.\n", name, quantity(untold, "more fetch", "more fetches"))
	}
	if c.Forged > 0 {
		fmt.Fprintf(&b, "%s in the name of %s came from outside its ranges.\n", quantity(c.Forged, "request", "requests"), name)
		if c.Fetches == 0 {
			b.WriteString("    None came from inside. Is that the right file, and does the log have the client's address and not a proxy's?\n")
		}
	}
	if c.Unverified > 0 {
		fmt.Fprintf(&b, "%s of %s could not be checked against its ranges: the log gives no IP address.\n", quantity(c.Unverified, "fetch", "fetches"), name)
	}
	return b.String()
}

func howOften(r audit.RuleCount) string {
	times := "once"
	if r.Fetches > 1 {
		times = withCommas(r.Fetches) + " times"
	}
	if r.First == r.Last {
		return fmt.Sprintf("%s on %v", times, r.Last)
	}
	return fmt.Sprintf("%s in %d days, last on %v", times, r.Last-r.First+1, r.Last)
}

func whyFetched(c audit.Crawler, r audit.RuleCount) string {
	switch {
	case r.Kind == audit.Disallowed:
		return "against"
	case r.Kind == audit.Exempt:
		return "because it is documented to ignore"
	case agent.Same(r.Group, c.Agent):
		return "because its group lacks"
	}
	return "because it obeys the " + printable.Short(r.Group) + " group, which lacks"
}

func auditSummary(w *Writer, r *audit.Result) {
	some := func(test func(audit.Crawler) bool) bool { return slices.ContainsFunc(r.Crawlers, test) }
	if len(r.Crawlers) == 0 {
		fmt.Fprintln(w, "No request came from a crawler.")
	} else if !r.Found() {
		fmt.Fprintln(w, "No crawler broke a rule or got in by mistake.")
	}
	fmt.Fprintf(w, "Read %s", quantity(r.Lines, "line", "lines"))
	if r.Skipped > 0 {
		fmt.Fprintf(w, ", and left out %s by host or time", withCommas(r.Skipped))
	}
	fmt.Fprintln(w, ".")
	if r.Unreadable > 0 {
		fmt.Fprintf(w, "%s unreadable. The first is %s.\n", quantity(r.Unreadable, "line was", "lines were"), printable.String(r.FirstUnreadable))
	}
	if len(r.Hosts) > 1 {
		fmt.Fprintf(w, "Several hosts were judged by this one file; choose one with -host: %s.\n", strings.Join(r.Hosts, ", "))
	}
	if some(func(c audit.Crawler) bool { return c.LeakedByMistake() > 0 }) {
		fmt.Fprintln(w, "A named group does not inherit the rules of *; robots lint shows the gaps, and robots fix closes those that it warns of.")
	}
	if some(func(c audit.Crawler) bool { return c.Disallowed > 0 && !c.HasRanges }) {
		fmt.Fprintln(w, "Anyone can send a crawler's name: check its addresses with -ranges before you blame it.")
	}
}

func quantity(n int64, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return withCommas(n) + " " + many
}

func withCommas(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", withCommas(n/1000), n%1000)
}
