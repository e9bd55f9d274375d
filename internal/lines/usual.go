package lines

import (
	"encoding/binary"
	"math/bits"
)

// stride is how many bytes of a value addUsual looks at in one step.
const stride = 16

// addUsual adds the lines at data[pos:] for as long as they are empty or have
// the usual form, and returns the offset of the first that it left. The usual
// form is a key spelt as in the RFC's examples and one word of ASCII. Most
// real lines have it, and need no search for a comment, a colon or space.
func (b *builder) addUsual(data []byte, pos int) int {
	text, size, ends := b.text[:cap(b.text)], len(b.text), b.ends
lines:
	for len(data)-pos >= stride {
		kind, skip := None, 0
		switch head := (*[stride]byte)(data[pos:]); {
		case string(head[:10]) == "Disallow: ":
			kind, skip = Disallow, 10
		case string(head[:12]) == "User-agent: ":
			kind, skip = Agent, 12
		case string(head[:7]) == "Allow: ":
			kind, skip = Allow, 7
		case head[0] != '\n' && head[0] != '\r':
			break lines
		}
		from, to := pos+skip, size
		for n := stride; n == stride; from, to = from+n, to+n {
			if len(data)-from <= stride {
				break lines
			}
			word := (*[stride]byte)(data[from:])
			*(*[stride]byte)(text[to:]) = *word
			n = wordLen(word)
		}
		if c := data[from]; c != '\n' && c != '\r' || from-pos > GoogleMaxLine {
			break
		}
		pos, size = pastLineEnd(data, from), to
		ends = append(ends, uint32(size)<<kindBits|uint32(kind))
	}
	b.text, b.ends = text[:size], ends
	return pos
}

// wordLen counts the leading bytes of b that are ASCII and above "#", which
// rules out space, line ends and comments in one test of eight bytes.
func wordLen(b *[stride]byte) int {
	const ones = 0x0101010101010101
	x, y := binary.LittleEndian.Uint64(b[:]), binary.LittleEndian.Uint64(b[8:])
	n := bits.TrailingZeros64((x-ones*'$'|x)&(ones*0x80)) / 8
	m := bits.TrailingZeros64((y-ones*'$'|y)&(ones*0x80)) / 8
	return n + m&-(n/8)
}
