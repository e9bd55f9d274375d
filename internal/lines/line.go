package lines

import (
	"strings"
	"unicode"

	"github.com/robots/robots/internal/dialect"
)

// GoogleMaxLine is how many bytes of a line Google's parser reads.
const GoogleMaxLine = 16663

// A Line is one line of a file, split into its parts:
//
//	␣␣Disallow: /go/␣␣# affiliates␍␊
//	  └─Key──┘  └──┘   └─Comment─┘
//	            Value
//	  └─────Body───┘
//	└────────────Text────────────┘
type Line struct {
	Kind                            Kind
	Text, Body, Key, Value, Comment string

	// These are offsets in the file. ValueAt is the end of Body if there is no Value.
	Start, BodyAt, ValueAt int
	Next                   int // where the next line starts
}

// IsComment reports whether the line has a comment and nothing else.
func (l *Line) IsComment() bool { return l.Body == "" && strings.Contains(l.Text, "#") }

// split finds the parts of l.Text. It is the one definition of what a line says.
func (l *Line) split(d dialect.Dialect) {
	text := l.Text
	if d == dialect.Google {
		text, _, _ = strings.Cut(text[:min(len(text), GoogleMaxLine)], "\x00")
	}
	text, l.Comment, _ = strings.Cut(text, "#")
	text = trimRight(text, d)
	l.Body = trimLeft(text, d)
	key, value, found := strings.Cut(l.Body, ":")
	if !found {
		key, value = twoWords(l.Body, d) // the colon was forgotten
	}
	if l.Key = trimRight(key, d); l.Key != "" {
		l.Kind, l.Value = KindOf(l.Key, d), trimLeft(value, d)
	}
	// In "Sitemap https://example.com/", the colon is part of the value.
	if l.Kind == Sitemap && strings.HasPrefix(l.Value, "//") {
		if gap := strings.LastIndexAny(l.Key, " \t"); gap >= 0 {
			l.Key, l.Value = trimRight(l.Key[:gap], d), l.Body[gap+1:]
		}
	}
	l.BodyAt, l.ValueAt = l.Start+len(text)-len(l.Body), l.Start+len(text)-len(l.Value)
}

// twoWords returns the words of a text that has exactly two, and otherwise nothing.
func twoWords(text string, d dialect.Dialect) (first, second string) {
	isGap := IsSpace
	if d == dialect.Google {
		isGap = func(r rune) bool { return r == ' ' || r == '\t' }
	}
	gap := strings.IndexFunc(text, isGap)
	if gap < 0 {
		return "", ""
	}
	if second = strings.TrimLeftFunc(text[gap:], isGap); strings.ContainsFunc(second, isGap) {
		return "", ""
	}
	return text[:gap], second
}

// IsSpace reports whether the default dialect takes r for space round a key or
// a value. NULs count, since files get padded with them.
func IsSpace(r rune) bool { return r == 0 || unicode.IsSpace(r) }

func isASCIISpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// isVisible reports whether c is printable ASCII, and so no part of any space.
func isVisible(c byte) bool { return '!' <= c && c <= '~' }

func trimLeft(s string, d dialect.Dialect) string {
	for s != "" && isASCIISpace(s[0]) {
		s = s[1:]
	}
	if d == dialect.RFC && s != "" && !isVisible(s[0]) {
		return strings.TrimLeftFunc(s, IsSpace)
	}
	return s
}

func trimRight(s string, d dialect.Dialect) string {
	for s != "" && isASCIISpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	if d == dialect.RFC && s != "" && !isVisible(s[len(s)-1]) {
		return strings.TrimRightFunc(s, IsSpace)
	}
	return s
}
