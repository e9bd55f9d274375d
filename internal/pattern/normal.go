// Package pattern defines what it means for a rule to match a URL.
//
// Both are first put in a normal form. In a normal pattern "*" is always a
// wildcard and a final "$" always the anchor, and its length is its weight in
// the longest-match comparison.
package pattern

import (
	"bytes"
	"strings"
)

// The normal form of the RFC is ASCII, so the high bit is free to mark a "*"
// or "$" that stands for itself.
const literal = 0x80

// Normal returns the normal form of a pattern as written, and its Mask.
func Normal(raw string, google bool) (string, Mask) {
	body, anchored := strings.CutSuffix(raw, "$")
	m := MaskOf(body)
	if m&(unusual|dollar) == 0 {
		return raw, m
	}
	b := make([]byte, 0, 128)
	for piece := range strings.SplitSeq(body, "*") {
		if google {
			b = appendGoogle(b, piece)
		} else {
			b = appendRFC(b, piece)
		}
		b = append(b, '*')
	}
	b = b[:len(b)-1]
	if !google {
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

// appendRFC appends s with one spelling for each byte (RFC 9309, 2.2.2).
func appendRFC(dst []byte, s string) []byte {
	for i := 0; i < len(s); i++ {
		start := i
		for i < len(s) && masks[s[i]]&Special == 0 {
			i++
		}
		if dst = append(dst, s[start:i]...); i == len(s) {
			break
		}
		c := s[i]
		decoded, escaped := unescape(s, i)
		if escaped {
			c, i = decoded, i+2
		}
		switch {
		case mustEscape(c), escaped && isDelimiter(c):
			dst = appendEscape(dst, c)
		case c == '*', c == '$':
			dst = append(dst, c|literal)
		default:
			dst = append(dst, c)
		}
	}
	return dst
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
	from := firstFold(b)
	if from < 0 {
		return b
	}
	out := b[:from]
	for i := from; i < len(b); i++ {
		if bytes.HasPrefix(b[i:], []byte("%2F")) {
			out, i = append(out, '/'), i+2
		} else {
			out = append(out, b[i])
		}
	}
	return out
}

// firstFold returns the offset of the first %2F in the query of b, or -1.
func firstFold(b []byte) int {
	if q := bytes.IndexByte(b, '?'); q >= 0 {
		if i := bytes.Index(b[q:], []byte("%2F")); i >= 0 {
			return q + i
		}
	}
	return -1
}

// Spell returns a path whose normal form under the RFC is the given one.
func Spell(normal string) string {
	if MaskOf(normal)&unusual == 0 {
		return normal
	}
	var b []byte
	for i := 0; i < len(normal); i++ {
		b = append(b, normal[i]&^literal)
		// A stray "%" before two hex digits must not be read as an escape.
		if _, ok := unescape(normal, i); ok && string(appendRFC(nil, normal[i:i+3])) != normal[i:i+3] {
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

func appendEscape(dst []byte, c byte) []byte {
	const hex = "0123456789ABCDEF"
	return append(dst, '%', hex[c>>4], hex[c&15])
}

// unescape decodes the escape at s[i:], if there is a well-formed one.
func unescape(s string, i int) (byte, bool) {
	if s[i] != '%' || i+2 >= len(s) {
		return 0, false
	}
	hi, lo := unhex(s[i+1]), unhex(s[i+2])
	return hi<<4 | lo, hi|lo < 16
}

func unhex(c byte) byte {
	switch {
	case c-'0' < 10:
		return c - '0'
	case c|0x20-'a' < 6:
		return c | 0x20 - 'a' + 10
	}
	return 16
}
