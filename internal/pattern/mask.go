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
	for i, last := 0, len(s)-8; ; i += 16 {
		a, b := s[min(i, last):][:8], s[min(i+8, last):][:8]
		m |= masks[a[0]] | masks[a[1]] | masks[a[2]] | masks[a[3]] | masks[a[4]] | masks[a[5]] | masks[a[6]] | masks[a[7]]
		m |= masks[b[0]] | masks[b[1]] | masks[b[2]] | masks[b[3]] | masks[b[4]] | masks[b[5]] | masks[b[6]] | masks[b[7]]
		if i+8 >= last {
			return m
		}
	}
}

// Lacks reports whether a pattern with the mask need holds a byte that a path
// with the mask m does not.
func (m Mask) Lacks(need Mask) bool { return need&^(m|Special) != 0 }
