// Package pattern defines what it means for a rule to match a URL.
//
// Both are first put in a normal form. In a normal pattern "*" is always a
// wildcard and a final "$" always the anchor, and its length is its weight in
// the longest-match comparison.
package pattern

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/robots/robots/internal/dialect"
)

// The normal form of the RFC is ASCII, so the high bit is free to mark a "*"
// or "$" that stands for itself.
const literal = 0x80

// Normal returns the normal form of a pattern as written, and its Mask.
func Normal(raw string, d dialect.Dialect) (string, Mask) {
	body, anchored := strings.CutSuffix(raw, "$")
	m := MaskOf(body)
	if m&Special&^star == 0 {
		return raw, m
	}
	b := make([]byte, 0, 128)
	for piece := range strings.SplitSeq(body, "*") {
		if d == dialect.Google {
			b = appendGoogle(b, piece)
		} else {
			b, _ = appendRFC(b, piece)
		}
		b = append(b, '*')
	}
	b = b[:len(b)-1]
	if d == dialect.RFC {
		b = foldQuery(b)
	}
	m = MaskOf(b)
	if anchored {
		b = append(b, '$')
	}
	if string(b) == raw {
		return raw, m
	}
	return string(b), m
}

// A spelling is the normal form of a byte that was escaped or is Special.
type spelling struct {
	text [3]byte
	size uint8
	mask Mask
}

var spellings = func() (all [256]spelling) {
	for i := range all {
		c, s := byte(i), &all[i]
		text := append(s.text[:0], c)
		if mustEscape(c) || isDelimiter(c) {
			text = appendEscape(text[:0], c)
		} else if c == '*' || c == '$' {
			text[0] |= literal
		}
		s.size, s.mask = uint8(len(text)), MaskOf(text)
	}
	return all
}()

// appendRFC appends s with one spelling for each byte (RFC 9309, 2.2.2). It
// also returns the Mask of what it wrote for escapes and Special bytes.
func appendRFC(dst []byte, s string) ([]byte, Mask) {
	var m Mask
	for i := 0; i < len(s); i++ {
		if masks[s[i]]&Special == 0 {
			start := i
			for i++; i < len(s) && masks[s[i]]&Special == 0; {
				i++
			}
			if dst = append(dst, s[start:i]...); i == len(s) {
				break
			}
		}
		c := s[i]
		if decoded, ok := unescape(s, i); ok {
			c, i = decoded, i+2
		} else if c == '%' {
			dst, m = append(dst, c), m|percent
			continue
		}
		// Writing all three bytes costs less than choosing how many.
		sp := &spellings[c]
		dst, m = append(dst, sp.text[0], sp.text[1], sp.text[2])[:len(dst)+int(sp.size)], m|sp.mask
	}
	return dst, m
}

// appendGoogle appends s with non-ASCII bytes escaped and hex in upper case.
func appendGoogle(dst []byte, s string) []byte {
	for i := 0; i < len(s); i++ {
		if c, ok := unescape(s, i); ok {
			dst, i = appendEscape(dst, c), i+2
		} else if s[i] >= 0x80 {
			dst = appendEscape(dst, s[i])
		} else {
			dst = append(dst, s[i])
		}
	}
	return dst
}

// foldQuery rewrites %2F as "/" after the first "?" of b, in place: a URL
// inside a query is written both ways (RFC 9309, figure 4).
func foldQuery(b []byte) []byte {
	n := bytes.IndexByte(b, '?')
	if n < 0 {
		return b
	}
	for i := n; i < len(b); i, n = i+1, n+1 {
		if b[n] = b[i]; b[i] == '%' && i+2 < len(b) && b[i+1] == '2' && b[i+2] == 'F' {
			b[n], i = '/', i+2
		}
	}
	return b[:n]
}

// Spell returns a path whose normal form under the RFC is the given one.
func Spell(normal string) string {
	if MaskOf(normal)&(unusual|percent) == 0 {
		return normal
	}
	var b []byte
	for i := 0; i < len(normal); i++ {
		b = append(b, normal[i]&^literal)
		// A stray "%" before two hex digits must not be read as an escape.
		if c, ok := unescape(normal, i); ok && string(spellings[c].text[:spellings[c].size]) != normal[i:i+3] {
			b, i = appendEscape(b, normal[i+1]), i+1
		}
	}
	return string(b)
}

func mustEscape(c byte) bool {
	switch c {
	case '"', '<', '>', '\\', '^', '`', '{', '|', '}':
		return true
	}
	return c <= ' ' || c >= 0x7F
}

// isDelimiter reports whether c means something else when it is escaped.
func isDelimiter(c byte) bool {
	return c == '/' || c == '?' || c == '#' || c == '&' || c == '=' || c == '%'
}

const hex = "0123456789ABCDEF"

func appendEscape(dst []byte, c byte) []byte {
	return append(dst, '%', hex[c>>4], hex[c&15])
}

// IsEscape reports whether s starts with a well-formed escape.
func IsEscape(s string) bool {
	_, ok := unescape(s, 0)
	return ok
}

// unescape decodes the escape at s[i:], if there is a well-formed one.
func unescape(s string, i int) (byte, bool) {
	if s[i] != '%' || i+2 >= len(s) {
		return 0, false
	}
	hi, lo := unhex[s[i+1]], unhex[s[i+2]]
	return hi<<4 | lo, hi|lo < 16
}

// unhex is the value of each hex digit, and more than 15 for any other byte.
var unhex = func() (values [256]byte) {
	for c := range values {
		values[c] = byte(strings.IndexRune(hex, unicode.ToUpper(rune(c))))
	}
	return values
}()
