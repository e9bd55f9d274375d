package lines

import (
	"strings"

	"github.com/robots/robots/internal/dialect"
)

// MaxBytes is the largest input for a Table. Its offsets have 29 bits, which
// leaves room for UTF-16 to grow when it is decoded.
const MaxBytes = 256 << 20

const kindBits = 3

// A Table holds the kind and value of every line, by line number from 1. It
// drops comments and the keys of rules, so it is smaller than the file.
type Table struct {
	text    string
	ends    []uint32 // for each line, where its value ends in text, and its Kind
	Blocks  []Block
	Dialect dialect.Dialect
}

// A Span is the lines from Start up to, not including, End.
type Span struct{ Start, End int32 }

// A Block is one group as written: a run of User-agent lines, then its rules.
// Both parts may hold other lines too.
type Block struct{ Start, FirstRule, End int32 }

// Rules returns the lines from the block's first rule to its end.
func (b Block) Rules() Span { return Span{b.FirstRule, b.End} }

// Len returns the number of lines.
func (t *Table) Len() int32 { return int32(max(len(t.ends)-1, 0)) }

// Kind returns the kind of line n.
func (t *Table) Kind(n int32) Kind { return kindOf(t.ends[n]) }

func pack(end uint, kind Kind) uint32 { return uint32(end)<<kindBits | uint32(kind) }

func kindOf(end uint32) Kind { return Kind(end & (1<<kindBits - 1)) }

// Value returns the value of line n. For a Sitemap or Other it is "key:value".
func (t *Table) Value(n int32) string { return t.text[t.ends[n-1]>>kindBits : t.ends[n]>>kindBits] }

// RunEnd returns the first line after n, and up to end, that differs from it in
// kind or in the first three bytes of its value. Line n must have three.
func (t *Table) RunEnd(n, end int32) int32 {
	text, last, head := t.text, t.ends[n], t.Value(n)
	a, b, c := head[0], head[1], head[2]
	for i, next := range t.ends[n+1 : end] {
		at := uint(last >> kindBits)
		if kindOf(next^last) != 0 || next-last < 3<<kindBits || text[at+2] != c || text[at+1] != b || text[at] != a {
			return n + 1 + int32(i)
		}
		last = next
	}
	return end
}

// Record returns the key and value of line n, a Sitemap or Other.
func (t *Table) Record(n int32) (key, value string) {
	key, value, _ = strings.Cut(t.Value(n), ":")
	return key, value
}

// Size returns the bytes that the table spends on the lines of s.
func (t *Table) Size(s Span) int {
	if s.Start == s.End {
		return 0
	}
	return int(t.ends[s.End-1]>>kindBits-t.ends[s.Start-1]>>kindBits) + 4*int(s.End-s.Start)
}
