package lines

import (
	"slices"
	"sync"

	"github.com/robots/robots/internal/dialect"
)

// A builder is scratch space, so that a Table is allocated at its exact size.
type builder struct {
	text   []byte
	ends   []uint32
	blocks []Block
	tail   [len(window{}) + 1]byte
}

var builders = sync.Pool{New: func() any { return new(builder) }}

// Parse fills t from data, of which it keeps no part, as the RFC or as Google does.
func (t *Table) Parse(data []byte, d dialect.Dialect) {
	b := builders.Get().(*builder)
	defer builders.Put(b)
	b.text = slices.Grow(b.text[:0], len(data)+len(window{})) // no line grows
	b.ends, b.blocks = append(b.ends[:0], 0), b.blocks[:0]
	for s := NewScanner(data, d); s.Next < len(data); {
		b.addWindow(&s)
	}
	b.findBlocks()
	t.text, t.ends, t.Blocks, t.Dialect = string(b.text), exact(b.ends), exact(b.blocks), d
}

// addWindow adds the lines that start in the next window. It has s read those
// that have no usual form, and the one that runs out of the window.
func (b *builder) addWindow(s *Scanner) {
	base, w := s.Next, b.windowOn(s.data[s.Next:])
	for s.Next < min(base+windowSize, len(s.data)) {
		b.ends = slices.Grow(b.ends, windowSize)
		if s.Next = base + int(b.addUsual(w, uint(s.Next-base))); !s.Scan() {
			return
		}
		if s.Kind >= Sitemap {
			b.text = append(append(b.text, s.Key...), ':')
		}
		b.text = append(b.text, s.Value...)
		b.ends = append(b.ends, pack(uint(len(b.text)), s.Kind))
	}
}

// windowOn returns the start of rest. If that is too short it returns a copy,
// with the last line ended and then a NUL, at which addUsual stops.
func (b *builder) windowOn(rest []byte) *window {
	if len(rest) >= len(window{}) {
		return (*window)(rest)
	}
	n := copy(b.tail[:], rest)
	if rest[n-1] != '\n' {
		b.tail[n], n = '\n', n+1
	}
	b.tail[n] = 0
	return (*window)(b.tail[:])
}

// exact is slices.Clone, less the time that append spends on choosing a capacity.
func exact[T any](s []T) []T {
	c := make([]T, len(s))
	copy(c, s)
	return c
}

// findBlocks divides the lines into groups. Only a rule ends a run of User-agent
// lines (RFC 9309, 2.2.4), and rules above the first run belong to no group.
func (b *builder) findBlocks() {
	ends, n := b.ends, uint(1)
	nextAgent := func() {
		for n < uint(len(ends)) && kindOf(ends[n]) != Agent {
			n++
		}
	}
	for nextAgent(); n < uint(len(ends)); {
		start := n
		for n < uint(len(ends)) && !kindOf(ends[n]).IsRule() {
			n++
		}
		firstRule := n
		nextAgent()
		b.blocks = append(b.blocks, Block{int32(start), int32(firstRule), int32(n)})
	}
}
