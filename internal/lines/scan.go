// Package lines is the one parser of robots.txt. A [Scanner] reads lines with
// their positions, and a [Table] keeps what they say in little memory.
package lines

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/robots/robots/internal/dialect"
)

// GoogleMaxLine is how many bytes of a line Google's parser reads.
const GoogleMaxLine = 16663

// A Line is one line of a file. Its slices point into the file.
type Line struct {
	Kind    Kind
	Start   int    // offset of Text in the file
	Next    int    // offset of the next line
	Text    []byte // the whole line, less its line end
	Body    []byte // Text less its comment and surrounding space
	Key     []byte
	Value   []byte
	Comment []byte // what follows "#"
}

// A Scanner reads a file line by line.
type Scanner struct {
	Line
	data    []byte
	dialect dialect.Dialect
	lf      int // offset of the next LF, kept so that a file of bare CRs is searched once
}

// NewScanner returns a Scanner that reads data as the RFC or as Google does.
func NewScanner(data []byte, d dialect.Dialect) Scanner {
	const mark = "\xEF\xBB\xBF"
	s := Scanner{data: data, dialect: d, lf: -1}
	for s.Next < min(len(mark), len(data)) && data[s.Next] == mark[s.Next] {
		s.Next++
	}
	return s
}

// Scan moves to the next line and reports whether there is one.
func (s *Scanner) Scan() bool {
	start := s.Next
	if start >= len(s.data) {
		return false
	}
	if s.lf < start {
		s.lf = start + indexOrLen(s.data[start:], '\n')
	}
	end := start + indexOrLen(s.data[start:s.lf], '\r')
	s.Start, s.Next, s.Text = start, pastLineEnd(s.data, end), s.data[start:end]
	s.Kind, s.Key, s.Value, s.Comment = None, nil, nil, nil
	s.split()
	return true
}

// split finds the parts of s.Text.
func (s *Scanner) split() {
	text := s.Text
	if s.dialect == dialect.Google {
		text = text[:min(indexOrLen(text, 0), GoogleMaxLine)]
	}
	if i := bytes.IndexByte(text, '#'); i >= 0 {
		text, s.Comment = text[:i], text[i+1:]
	}
	s.Body = s.trim(text)
	if len(s.Body) == 0 {
		return
	}
	var key, value []byte
	if i := bytes.IndexByte(s.Body, ':'); i >= 0 {
		key, value = s.Body[:i], s.Body[i+1:]
	} else if i := s.onlyGap(); i >= 0 {
		key, value = s.Body[:i], s.Body[i:] // two words: the colon was forgotten
	}
	if key = s.trim(key); len(key) > 0 {
		s.Kind, s.Key, s.Value = KindOf(key, s.dialect), key, s.trim(value)
	}
}

func (s *Scanner) trim(b []byte) []byte {
	for len(b) > 0 && isASCIISpace(b[0]) {
		b = b[1:]
	}
	for len(b) > 0 && isASCIISpace(b[len(b)-1]) {
		b = b[:len(b)-1]
	}
	if s.dialect == dialect.RFC && len(b) > 0 && (b[0]-1)|(b[len(b)-1]-1) >= unicode.MaxASCII { // a NUL or not ASCII
		return bytes.TrimFunc(b, IsSpace)
	}
	return b
}

// IsSpace reports whether the default dialect takes r for space round a key or
// a value. NULs count, since files get padded with them.
func IsSpace(r rune) bool { return r == 0 || unicode.IsSpace(r) }

func isASCIISpace(c byte) bool { return c == ' ' || c-'\t' <= '\r'-'\t' }

// onlyGap returns the offset of the space in a Body of exactly two words, or -1.
func (s *Scanner) onlyGap() int {
	gap, inGap := -1, false
	for i, size := 0, 0; i < len(s.Body); i += size {
		var r rune
		r, size = utf8.DecodeRune(s.Body[i:])
		isGap := r == ' ' || r == '\t' || s.dialect == dialect.RFC && (r < ' ' || r > '~') && IsSpace(r)
		if isGap && !inGap {
			if gap >= 0 {
				return -1
			}
			gap = i
		}
		inGap = isGap
	}
	return gap
}

// pastLineEnd steps over the CR, LF or CRLF at data[i:].
func pastLineEnd(data []byte, i int) int {
	if i+1 < len(data) && data[i] == '\r' && data[i+1] == '\n' {
		return i + 2
	}
	return min(i+1, len(data))
}

func indexOrLen(b []byte, c byte) int {
	if i := bytes.IndexByte(b, c); i >= 0 {
		return i
	}
	return len(b)
}
