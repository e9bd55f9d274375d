// Package printable makes untrusted text safe to show.
package printable

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// String returns s with control characters, invisible characters and invalid
// UTF-8 written as Go escapes, so that it stays on one line and means nothing
// to a terminal.
func String(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return s
	}
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if strconv.IsPrint(r) && r != utf8.RuneError {
			b.WriteRune(r)
		} else {
			quoted := strconv.QuoteToASCII(s[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		}
		s = s[size:]
	}
	return b.String()
}

// Short is String for use inside a sentence: long text is cut.
func Short(s string) string {
	limit := 100
	if len(s) <= limit {
		return String(s)
	}
	for limit > 100-utf8.UTFMax && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return String(s[:limit]) + "…"
}
