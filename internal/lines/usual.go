package lines

import (
	"encoding/binary"
	"math/bits"
)

const (
	windowSize = 4096 // too short for a line that Google would cut
	stride     = 32   // bytes that are looked at in one step
)

// A window is part of a file, with room to overshoot. Its fixed size spares
// the bounds checks, as does taking an offset modulo windowSize.
type window [windowSize + stride]byte

// addUsual adds the lines of w from start on, for as long as they have a usual
// form, and returns the offset of the first that it left. The usual forms are an
// empty line, a comment, and a rightly spelt key with a value that has no stop.
// Most real lines have one, and need no search for "#" or ":".
func (b *builder) addUsual(w *window, start uint) uint {
	base := uint(len(b.text))
	text := (*window)(b.text[base:cap(b.text)])
	ends := (*[windowSize]uint32)(b.ends[len(b.ends):cap(b.ends)])
	var count, size uint // of what has been added
lines:
	for start < windowSize {
		kind, from, to := None, start, size
		// Each key is compared as one word, with its letters put in lower case.
		switch head := binary.LittleEndian.Uint64(w[start:]); {
		case head|lower(0, 8) == word("disallow") && w[start+8] == ':':
			kind, from = Disallow, start+9
		case w[start] == '\n' || w[start] == '\r':
		case head|lower(0, 4)|lower(5, 8) == word("user-age") && w[start+8]|' ' == 'n' && w[start+9]|' ' == 't' && w[start+10] == ':':
			kind, from = Agent, start+11
		case (head|lower(0, 5))<<16 == word("allow:..")<<16:
			kind, from = Allow, start+6
		case w[start] == '#':
			from = w.nextControl(start)
		case head|lower(0, 7) == word("sitemap:"):
			binary.LittleEndian.PutUint64(text[to%windowSize:], head)
			kind, from, to = Sitemap, start+8, to+8
		default:
			break lines
		}

		if kind != None {
			for from < windowSize && w[from] == ' ' {
				from++
			}
			first := from
			for ; from < windowSize; from, to = from+stride, to+stride {
				dst, src := (*[stride]byte)(text[to%windowSize:]), (*[stride]byte)(w[from:])
				*(*[16]byte)(dst[:]) = [16]byte(src[:]) // more at once would be a call
				*(*[16]byte)(dst[16:]) = [16]byte(src[16:])
				if found := stops(src, 0) | stops(src, 8) | (stops(src, 16) | stops(src, 24)); found != 0 {
					n := uint(bits.TrailingZeros64(found))
					from, to = from+n, to+n
					break
				}
			}
			for i := from - 1; w[i%windowSize] == ' ' && i > first; i-- {
				to--
			}
		}

		switch {
		case from < windowSize && w[from] == '\n':
			start = from + 1
		case from < windowSize && w[from] == '\r' && w[from+1] == '\n':
			start = from + 2
		case from < windowSize && w[from] == '\r':
			start = from + 1
		default:
			break lines
		}
		ends[count%windowSize] = pack(base+to, kind)
		count, size = count+1, to
	}
	b.text, b.ends = b.text[:base+size], b.ends[:len(b.ends)+int(count)]
	return start
}

const ones = 0x0101010101010101

// word returns eight bytes as one number.
func word(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s)) }

// lower returns the bits that put some of the letters of a word in lower case.
func lower(start, end int) uint64 {
	return ones * ('a' - 'A') >> (8 * (8 - end + start)) << (8 * start)
}

// stops tests the eight bytes from an offset all at once. The lowest bit of its
// result is at the offset of the first stop. Those are the controls, "#", and
// most bytes that are not ASCII, among them the first of every Unicode space.
func stops(s *[stride]byte, at int) uint64 {
	const gather = 0x0002040810204081 // moves the high bit of each byte into the top byte
	// This swaps "#" with the space, and so puts it next to the controls.
	w := binary.LittleEndian.Uint64(s[at:]) ^ ones*('#'^' ')
	return (w - ones*'!') & (ones * 0x80) * gather >> 56 << at
}

// nextControl returns the offset of the first control byte from an offset on, or windowSize or more.
func (w *window) nextControl(from uint) uint {
	for ; from < windowSize; from += 8 {
		x := binary.LittleEndian.Uint64(w[from:])
		if controls := (x - ones*' ') &^ x & (ones * 0x80); controls != 0 {
			return from + uint(bits.TrailingZeros64(controls)/8)
		}
	}
	return from
}
