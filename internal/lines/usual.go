package lines

import (
	"encoding/binary"
	"math/bits"
)

// stride is how many bytes addUsual looks at in one step.
const stride = 32

// addUsual adds the lines of data for as long as they have a usual form and a
// stride of data follows, and returns their size. The usual forms are an empty
// line, a comment, and a rightly spelt key with a value that has no stop (see
// move). Most real lines have one, and need no search for "#" or ":".
func (b *builder) addUsual(data []byte) (pos int) {
	for len(data)-pos > stride {
		head := window(data, pos)
		kind, from, to := None, pos, len(b.text)
		// Each key is compared as one word, with its letters put in lower case by a space's bit.
		switch start := binary.LittleEndian.Uint64(head[:]); {
		case start|ones*' ' == word("disallow") && head[8] == ':':
			kind, from = Disallow, pos+9
		case head[0] == '\n' || head[0] == '\r':
		case start|word("    \x00   ") == word("user-age") && head[8]|' ' == 'n' && head[9]|' ' == 't' && head[10] == ':':
			kind, from = Agent, pos+11
		case start<<16|word("\x00\x00     \x00") == word("\x00\x00allow:"):
			kind, from = Allow, pos+6
		case head[0] == '#':
			from = commentEnd(data, pos)
		case start|word("       \x00") == word("sitemap:"):
			binary.LittleEndian.PutUint64(window(b.text, to)[:], start)
			kind, from, to = Sitemap, pos+8, to+8
		default:
			return pos
		}

		if kind != None {
			for from < len(data) && data[from] == ' ' {
				from++
			}
			for ; ; from, to = from+stride, to+stride {
				if len(data)-from <= stride {
					return pos
				}
				dst, src := window(b.text, to), window(data, from)
				if stops := move(dst, src, 0) | move(dst, src, 8) | (move(dst, src, 16) | move(dst, src, 24)); stops != 0 {
					n := bits.TrailingZeros64(stops)
					from, to = from+n, to+n
					break
				}
			}
			for i := from - 1; data[i] == ' ' && to > len(b.text); i-- {
				to--
			}
		}
		switch {
		case from-pos > GoogleMaxLine:
			return pos
		case data[from] == '\n':
			pos = from + 1
		case data[from] == '\r':
			pos = pastLineEnd(data, from)
		default:
			return pos
		}
		b.endLine(kind, to)
	}
	return pos
}

const ones = 0x0101010101010101

// word returns eight bytes as one number.
func word(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s)) }

// window returns the stride at an offset, which may be past the length of b.
func window(b []byte, at int) *[stride]byte { return (*[stride]byte)(b[at : at+stride : at+stride]) }

// move copies the eight bytes at an offset and tests them all at once. The
// lowest bit of its result is at the offset of the first stop: a control, "#",
// or a byte from 0xA4 up, as the first of every Unicode space is.
func move(dst, src *[stride]byte, at int) uint64 {
	const gather = 0x0002040810204081
	w := binary.LittleEndian.Uint64(src[at:])
	binary.LittleEndian.PutUint64(dst[at:], w)
	w ^= ones * ('#' ^ ' ') // they swap places
	return (w - ones*'!') & (ones * 0x80) * gather >> 56 << at
}

// commentEnd returns the offset of the first control byte from pos on, or pos if there is none soon enough.
func commentEnd(data []byte, pos int) int {
	for i := pos; i+8 <= len(data); i += 8 {
		w := binary.LittleEndian.Uint64(data[i:])
		if controls := (w - ones*' ') &^ w & (ones * 0x80); controls != 0 {
			return i + bits.TrailingZeros64(controls)/8
		}
	}
	return pos
}
