// Package agent knows the names of crawlers: how to find one in a User-agent
// line or header, and what its operator says about it.
package agent

import (
	"strings"
	"unicode/utf8"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
)

// Any is the token of the fallback group.
const Any = "*"

// FromLine returns the product token that the value of a User-agent line starts
// with, Any, or "" if there is none.
//
// RFC 9309 (2.2.1) and Google allow letters, "_" and "-". Real crawlers have
// digits and dots in their names too, like MJ12bot.
func FromLine(value string, d dialect.Dialect) string {
	if rest, ok := strings.CutPrefix(value, Any); ok {
		if r, _ := utf8.DecodeRuneInString(rest); rest == "" || lines.IsSpace(r) && (r <= ' ' || d == dialect.RFC) {
			return Any
		}
	}
	n := 0
	for i := range len(value) {
		c := value[i]
		if lines.IsKeyByte(c) && (c-'0' >= 10 || d == dialect.RFC) {
			n = i + 1
		} else if c != '.' || d == dialect.Google {
			break
		}
	}
	return value[:n]
}

// Same reports whether two tokens are equal but for ASCII case.
func Same(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// AppendKey appends the map key of a token: itself in lower case.
func AppendKey(dst []byte, token string) []byte {
	for _, c := range []byte(token) {
		if c-'A' < 26 {
			c |= 0x20
		}
		dst = append(dst, c)
	}
	return dst
}

// Key returns the map key of a token.
func Key(token string) string { return string(AppendKey(make([]byte, 0, 64), token)) }
