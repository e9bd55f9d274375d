package urllist

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/printable"
)

// urlSeparators can stand between the cells of a row, and also within a URL.
const urlSeparators = ",;| "

// readLines reads an entry from each line, but for blank lines, comments and any header.
func (l *list) readLines(t layout, sample string) error {
	var possible, likely string
	if l.Column != WholeLines {
		possible, likely = urlSeparators, l.commonSeparators(sample)
	}
	for n := 1; ; n++ {
		l.budget.renew()
		line, err := l.text.ReadString('\n')
		if len(line) > maxPiece {
			err = errTooLong
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("line %d: %w", n, err)
		}
		e := Entry{Text: trim(line), Line: n, possible: possible, likely: likely}
		if cell, ok := unquote(e.Text); ok {
			e = Entry{Text: cell, Line: n}
		}
		if !isBlank(e.Text) && (n > t.headerLine && e.Text != t.header || l.isEntry(e.Text)) {
			if err := l.add(e); err != nil {
				return err
			}
		}
		if err != nil {
			return nil
		}
	}
}

// isBlank reports whether a trimmed line is empty or a comment.
func isBlank(line string) bool { return line == "" || line[0] == '#' }

// unquote returns the text of a line that is one cell in quotes.
func unquote(line string) (cell string, ok bool) {
	if !strings.HasPrefix(line, `"`) {
		return "", false
	}
	r, err := nextRow(newCSV(strings.NewReader(line), ','))
	return r.cell(0), err == nil && len(r.cells) == 1
}

// parameter matches what follows the separator in ";jsessionid=1", which is no cell.
var parameter = regexp.MustCompile(`^[\w-]+=`)

// commonSeparators returns those of urlSeparators that every entry of the sample has.
func (l *list) commonSeparators(sample string) string {
	common := urlSeparators
	for line := range strings.Lines(sample) {
		if line = trim(line); common == "" || !l.isEntry(line) {
			continue
		}
		for _, separator := range strings.Split(common, "") {
			if _, rest, found := strings.Cut(line, separator); !found || parameter.MatchString(rest) {
				common = strings.Replace(common, separator, "", 1)
			}
		}
	}
	return common
}

// Decide returns the group's verdict on the entry, or an error if that depends
// on a guess.
//
// The line "/a.pdf,2026-01-01" is a valid URL, and also a row of a table with
// no header. Mostly both readings get the same verdict. If they do not, it is
// an error where there is a sign of a row: the list looks like a table, the
// first cell ends just as a rule such as "Disallow: /*.pdf$" asks, or a later
// cell is an address. Otherwise the line is a URL, as "/shoes,red?sort=price"
// is among "/" and "/hats".
func (e Entry) Decide(g *robots.Group) (robots.Decision, error) {
	whole := g.Decide(e.Text)
	for i := range len(e.possible) {
		separator := e.possible[i : i+1]
		first, rest, found := strings.Cut(e.Text, separator)
		if !found {
			continue
		}
		d := g.Decide(first)
		if d.Allowed != whole.Allowed && (strings.Contains(e.likely, separator) || strings.HasSuffix(d.Rule.Pattern, "$")) {
			return whole, e.ambiguous(first)
		}
		for cell := range strings.SplitSeq(rest, separator) {
			if (strings.HasPrefix(cell, "https://") || strings.HasPrefix(cell, "http://")) && g.Allowed(cell) != whole.Allowed {
				return whole, e.ambiguous(cell)
			}
		}
	}
	return whole, nil
}

func (e Entry) ambiguous(cell string) error {
	return e.errorf(`"%s" may be one URL, or a row with the cell "%s", and their verdicts differ; `+
		"add -column 1 to read the first cell of each row, or -column 0 for whole lines", printable.Short(e.Text), printable.Short(cell))
}
