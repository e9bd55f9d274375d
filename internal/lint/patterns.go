package lint

import (
	"regexp"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/urlarg"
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
	if !pattern.Valid(value) {
		return Error, `matches nothing, because it is compared with a path, which starts with "/"; ` + invalidRemedy(value)
	}
	switch body := strings.TrimSuffix(value, "$"); {
	case strings.ContainsAny(body, " \t,;") && severalPaths.MatchString(body):
		return Warning, "is read as one path; give each path a line of its own"
	case (strings.ContainsAny(body, `\[(`) || strings.Contains(body, "/.*") || strings.Contains(body, "/.+")) && regexpSyntax.MatchString(body):
		return Warning, `is not read as a regular expression; only "*" and a final "$" are special, and all else must be in the URL as written`
	case strings.Contains(body, "$") && strayAnchor.MatchString(value):
		return Warning, `matches only URLs with a real "$" in them; put "$" last to mean the end of the URL`
	}
	return Info, ""
}

func invalidRemedy(value string) string {
	switch {
	case value[0] == '^' || strings.HasPrefix(value, ".*"):
		return `rules are not regular expressions, so start with "/" and use only "*" and a final "$"`
	case strings.ContainsAny(value[:1], `"'\`) || value[0] > '~':
		return `write the path bare, starting with "/" or "*"`
	case urlarg.Check(value) == nil && value[0] != '?':
		return write("/"+strings.TrimPrefix(pattern.Target(value, dialect.RFC), "/"), "leave out the host")
	case strings.HasPrefix(value, "./"):
		return write(value[1:], `leave out the "."`)
	case strings.ContainsAny(value[:1], "?&.") || strings.HasSuffix(value, "="):
		return write("/*"+value, `put "/*" first`)
	}
	return write("/"+value, `put "/" first`)
}

// write advises a pattern, or says how to get it if it is too long to show whole.
func write(better, how string) string {
	if printable.Short(better) != better {
		return how
	}
	return "write " + quote(better)
}

var isMark = [256]bool{' ': true, '\t': true, ',': true, ';': true, '\\': true, '[': true, '(': true, '$': true}

// hasMark reports whether a valid pattern is worth a closer look.
func hasMark(value string) bool {
	for i := range len(value) - 1 {
		if isMark[value[i]] || value[i] == '.' && (value[i+1] == '*' || value[i+1] == '+') {
			return true
		}
	}
	return false
}
