package lines

import (
	"encoding/binary"
	"math/bits"
)

// stride is how many bytes of a value addUsual looks at in one step.
const stride = 32

// addUsual adds the lines at data[pos:] for as long as they are empty or have
// the usual form, and returns the offset of the first that it left. The usual
// form is a key spelt as in the RFC's examples and one word of ASCII. Most
// real lines have it, and need no search for a comment, a colon or space.
func (b *builder) addUsual(data []byte, pos int) int {
	for len(data)-pos > stride {
		kind, from, to := None, pos, len(b.text)
		switch head := window(data, pos); {
		case string(head[:10]) == "Disallow: ":
			kind, from = Disallow, pos+10
		case string(head[:12]) == "User-agent: ":
			kind, from = Agent, pos+12
		case string(head[:7]) == "Allow: ":
			kind, from = Allow, pos+7
		case string(head[:9]) == "Sitemap: ":
			*window(b.text, to) = *head // for the key
			kind, from, to = Sitemap, pos+9, to+8
		case head[0] != '\n' && head[0] != '\r':
			return pos
		}
		for n := stride; n == stride; from, to = from+n, to+n {
			if len(data)-from <= stride {
				return pos
			}
			word := window(data, from)
			*window(b.text, to) = *word
			n = bits.TrailingZeros64(stops(word[:]) | stops(word[8:])<<8 | stops(word[16:])<<16 | stops(word[24:])<<24 | 1<<stride)
		}
		if c := data[from]; c != '\n' && c != '\r' || from-pos > GoogleMaxLine {
			return pos
		}
		b.text = b.text[:to]
		b.ends = append(b.ends, uint32(to)<<kindBits|uint32(kind))
		pos = pastLineEnd(data, from)
	}
	return pos
}

// window returns the stride at an offset, which may be past the length of b.
func window(b []byte, at int) *[stride]byte { return (*[stride]byte)(b[at : at+stride : at+stride]) }

// stops tests eight bytes at once. Its lowest set bit is for the first that is
// not ASCII above "#", which takes in space, line ends and comments.
func stops(b []byte) uint64 {
	const ones, gather = 0x0101010101010101, 0x0002040810204081
	w := binary.LittleEndian.Uint64(b)
	return (w - ones*'$' | w) & (ones * 0x80) * gather >> 56
}
