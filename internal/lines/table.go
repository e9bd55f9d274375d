// Package lines is the one parser of robots.txt. A [Table] keeps a file's text,
// and for each line only where it starts and what kind it is. Most lines of most
// files are never looked at again, so a value is read when it is asked for.
package lines

import (
	"strings"

	"github.com/robots/robots/internal/dialect"
)

// MaxBytes is the largest input, and MaxText what that can grow to when it is
// decoded from UTF-16. A Table's offsets have 29 bits, which is enough.
const (
	MaxBytes = 256 << 20
	MaxText  = MaxBytes / 2 * 3
)

const kindBits, kindMask = 3, 1<<3 - 1

// A Table is the lines of a file, by line number from 1. Its zero value has none.
type Table struct {
	Text    string
	Blocks  []Block
	Dialect dialect.Dialect

	// For each line, and for the end of the text: offset<<kindBits | kind.
	starts []uint32
}

// A Span is the lines from Start up to, not including, End.
type Span struct{ Start, End int32 }

// A Block is one group as written: a run of User-agent lines, then its rules.
// Both parts may hold other lines too.
type Block struct{ Start, FirstRule, End int32 }

// Rules returns the lines from the block's first rule to its end.
func (b Block) Rules() Span { return Span{b.FirstRule, b.End} }

// Len returns the number of lines.
func (t *Table) Len() int32 { return int32(max(len(t.starts)-2, 0)) }

// Kind returns the kind of line n.
func (t *Table) Kind(n int32) Kind { return Kind(t.starts[n] & kindMask) }

// Start returns the offset of line n, which may be one past the last.
func (t *Table) Start(n int32) int { return int(t.starts[n] >> kindBits) }

// Raw returns line n with its line end.
func (t *Table) Raw(n int32) string { return t.Text[t.Start(n):t.Start(n+1)] }

// Line returns line n, split into its parts.
func (t *Table) Line(n int32) Line {
	l := Line{Text: withoutLineEnd(t.Raw(n)), Start: t.Start(n), Next: t.Start(n + 1)}
	l.split(t.Dialect)
	return l
}

// Value returns the Value of line n.
func (t *Table) Value(n int32) string {
	value := t.Head(n)
	if i := strings.IndexByte(value, '#'); i >= 0 {
		value = value[:i]
	}
	if t.Dialect == dialect.Google {
		value, _, _ = strings.Cut(value, "\x00")
	}
	return trimRight(value, t.Dialect)
}

// colonAt is where the colon of each kind of line stands, if its key is rightly spelt.
var colonAt = [1 << kindBits]int{Agent: len("User-agent"), Allow: len("Allow"), Disallow: len("Disallow"), Sitemap: len("Sitemap")}

// Head returns a text that starts with the Value of line n, and may go on with
// the space, comment and line end that follow it. That is far quicker to find,
// and the first bytes of a value are enough to pass over most lines.
func (t *Table) Head(n int32) string {
	line, colon := t.Raw(n), colonAt[t.Kind(n)]
	// No spelling of a key is two bytes shorter than the right one, so this is the first colon.
	if colon > 0 && colon+1 < len(line) && len(line) < GoogleMaxLine && line[colon] == ':' && line[colon-1] != ':' {
		head := line[colon+1:]
		if head[0] == ' ' && len(head) > 1 {
			head = head[1:]
		}
		if isVisible(head[0]) || head[0] == '\n' || head[0] == '\r' {
			return head
		}
	}
	return t.Line(n).Value
}

// Size returns the bytes that the table spends on the lines of s.
func (t *Table) Size(s Span) int {
	if s.Start == s.End {
		return 0
	}
	return t.Start(s.End) - t.Start(s.Start) + 4*int(s.End-s.Start)
}

// RunEnd returns the first line after n, and up to end, that does not start with
// the same key and the same three bytes of value. Line n must have three.
func (t *Table) RunEnd(n, end int32) int32 {
	line, head := t.Raw(n), t.Head(n)
	keyLen := len(line) - len(head)
	if keyLen > colonAt[t.Kind(n)]+len(": ") || line[colonAt[t.Kind(n)]] != ':' || !strings.HasSuffix(line, head) { // an unusual form
		return n + 1
	}
	start := line[:keyLen+3]
	for n++; n < end && strings.HasPrefix(t.Text[t.Start(n):], start); {
		n++
	}
	return n
}
