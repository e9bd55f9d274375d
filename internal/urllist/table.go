package urllist

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A row is a record of a table, with its cells trimmed.
type row struct {
	line  int
	cells []string
}

// cell returns the text in a column, or "" if the row is too short.
func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// width returns the number of cells up to the last that has text.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// newCSV returns a strict reader. With LazyQuotes, a quote that is never closed
// would silently take in all the rows after it.
func newCSV(r io.Reader, separator rune) *csv.Reader {
	c := csv.NewReader(r)
	c.Comma, c.FieldsPerRecord, c.TrimLeadingSpace = separator, -1, separator != '\t'
	return c
}

// nextRow returns the next row. On an error it has the cells before the fault.
func nextRow(c *csv.Reader) (r row, err error) {
	r.cells, err = c.Read()
	for i, cell := range r.cells {
		r.cells[i] = trim(cell)
	}
	if parseErr, ok := asParseError(err); ok {
		r.line = parseErr.StartLine
	} else if len(r.cells) > 0 {
		r.line, _ = c.FieldPos(0)
	}
	return r, err
}

func asParseError(err error) (*csv.ParseError, bool) {
	parseErr, ok := err.(*csv.ParseError) //nolint:errorlint // it comes unwrapped, and errors.As would allocate for every row
	return parseErr, ok
}

// readTable reads an entry from one column of each row.
func (l *list) readTable(t layout) error {
	c := newCSV(l.text, t.separator)
	c.ReuseRecord = true
	for last := 0; ; {
		l.budget.renew()
		r, err := nextRow(c)
		text := r.cell(t.column)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, csv.ErrBareQuote) && (text != "" || r.line <= t.headerLine):
			// An inch mark in a later cell, or in a title, does no harm.
		case errors.Is(err, errTooLong):
			return fmt.Errorf("the row after line %d is %w; is a quote left open?", last, err)
		case err != nil:
			return err
		}
		last = r.line
		switch {
		case r.line <= t.headerLine && !l.isEntry(text): // a title or the header
		case r.line <= t.headerLine && t.column > 0 && r.width() < t.width: // a detail, such as "Site,https://example.com"
		case r.width() == 0, strings.HasPrefix(r.cells[0], "#") && !l.isEntry(text):
		case len(r.cells) <= t.column:
			return fmt.Errorf("line %d has no column %d", r.line, t.column+1)
		case r.width() > t.width && l.Column == "":
			return fmt.Errorf("line %d has more cells than the table has columns; put quotes round a cell that holds %q", r.line, t.separator)
		case text != "" && text != t.header: // joined exports repeat the header
			if err := l.add(Entry{Text: text, Line: r.line}); err != nil {
				return err
			}
		}
	}
}
