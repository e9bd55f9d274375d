package pattern

import (
	"encoding/binary"
	"index/suffixarray"
	"math/bits"
	"slices"
)

// Scanning a long URL once for each of many wildcard rules costs their
// product. So when scanning has cost about as much as indexing the URL would,
// pieces are looked for nearby and then in a suffix array.
const (
	indexAfter = 64  // steps for each byte of the URL
	shortPath  = 256 // never worth an index
	nearby     = 32  // bytes that are still scanned
	notFound   = -1
)

// find returns the first offset of piece in text at or after from.
func (p *Path) find(text []byte, form int, piece string, from int) int {
	p.Work += 8
	if piece == "" {
		return from
	}
	last := len(text) - len(piece)
	if len(text) <= shortPath || p.Work <= indexAfter*len(text) {
		return p.scan(text, piece, from, last)
	}
	if at := p.scan(text, piece, from, min(from+nearby, last)); at != notFound {
		return at
	}
	if p.finders == nil {
		p.finders = new([2]finder)
	}
	starts, work := p.finders[form].starts(text, piece)
	p.Work += work
	if i, _ := slices.BinarySearch(starts, int32(from)); i < len(starts) {
		return int(starts[i])
	}
	return notFound
}

// scan returns the first offset of piece in text between from and last. It
// tries eight offsets at once for the piece's first and last byte.
func (p *Path) scan(text []byte, piece string, from, last int) int {
	end, begin := len(piece)-1, from
	head, tail := ones*uint64(piece[0]), ones*uint64(piece[end])
	for final := len(text) - end - 8; from <= last; from += 8 {
		hits := uint64(ones * 0x80)
		if from <= final {
			hits = zeroBytes((word(text, from) ^ head) | (word(text, from+end) ^ tail))
		} else if final >= 0 { // read some bytes again, to stay within text
			hits = zeroBytes((word(text, final)^head)|(word(text, final+end)^tail)) >> (8 * uint(from-final) % 64)
		}
		for ; hits != 0; hits &= hits - 1 {
			p.Work += 4 + end/32
			if at := from + bits.TrailingZeros64(hits)/8; at <= last && hasPrefix(text[at:], piece) {
				p.Work += (at - begin) / 4
				return at
			}
		}
	}
	p.Work += (from - begin) / 4
	return notFound
}

func word(b []byte, at int) uint64 { return binary.LittleEndian.Uint64(b[at : at+8 : at+8]) }

const ones = 0x0101010101010101

// zeroBytes sets the high bit of each zero byte of w. Above the lowest it may set others too.
func zeroBytes(w uint64) uint64 { return (w - ones) &^ w & (ones * 0x80) }

// A finder knows where pieces occur in one text.
type finder struct {
	index *suffixarray.Index
	known map[string][]int32
}

// starts returns, in order, the offsets of piece that a nearby scan can miss:
// the first in each stretch of that length. It also returns its cost.
func (f *finder) starts(text []byte, piece string) (starts []int32, work int) {
	if f.index == nil {
		f.index, f.known = suffixarray.New(append([]byte(nil), text...)), map[string][]int32{}
	}
	if starts, ok := f.known[piece]; ok {
		return starts, 32
	}
	all := f.index.Lookup([]byte(piece), -1)
	if len(all) == 0 {
		return nil, 256
	}
	slices.Sort(all)
	for i, at := range all {
		if i == 0 || at/nearby != all[i-1]/nearby {
			starts = append(starts, int32(at))
		}
	}
	f.known[piece] = starts
	return starts, 256 + 8*len(all)
}
