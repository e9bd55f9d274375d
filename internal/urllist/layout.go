package urllist

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/robots/robots/internal/printable"
)

// A layout says where the entries of a text are. For
//
//	Crawl of example.com
//	Status;Address;Title
//	200;https://example.com/;Home
//
// it is {separator: ';', column: 1, width: 3, header: "Address", headerLine: 2}.
type layout struct {
	separator     rune // or 0 if each line is one entry
	column, width int
	header        string // the name of the column
	headerLine    int    // or 0 if there is no header
}

// What crawlers, search consoles and rankings call the column to read, the surest name first.
var (
	urlColumns  = []string{"address", "url", "urls", "loc", "page url", "full url", "page", "pages", "top pages", "landing page", "adresse", "uri", "path", "link", "links"}
	siteColumns = append([]string{"domain", "domains", "host", "hosts", "hostname", "site", "sites", "website", "websites", "origin"}, urlColumns...)
)

// findLayout tries each separator on the start of a list, and takes the one that fits best.
func (l *list) findLayout(sample string) (layout, error) {
	if l.Column == WholeLines || l.Column == "" && !isTableName(l.name) && l.startsWithEntry(sample) {
		return layout{}, nil
	}
	separators := "\t;,|"
	if l.Column == "1" {
		separators += " " // too common in titles to be a sign of a table unasked
	}
	var tables []table
	for _, separator := range separators {
		tables = append(tables, l.split(sample, separator))
	}
	slices.SortStableFunc(tables, func(a, b table) int { return cmp.Compare(b.fit(), a.fit()) })
	best, next := tables[0], tables[1]
	switch {
	case best.fit() <= oneColumn && !best.named && !isTableName(l.name) && l.Column == "":
		return layout{}, nil // with no sign of a table, a first line that is no entry is a mistake
	case best.fit() == noEntries && (sample == "" || !isUTF8(sample)):
		return layout{}, nil // reading it as lines names the cause
	case best.fit() == noEntries:
		return layout{}, fmt.Errorf("no column has %s in it", l.wanted())
	case best.fit() == oneColumn:
		t, err := l.layoutOf(best)
		if t.column == 0 {
			t.separator = 0
		}
		return t, err
	case best.fit() == next.fit() && best.separator != '\t' && next.separator != ' ' && !slices.Equal(l.entriesOf(best), l.entriesOf(next)):
		return layout{}, fmt.Errorf(`either %q or %q could separate its cells; add a header row that calls the column "URL"`, best.separator, next.separator)
	}
	return l.layoutOf(best)
}

func (l *list) wanted() string {
	if l.Sites {
		return "hosts or addresses"
	}
	return `URLs or paths that start with "https://" or "/"`
}

func isTableName(name string) bool {
	ext := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return ext == ".csv" || ext == ".tsv"
}

func (l *list) startsWithEntry(sample string) bool {
	for line := range strings.Lines(sample) {
		if line = trim(line); !isBlank(line) {
			return l.isEntry(line)
		}
	}
	return true
}

// A table is the start of a list, as one separator splits it.
type table struct {
	separator rune
	header    row   // the row above the first of rows, if any
	named     bool  // the header has a name that is known, or was asked for
	rows      []row // those below the header that hold an entry
	width     int   // of the shortest of rows
	ragged    bool  // a column was asked for, and at least some rows have several
}

// split finds the header and the rows that a sample would have with a separator.
func (l *list) split(sample string, separator rune) table {
	const enough = 200
	t, above := table{separator: separator}, row{}
	for c := newCSV(strings.NewReader(sample), separator); len(t.rows) < enough; {
		r, err := nextRow(c)
		if err != nil && !errors.Is(err, csv.ErrBareQuote) {
			break
		}
		if !slices.ContainsFunc(r.cells, l.isEntry) {
			// A header with a known name stays, so that a bad first row is reported and not taken for the header.
			if r.width() > 0 && (l.namedColumn(r) >= 0 || l.namedColumn(above) < 0) {
				above = r
			}
			continue
		}
		// Details above the header may hold an address too: "Site,https://example.com".
		if column := l.namedColumn(above); !t.named && (len(t.rows) == 0 || column >= 0 && l.isEntry(r.cell(column))) {
			t = table{separator: separator, header: above, named: column >= 0, width: len(r.cells)}
		}
		if separator == ';' && !t.named && parameter.MatchString(r.cell(1)) {
			t.width = 1
		}
		t.ragged = t.ragged || l.Column != "" && len(r.cells) > 1
		t.rows, t.width, above = append(t.rows, r), min(t.width, len(r.cells)), row{}
	}
	return t
}

// How well a separator fits a list, from worst to best.
const (
	noEntries = iota
	oneColumn
	splitsSomeRows
	splitsRows
	splitsRowsAndHeader
	splitsNamedHeader
)

func (t table) fit() int {
	switch {
	case len(t.rows) == 0:
		return noEntries
	case t.named && len(t.header.cells) > 1:
		return splitsNamedHeader
	case t.width == 1 && t.ragged && !t.named:
		return splitsSomeRows
	case t.named, t.width == 1:
		return oneColumn
	case len(t.header.cells) == t.width:
		return splitsRowsAndHeader
	}
	return splitsRows
}

func (l *list) entriesOf(t table) (entries []string) {
	for _, r := range t.rows {
		entries = append(entries, slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return !l.isEntry(cell) })...)
	}
	return entries
}

// namedColumn returns the column that a header's names point to, or -1.
func (l *list) namedColumn(header row) int {
	names := urlColumns
	if _, err := strconv.Atoi(l.Column); err != nil && l.Column != "" {
		names = []string{l.Column}
	} else if l.Sites {
		names = siteColumns
	}
	for _, name := range names {
		if i := slices.IndexFunc(header.cells, func(cell string) bool { return strings.EqualFold(cell, name) }); i >= 0 {
			return i
		}
	}
	return -1
}

// layoutOf chooses a table's column: the one asked for, the only one with entries, or else by name.
func (l *list) layoutOf(t table) (layout, error) {
	var columns []int // that hold entries
	for _, r := range t.rows {
		for i, cell := range r.cells {
			if l.isEntry(cell) && !slices.Contains(columns, i) {
				columns = append(columns, i)
			}
		}
	}
	column := l.namedColumn(t.header)
	switch number, err := strconv.Atoi(l.Column); {
	case err == nil && number > 0:
		column = number - 1
	case l.Column != "" && (err == nil || !t.named):
		return layout{}, fmt.Errorf("it has no column %q", l.Column)
	case l.Column != "", slices.Contains(columns, column):
	case len(columns) == 1:
		column = columns[0]
	default:
		var choices []string
		for _, i := range columns[:min(len(columns), 5)] {
			choices = append(choices, strings.TrimSpace(fmt.Sprintf("%d %s", i+1, printable.Short(t.header.cell(i)))))
		}
		return layout{}, fmt.Errorf("several columns hold addresses (%s); choose one with -column", strings.Join(choices, ", "))
	}
	found := layout{t.separator, column, max(t.width, t.header.width()), t.header.cell(column), t.header.line}
	if t.named {
		found.width = len(t.header.cells)
	} else if strings.ContainsAny(found.header, "./") && !strings.Contains(found.header, " ") {
		found.header, found.headerLine = "", found.headerLine-1 // "go/offer" is a slip to report, and no header
	}
	return found, nil
}
