package robots

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// These are tried only on the few patterns that hold one of their marks.
var (
	severalPaths = regexp.MustCompile(`[^\s](\s*[,;]\s*|\s+)/[^\s]|[^\s/][,;]?\s+\*`)
	regexpSyntax = regexp.MustCompile(`\\[.dw?/+]|\[\^?\w-\w[^\]]*\]|\([^()|]+\|[^()]+\)|\(\.[*+]\)|/\.\+|[^/]/\.\*|^/\.\*[^/$]`)
	strayAnchor  = regexp.MustCompile(`^[^?]*\w\$.|[^=]\$[^\w({$]`)
)

func checkPatterns(l *linter) {
	for n, value := range l.values(lines.Kind.IsRule) {
		if pattern.Valid(value) && !hasMark(value) || value == "" || l.foreign && !pattern.Valid(value) {
			continue
		}
		if severity, problem := patternProblem(value); problem != "" {
			l.explain(n)
			l.reportf(n, severity, "%s %s", quote(value), problem)
		}
	}
}

func patternProblem(value string) (Severity, string) {
	switch scheme, _, isURL := strings.Cut(value, "://"); {
	case pattern.Valid(value):
	case isURL && !strings.ContainsAny(scheme, "/?="):
		return Error, "matches nothing, because rules are compared with the path alone; write " + quote("/"+strings.TrimPrefix(pattern.Target(value, false), "/"))
	case value[0] == '^':
		return Error, `matches nothing, because rules are not regular expressions; start with "/", and use only "*" and a final "$"`
	case strings.ContainsAny(value[:1], `"'\`) || value[0] > '~':
		return Error, `matches nothing, because every path starts with "/"; write the path bare, starting with "/" or "*"`
	case strings.ContainsAny(value[:1], "?&.") || strings.HasSuffix(value, "="):
		return Error, `matches nothing, because every path starts with "/"; write ` + quote("/*"+value)
	default:
		return Error, `matches nothing, because every path starts with "/"; write ` + quote("/"+value)
	}
	switch body := strings.TrimSuffix(value, "$"); {
	case strings.ContainsAny(body, " \t,;") && severalPaths.MatchString(body):
		return Warning, "is read as one path; give each path a line of its own"
	case (strings.ContainsAny(body, `\[(+`) || strings.Contains(body, "/.*")) && regexpSyntax.MatchString(body):
		return Warning, `is not read as a regular expression; only "*" and a final "$" are special, and all else must be in the URL as written`
	case strings.Contains(body, "$") && strayAnchor.MatchString(value):
		return Warning, `matches only URLs with a real "$" in them; put "$" last to mean the end of the URL`
	}
	return Info, ""
}

var isMark = [256]bool{' ': true, '\t': true, ',': true, ';': true, '\\': true, '[': true, '(': true, '+': true, '$': true}

// hasMark reports whether a valid pattern is worth a closer look.
func hasMark(value string) bool {
	for i := range len(value) - 1 {
		if isMark[value[i]] || value[i] == '.' && value[i+1] == '*' {
			return true
		}
	}
	return strings.HasSuffix(value, "+")
}

// checkGoogleDiffers compares the two dialects' readings of each line.
func checkGoogleDiffers(l *linter) {
	ours, theirs := &l.file.table, &l.file.table
	// The dialects split lines alike unless one of these is so.
	if len(l.text) > lines.GoogleMaxLine || bytes.IndexByte(l.text, 0) >= 0 || hasUnusualSpace(l.text) {
		theirs = &l.asGoogle().table
	}
	for n, value := range l.values(func(k lines.Kind) bool { return k != lines.None && k != lines.Other }) {
		same := ours.Kind(n) == theirs.Kind(n) && (value == theirs.Value(n) ||
			ours.Kind(n) == lines.Agent && agent.Token(theirs.Value(n), true) == agent.Token(agent.Token(value, false), true))
		switch {
		case !same && len(value) > lines.GoogleMaxLine-100:
			l.reportf(n, Warning, "Google reads only the first 16,663 bytes of this line; shorten it")
		case !same && strings.Contains(value, "\x00"):
			l.reportf(n, Warning, "Google stops reading this line at its NUL byte; remove that")
		case !same:
			l.reportf(n, Warning, "this line has a no-break or other unusual space, which Google takes for text, and so misreads the line; use plain spaces")
		case !ours.Kind(n).IsRule() || pattern.Plain(value):
		case strings.Contains(value, " "):
			l.reportf(n, Warning, "Google never matches a raw space, because URLs have %%20; write %s", quote(strings.ReplaceAll(value, " ", "%20")))
		case strings.Contains(value, "%2A") || strings.Contains(value, "%2a"):
			l.reportf(n, Warning, `Google takes %%2A for those three characters, so it misses URLs with a plain "*"; to block those too, use the wildcard "*"`)
		}
	}
}

// hasUnusualSpace reports whether text has white space other than blanks, tabs and line ends.
func hasUnusualSpace(text []byte) bool {
	for i, c := range text {
		if c >= 0xC2 || c == '\v' || c == '\f' {
			if r, _ := utf8.DecodeRune(text[i:]); unicode.IsSpace(r) {
				return true
			}
		}
	}
	return false
}
