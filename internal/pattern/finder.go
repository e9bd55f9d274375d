package pattern

import (
	"index/suffixarray"
	"math/bits"
	"slices"
)

// stretch is how many offsets of a text a finder takes as one place.
const stretch = 64

// A finder knows in which stretches of one text a piece starts.
type finder struct {
	index     *suffixarray.Index
	size      int // in stretches
	stretches map[string]bitmap
	offsets   map[string]bitmap // of some frequent pieces; one word is one stretch
}

type bitmap []uint64

func newFinder(text []byte) *finder {
	// The copy lets text stay on the stack.
	return &finder{suffixarray.New(slices.Concat(text)), len(text)/stretch + 1, map[string]bitmap{}, map[string]bitmap{}}
}

// next returns the first stretch after some other in which piece starts, or
// notFound. It adds its cost to work.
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

	// Thousands of pieces can be too frequent to list, but few of each length.
	// So this one is taken as two that overlap, whose length is a power of two.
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
