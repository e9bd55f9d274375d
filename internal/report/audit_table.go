package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robots/robots/internal/audit"
	"github.com/robots/robots/internal/printable"
)

// A countColumn is a column of numbers in the table of crawlers.
type countColumn struct {
	title  string
	colour colour // of a count that is not zero; none if empty
	count  func(audit.Crawler) int64
}

// countColumns returns the columns, less the rarer ones if they would be empty.
func countColumns(crawlers []audit.Crawler) []countColumn {
	columns := []countColumn{
		{"Fetches", "", func(c audit.Crawler) int64 { return c.Fetches }},
		{"Disallowed", red, func(c audit.Crawler) int64 { return c.Disallowed }},
		{"Leaked", yellow, func(c audit.Crawler) int64 { return c.Leaked }},
	}
	if slices.ContainsFunc(crawlers, func(c audit.Crawler) bool { return c.Exempt > 0 }) {
		columns = append(columns, countColumn{"Exempt", "", func(c audit.Crawler) int64 { return c.Exempt }})
	}
	if slices.ContainsFunc(crawlers, func(c audit.Crawler) bool { return c.HasRanges }) {
		columns = append(columns, countColumn{"Forged", cyan, func(c audit.Crawler) int64 { return c.Forged }})
	}
	return columns
}

// crawlerTable outputs a row for each crawler with something to report, and for the busiest of the rest.
func crawlerTable(w *Writer, result *audit.Result) {
	const mostClean = 10
	shown := result.Crawlers
	if clean := slices.IndexFunc(shown, func(c audit.Crawler) bool { return c.Unwanted()+c.Forged == 0 }); clean >= 0 {
		shown = shown[:min(clean+mostClean, len(shown))]
	}
	rows := make([]string, 1+len(shown)) // the first has the titles

	// addColumn pads by hand, because text/tabwriter would count a colour's escape codes as text.
	addColumn := func(title, format string, c colour, cell func(audit.Crawler) string) {
		cells, width := []string{title}, len(title)
		for _, crawler := range shown {
			cells = append(cells, cell(crawler))
			width = max(width, len(cell(crawler)))
		}
		for i, text := range cells {
			padded := fmt.Sprintf(format, width, text)
			if i > 0 && c != "" && text != "0" {
				padded = w.paint(c, padded)
			}
			rows[i] += padded + "  "
		}
	}
	addColumn("Crawler", "%-*s", "", func(c audit.Crawler) string { return printable.Short(c.Agent) })
	addColumn("Purpose", "%-*s", "", func(c audit.Crawler) string { return cmp.Or(string(c.Purpose), "-") })
	for _, column := range countColumns(shown) {
		addColumn(column.title, "%*s", column.colour, func(c audit.Crawler) string { return withCommas(column.count(c)) })
	}

	chart := newDayChart(result.Days)
	fmt.Fprintln(w, rows[0]+chart.title())
	for i, c := range shown {
		fmt.Fprintln(w, strings.TrimSpace(rows[1+i]+chart.bars(c)))
	}
	if hidden := len(result.Crawlers) - len(shown); hidden > 0 {
		fmt.Fprintf(w, "and %d more that kept to the rules; -format json lists them\n", hidden)
	}
}

// A dayChart draws a bar for each day of the logs, or for every few if they are many.
type dayChart struct {
	days       []audit.Day
	daysPerBar int
}

func newDayChart(days []audit.Day) dayChart {
	const mostBars = 45
	return dayChart{days, (len(days) + mostBars - 1) / mostBars}
}

func (d dayChart) title() string {
	first, last := d.days[0], d.days[len(d.days)-1]
	switch {
	case first == last:
		return first.String()
	case d.daysPerBar > 1:
		return fmt.Sprintf("%v to %v, %d days a bar", first, last, d.daysPerBar)
	}
	return fmt.Sprintf("%v to %v", first, last)
}

// bars draws a crawler's unwanted fetches, such as "▃█▂··". The tallest bar is
// its worst day, and only a day with none at all is a dot.
func (d dayChart) bars(c audit.Crawler) string {
	if c.Unwanted() == 0 {
		return ""
	}
	sums := make([]int64, (len(d.days)+d.daysPerBar-1)/d.daysPerBar)
	for _, day := range c.Days {
		i, _ := slices.BinarySearch(d.days, day.Day)
		sums[i/d.daysPerBar] += day.Unwanted()
	}
	heights := []rune("·▁▂▃▄▅▆▇█")
	steps, worst := int64(len(heights)-1), slices.Max(sums)
	var bars []rune
	for _, sum := range sums {
		bars = append(bars, heights[(sum*steps+worst-1)/worst])
	}
	return string(bars)
}
