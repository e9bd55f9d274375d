package pattern

import "strings"

type text interface{ string | []byte }

// A Mask tells roughly which bytes a text holds. One pass over a URL shows
// both whether it needs normalising and which patterns cannot match it.
type Mask uint64

const (
	unusual Mask = 1 << (63 - iota) // "%", "#", or a byte that must be escaped
	dollar
	star
	reserved // plain to us, but net/url escapes it in a path

	// Special is set by any byte that may not stand for itself.
	Special = unusual | dollar | star
)

var masks = func() (masks [256]Mask) {
	// These have a bit each. All other bytes share those that are left.
	const common, bits = "abcdefghijklmnopqrstuvwxyz0123456789/?&=.-_%,;:+", 60
	for c := range masks {
		bit := strings.IndexByte(common, byte(c))
		if bit < 0 {
			bit = len(common) + c%(bits-len(common))
		}
		masks[c] = 1 << bit
		if c == '%' || c == '#' || mustEscape(byte(c)) {
			masks[c] |= unusual
		}
		if strings.IndexByte("?!'()[]", byte(c)) >= 0 {
			masks[c] |= reserved
		}
	}
	masks['*'], masks['$'] = star, dollar
	return masks
}()

// MaskOf returns the Mask of s.
func MaskOf[S text](s S) Mask {
	var m Mask
	if len(s) < 8 {
		for i := range len(s) {
			m |= masks[s[i]]
		}
		return m
	}
	// Reading a byte twice does no harm, and saves a loop for the last few.
	last := s[len(s)-8:]
	for ; len(s) > 16; s = s[16:] {
		m |= masks[s[0]] | masks[s[1]] | masks[s[2]] | masks[s[3]] | masks[s[4]] | masks[s[5]] | masks[s[6]] | masks[s[7]] |
			masks[s[8]] | masks[s[9]] | masks[s[10]] | masks[s[11]] | masks[s[12]] | masks[s[13]] | masks[s[14]] | masks[s[15]]
	}
	if len(s) > 8 {
		m |= masks[s[0]] | masks[s[1]] | masks[s[2]] | masks[s[3]] | masks[s[4]] | masks[s[5]] | masks[s[6]] | masks[s[7]]
	}
	s = last[:8]
	return m | masks[s[0]] | masks[s[1]] | masks[s[2]] | masks[s[3]] | masks[s[4]] | masks[s[5]] | masks[s[6]] | masks[s[7]]
}

// Lacks reports whether a pattern with the mask need holds a byte that a path
// with the mask m does not.
func (m Mask) Lacks(need Mask) bool { return need&^(m|Special) != 0 }
