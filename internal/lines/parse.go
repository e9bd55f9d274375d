package lines

import (
	"slices"
	"sync"
)

// A builder is scratch space, so that a Table is allocated at its exact size.
type builder struct {
	text   []byte
	ends   []uint32
	blocks []Block
	tail   [maxTail + 2*stride]byte
}

// maxTail is how much of a file's end is worth copying, to give addUsual room after it.
const maxTail = 256

var builders = sync.Pool{New: func() any { return new(builder) }}

// Parse fills t from data, of which it keeps no part, as the RFC or as Google does.
func (t *Table) Parse(data []byte, google bool) {
	b := builders.Get().(*builder)
	defer builders.Put(b)
	b.text = slices.Grow(b.text[:0], len(data)+2*stride) // no line grows, but some are moved in whole strides
	b.ends, b.blocks = append(b.ends[:0], 0), b.blocks[:0]
	for s := NewScanner(data, google); ; b.add(&s.Line) {
		s.Next += b.addUsual(data[s.Next:])
		if rest := data[s.Next:]; len(rest) > 0 && len(rest) < maxTail {
			s.Next += b.addUsual(b.pad(rest))
		}
		if !s.Scan() {
			break
		}
	}
	b.findBlocks()
	t.text, t.ends, t.Blocks, t.Google = string(b.text), exact(b.ends), exact(b.blocks), google
}

// pad returns a copy of rest with its last line ended, and then a NUL and some room.
func (b *builder) pad(rest []byte) []byte {
	tail := append(b.tail[:0], rest...)
	if rest[len(rest)-1] != '\n' {
		tail = append(tail, '\n')
	}
	return append(tail, 0)[:len(tail)+stride+stride/2]
}

func (b *builder) add(line *Line) {
	if line.Kind >= Sitemap {
		b.text = append(append(b.text, line.Key...), ':')
	}
	b.text = append(b.text, line.Value...)
	b.endLine(line.Kind, len(b.text))
}

// endLine adds a line whose value has been written, up to an offset in b.text.
func (b *builder) endLine(kind Kind, end int) {
	b.text = b.text[:end]
	b.ends = append(b.ends, uint32(end)<<kindBits|uint32(kind))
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
