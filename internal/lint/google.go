package lint

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// checkGoogleDiffers compares the two dialects' readings of each line.
func checkGoogleDiffers(l *linter) {
	ours, theirs := &l.file.Table, &l.file.Table
	// The dialects split lines alike unless one of these is so.
	if len(l.text) > lines.GoogleMaxLine || bytes.IndexByte(l.text, 0) >= 0 || hasUnusualSpace(l.text) {
		theirs = &l.asGoogle().Table
	}
	for n, value := range l.values(func(k lines.Kind) bool { return k != lines.None && k != lines.Other }) {
		same := ours.Kind(n) == theirs.Kind(n) && (value == theirs.Value(n) ||
			ours.Kind(n) == lines.Agent && agent.FromLine(theirs.Value(n), dialect.Google) == agent.FromLine(agent.FromLine(value, dialect.RFC), dialect.Google))
		switch {
		case !same && len(value) > lines.GoogleMaxLine-100:
			l.reportf(n, Warning, "Google reads only the first 16,663 bytes of this line; shorten it")
		case !same && strings.Contains(value, "\x00"):
			l.reportf(n, Warning, "Google stops reading this line at its NUL byte; remove that")
		case !same:
			l.reportf(n, Warning, "this line has a no-break or other unusual space, which Google takes for text, and so misreads the line; use plain spaces")
		case !ours.Kind(n).IsRule() || pattern.Plain(value):
		case strings.Contains(value, " "):
			l.reportf(n, Warning, "Google never matches a raw space, because URLs have %%20; %s, or start a remark with \"#\"",
				write(strings.ReplaceAll(value, " ", "%20"), "write %20 for each"))
		case strings.Contains(value, "%2A") || strings.Contains(value, "%2a"):
			l.reportf(n, Info, `Google takes %%2A for those three characters, so the rule misses URLs with a plain "*"; if a wildcard was meant, write "*"`)
		}
	}
}

// hasUnusualSpace reports whether text has white space other than blanks, tabs and line ends.
func hasUnusualSpace(text []byte) bool {
	return hasAnyByte(text, "\v\f\xC2\xE1\xE2\xE3") && // all such start with one of these
		bytes.ContainsFunc(text, func(r rune) bool { return unicode.IsSpace(r) && (r > ' ' || r == '\v' || r == '\f') })
}
