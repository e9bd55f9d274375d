package report

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
)

// positions turns the byte offsets of a file into lines and columns.
type positions struct {
	table lines.Table

	// The last answer. Edits come in order, so a long line is counted once.
	offset, column int
}

func newPositions(data []byte) *positions {
	p := new(positions)
	text, _ := lines.Text(data, dialect.RFC, lines.DefaultMaxBytes)
	p.table.Parse(text, dialect.RFC)
	return p
}

// body returns the text of a line, less surrounding space.
func (p *positions) body(line int) string {
	if line > int(p.table.Len()) {
		return ""
	}
	return strings.TrimSpace(p.table.Raw(int32(line)))
}

func (p *positions) region(start, end int) sarifRegion {
	r := sarifRegion{ByteOffset: start, ByteLength: end - start}
	r.StartLine, r.StartColumn = p.at(start)
	r.EndLine, r.EndColumn = p.at(end)
	return r
}

// at returns the line and column of an offset, both from 1.
func (p *positions) at(offset int) (line, column int) {
	t := &p.table
	count := int(t.Len())
	if strings.HasSuffix(t.Text, "\n") || strings.HasSuffix(t.Text, "\r") {
		count++ // the end of the file is at the start of one more line
	}
	line = sort.Search(count, func(i int) bool { return t.Start(int32(i+1)) > offset })
	if start := t.Start(int32(line)); p.offset <= start || p.offset > offset {
		p.offset, p.column = start, 1
	}
	p.offset, p.column = offset, p.column+utf8.RuneCountInString(t.Text[p.offset:offset])
	return line, p.column
}
