package lines

import (
	"encoding/binary"
	"math/bits"
)

// stride is how many bytes addUsual looks at in one step.
const stride = 32

// addUsual adds the lines at data[pos:] for as long as they have a usual form,
// and returns the offset of the first that it left to the Scanner. The usual
// forms are an empty line, a comment, and a rightly spelt key with one word of
// ASCII. Most real lines have one, and need no search for "#", ":" or space.
func (b *builder) addUsual(data []byte, pos int) int {
	for {
		if pos = b.addDisallows(data, pos); len(data)-pos <= stride {
			return pos
		}
		head := window(data, pos)
		kind, from, to := None, pos, len(b.text)
		// Each key is compared as one word, with its letters put in lower case by a space's bit.
		switch start := binary.LittleEndian.Uint64(head[:]); {
		case start|text("        ") == text("disallow") && head[8] == ':':
			kind, from = Disallow, pos+9
		case start|text("    \x00   ") == text("user-age") && head[8]|0x20 == 'n' && head[9]|0x20 == 't' && head[10] == ':':
			kind, from = Agent, pos+11
		case start&(1<<48-1)|text("     \x00\x00\x00") == text("allow:\x00\x00"):
			kind, from = Allow, pos+6
		case start|text("       \x00") == text("sitemap:"):
			binary.LittleEndian.PutUint64(window(b.text, to)[:], start)
			kind, from, to = Sitemap, pos+8, to+8
		case head[0] == '#':
			from = commentEnd(data, pos)
		case head[0] != '\n' && head[0] != '\r':
			return pos
		}
		if data[from] == ' ' {
			from++
		}
		for n := stride; n == stride && kind != None; from, to = from+n, to+n {
			if len(data)-from <= stride {
				return pos
			}
			dst, src := window(b.text, to), window(data, from)
			n = bits.TrailingZeros64(move(dst, src, 0) | move(dst, src, 8) | move(dst, src, 16) | move(dst, src, 24) | 1<<stride)
		}
		if c := data[from]; c != '\n' && c != '\r' || from-pos > GoogleMaxLine {
			return pos
		}
		b.text = b.text[:to]
		b.ends = append(b.ends, uint32(to)<<kindBits|uint32(kind))
		pos = pastLineEnd(data, from)
	}
}

// addDisallows is addUsual for short lines that start with "Disallow: ". They
// are most of all lines, and one bounds check covers each.
func (b *builder) addDisallows(data []byte, pos int) int {
	const key, room = len("Disallow: "), len("Disallow: ") + stride + 2
	for pos < len(data)-room {
		line := (*[room]byte)(data[pos : pos+room : pos+room])
		if string(line[:key]) != "Disallow: " {
			break
		}
		dst, src := window(b.text, len(b.text)), (*[stride]byte)(line[key:])
		n := bits.TrailingZeros32(uint32(move(dst, src, 0) | move(dst, src, 8) | move(dst, src, 16) | move(dst, src, 24)))
		switch {
		case line[key+n] == '\n':
			pos += key + n + 1
		case line[key+n] == '\r' && line[key+n+1] == '\n':
			pos += key + n + 2
		default:
			return pos
		}
		b.text = b.text[:len(b.text)+n]
		b.ends = append(b.ends, uint32(len(b.text))<<kindBits|uint32(Disallow))
	}
	return pos
}

const ones = 0x0101010101010101

// text returns eight bytes as a word.
func text(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s)) }

// window returns the stride at an offset, which may be past the length of b.
func window(b []byte, at int) *[stride]byte { return (*[stride]byte)(b[at : at+stride : at+stride]) }

// move copies the eight bytes at an offset and tests them all at once. The
// lowest bit of its result is at the offset of the first that is not ASCII
// above "#", which takes in space, line ends and comments.
func move(dst, src *[stride]byte, at int) uint64 {
	const gather = 0x0002040810204081
	w := binary.LittleEndian.Uint64(src[at:])
	binary.LittleEndian.PutUint64(dst[at:], w)
	return (w - ones*'$' | w) & (ones * 0x80) * gather >> 56 << at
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
