package pattern

import "strings"

type text interface{ string | []byte }

// A Mask tells roughly which bytes a text holds. One pass over a URL shows
// both whether it needs normalising and which patterns cannot match it.
type Mask uint64

const (
	unusual Mask = 1 << (63 - iota) // "%", "#", or a byte that must be escaped
	dollar

	// Star is set by "*".
	Star
	// Special is set by any byte that may not stand for itself.
	Special = unusual | dollar | Star
)

var masks = func() (m [256]Mask) {
	// These have a bit each; all other bytes share the rest.
	const common = "abcdefghijklmnopqrstuvwxyz0123456789/?&=.-_%,;:+"
	for c := range m {
		bit := strings.IndexByte(common, byte(c))
		if bit < 0 {
			bit = len(common) + c%(61-len(common))
		}
		m[c] = 1 << bit
		if c == '%' || c == '#' || mustEscape(byte(c)) {
			m[c] |= unusual
		}
	}
	m['*'], m['$'] = Star, dollar
	return m
}()

// MaskOf returns the Mask of s.
func MaskOf[S text](s S) Mask {
	var m Mask
	for ; len(s) >= 8; s = s[8:] {
		m |= masks[s[0]] | masks[s[1]] | masks[s[2]] | masks[s[3]] |
			masks[s[4]] | masks[s[5]] | masks[s[6]] | masks[s[7]]
	}
	for i := range len(s) {
		m |= masks[s[i]]
	}
	return m
}

// Lacks reports whether a pattern with the mask need holds a byte that a path
// with the mask m does not.
func (m Mask) Lacks(need Mask) bool { return need&^(m|Special) != 0 }
