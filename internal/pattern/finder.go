package pattern

import (
	"index/suffixarray"
	"math/bits"
	"strings"
)

// stretch is how many offsets of a text a finder takes as one place.
const stretch = 64

// A finder searches one text for many pieces. It learns in which stretches each
// of them starts, and then looks in those only.
type finder struct {
	text      string
	index     *suffixarray.Index
	size      int // in stretches
	stretches map[string]bitmap
	offsets   map[string]bitmap // of some frequent pieces; one word is one stretch
}

type bitmap []uint64

func newFinder(text string) *finder {
	return &finder{text, suffixarray.New([]byte(text)), len(text)/stretch + 1, map[string]bitmap{}, map[string]bitmap{}}
}

// find is Path.find. It adds its cost to work.
func (f *finder) find(piece string, from int, work *int) int {
	for from >= 0 {
		here := from / stretch
		end := min(stretch*(here+1)+len(piece)-1, len(f.text))
		*work += 16 + end - from
		if i := strings.Index(f.text[from:end], piece); i >= 0 {
			return from + i
		}
		if end == len(f.text) {
			break
		}
		from = stretch * f.next(piece, here, work)
	}
	return notFound
}

// next returns the first stretch after some other in which piece starts, or notFound.
func (f *finder) next(piece string, after int, work *int) int {
	in, ok := f.stretches[piece]
	if *work += 32; !ok {
		in = f.stretchesOf(piece, work)
	}
	for i := after + 1; i < 64*len(in); i += 64 - i%64 {
		if rest := in[i/64] >> (i % 64); rest != 0 {
			return i + bits.TrailingZeros64(rest)
		}
	}
	return notFound
}

func (f *finder) stretchesOf(piece string, work *int) bitmap {
	many := f.size / 4
	found := f.index.Lookup([]byte(piece), many+1)
	if *work += 256 + 2*len(found); len(found) == 0 {
		return nil
	}
	in := make(bitmap, f.size/64+1)
	f.stretches[piece] = in
	if len(found) <= many {
		for _, at := range found {
			in.set(at / stretch)
		}
		return in
	}

	// At most about 256 pieces of one length can be this frequent, but there are
	// thousands of lengths. So only those that are powers of two are listed, and
	// any other piece is found as two such that overlap.
	shift := len(piece) - 1<<(bits.Len(uint(len(piece)))-1)
	heads, tails := f.offsetsOf(piece[:len(piece)-shift], work), f.offsetsOf(piece[shift:], work)[shift/64:]
	for i, s := 0, uint(shift)%64; i < len(tails)-1; i++ {
		if heads[i]&(tails[i]>>s|tails[i+1]<<(64-s)) != 0 {
			in.set(i)
		}
	}
	*work += f.size
	return in
}

func (f *finder) offsetsOf(piece string, work *int) bitmap {
	offsets := f.offsets[piece]
	if offsets == nil {
		offsets = make(bitmap, f.size+1)
		found := f.index.Lookup([]byte(piece), -1)
		for _, at := range found {
			offsets.set(at)
		}
		f.offsets[piece], *work = offsets, *work+f.size+2*len(found)
	}
	return offsets
}

func (b bitmap) set(i int) { b[uint(i)/64] |= 1 << (uint(i) % 64) }
