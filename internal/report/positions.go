package report

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
)

// positions turns the byte offsets of a file into lines and columns.
type positions struct {
	data   []byte
	starts []int // of each line, and of the end if the last line has a line end

	// The last answer. Edits come in order, so a long line is counted once.
	offset, column int
}

func newPositions(data []byte) *positions {
	p := &positions{}
	p.data, _ = lines.Text(data, dialect.RFC, lines.DefaultMaxBytes)
	s := lines.NewScanner(p.data, dialect.RFC)
	p.starts = []int{s.Next}
	for s.Scan() && s.Next > s.Start+len(s.Text) {
		p.starts = append(p.starts, s.Next)
	}
	return p
}

// body returns the text of a line, less surrounding space.
func (p *positions) body(line int) []byte {
	if line > len(p.starts) {
		return nil
	}
	end := len(p.data)
	if line < len(p.starts) {
		end = p.starts[line]
	}
	return bytes.TrimSpace(p.data[p.starts[line-1]:end])
}

func (p *positions) region(start, end int) sarifRegion {
	r := sarifRegion{ByteOffset: start, ByteLength: end - start}
	r.StartLine, r.StartColumn = p.at(start)
	r.EndLine, r.EndColumn = p.at(end)
	return r
}

// at returns the line and column of an offset, both from 1.
func (p *positions) at(offset int) (line, column int) {
	line, _ = slices.BinarySearch(p.starts, offset+1)
	if start := p.starts[line-1]; p.offset <= start || p.offset > offset {
		p.offset, p.column = start, 1
	}
	p.offset, p.column = offset, p.column+utf8.RuneCount(p.data[p.offset:offset])
	return line, p.column
}
