package pattern

import "strings"

type text interface{ string | []byte }

// A Mask tells roughly which bytes a text holds. One pass over a URL shows
// both whether it needs normalising and which patterns cannot match it. The top
// four bits are those below. Each of the others stands for one or a few bytes.
type Mask uint64

const (
	unusual Mask = 1 << (63 - iota) // "#", or a byte that must be escaped
	dollar
	star
	percent

	// Special is set by any byte that may not stand for itself.
	Special = unusual | dollar | star | percent
)

var masks = func() (masks [256]Mask) {
	// These have a bit each. All other bytes share those that are left.
	const common, bits = "abcdefghijklmnopqrstuvwxyz0123456789/?&=.-_,;:+", 60
	for c := range masks {
		bit := strings.IndexByte(common, byte(c))
		if bit < 0 {
			bit = len(common) + c%(bits-len(common))
		}
		masks[c] = 1 << bit
		if c == '#' || mustEscape(byte(c)) {
			masks[c] |= unusual
		}
	}
	masks['*'], masks['$'], masks['%'] = star, dollar, percent
	return masks
}()

// MaskOf returns the Mask of s. It reads some bytes twice, which costs less
// than the branches that would avoid it.
func MaskOf[S text](s S) Mask {
	var m Mask
	switch n := len(s); {
	case n < 8:
		for i := range n {
			m |= masks[s[i]]
		}
	case n <= 16:
		m = maskOf8(s) | maskOf8(s[n-8:])
	default:
		last := s[n-16:][:16]
		for m = maskOf8(last) | maskOf8(last[8:]); len(s) > 16; s = s[16:] {
			m |= maskOf8(s) | maskOf8(s[8:])
		}
	}
	return m
}

func maskOf8[S text](s S) Mask {
	_ = s[7]
	return masks[s[0]] | masks[s[1]] | masks[s[2]] | masks[s[3]] | masks[s[4]] | masks[s[5]] | masks[s[6]] | masks[s[7]]
}

// Lacks reports whether a pattern with the mask need holds a byte that a path
// with the mask m does not.
func (m Mask) Lacks(need Mask) bool { return need&^(m|unusual|dollar|star) != 0 }
