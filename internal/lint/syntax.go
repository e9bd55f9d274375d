package lint

import (
	"bytes"
	"slices"
	"strings"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/record"
	"github.com/robots/robots/internal/typo"
)

// mainKeys are the keys that a misspelt or misplaced word is taken for.
var mainKeys = []string{"User-agent", "Disallow", "Allow", "Sitemap", record.CrawlDelay}

func checkSyntax(l *linter) {
	// Unreadable lines in a row have one cause, and get one finding.
	var first int32
	var text []byte
	count := 0
	flush := func() {
		if count > 0 {
			l.reportUnreadable(first, text, count-1)
		}
		count = 0
	}
	for n, line := range l.lines {
		switch {
		case len(line.Body) == 0 || l.explained[n] || l.foreign && (line.Kind == lines.None || line.Kind == lines.Other):
		case l.checkLine(n, line):
			flush()
		case l.ignores[ignore{int(n), Syntax}]:
			l.explain(n)
		default:
			l.explain(n)
			if count++; count == 1 {
				first, text = n, line.Body
			}
		}
	}
	flush()
}

// checkLine reports what is wrong with the form of a line, and returns false
// if it has no form at all.
func (l *linter) checkLine(n int32, line *lines.Line) bool {
	key := usualKey(line)
	if key == "" {
		return l.checkOtherKey(n, line)
	}
	switch second := secondKey(line.Value); {
	case second != "":
		l.explain(n)
		l.reportf(n, Error, "crawlers read one record from a line, so they miss the %s in this one; put each on a line of its own", second)
	case !hasColon(line) || isLateColon(line):
		l.reportNoColon(n, line, key)
	case !bytes.EqualFold(line.Key, []byte(key)):
		l.reportf(n, Warning, "some crawlers take %s for %s and others skip the line; write %q", quote(line.Key), key, key+":")
	case isCutByFragment(line):
		l.reportf(n, Warning, `"#" starts a comment, so this rule is %v and matches every URL; remove it, since crawlers never fetch a fragment`, l.file.Rule(n))
	}
	return true
}

func (l *linter) reportNoColon(n int32, line *lines.Line, key string) {
	if hasColon(line) {
		l.explain(n)
		l.reportf(n, Error, "the colon after %s is missing, so crawlers split the line at a later one; write %q", key, key+":")
	} else {
		l.reportf(n, Warning, "the colon after %s is missing, so some crawlers skip the line; write %q", key, key+":")
	}
}

// checkOtherKey is checkLine for a line that has none of the known keys.
func (l *linter) checkOtherKey(n int32, line *lines.Line) bool {
	if !hasColon(line) {
		// A known key may be hidden by what stands in for its colon.
		word := line.Body[:len(line.Body)-len(bytes.TrimLeftFunc(line.Body, isKeyRune))]
		return l.checkNearKey(n, word)
	}
	isWord := len(line.Key) > 0 && !bytes.ContainsFunc(line.Key, func(r rune) bool { return !isKeyRune(r) })
	return l.checkNearKey(n, line.Key) || isWord && !bytes.HasPrefix(line.Value, []byte("//"))
}

// checkNearKey reports a word that was meant for a key, and returns whether it was.
func (l *linter) checkNearKey(n int32, word []byte) bool {
	i := slices.IndexFunc(mainKeys, func(key string) bool { return typo.Within(string(word), key, len(key)/4) })
	if i < 0 {
		return false
	}
	l.explain(n)
	severity := Warning
	switch mainKeys[i] {
	case "User-agent":
		l.loseAgent(n)
		fallthrough
	case "Disallow", "Allow":
		severity = Error
	}
	l.reportf(n, severity, "crawlers skip this line, because it does not start with a key and a colon that they know; write %q for %s", mainKeys[i]+":", quote(word))
	return true
}

func (l *linter) reportUnreadable(n int32, text []byte, more int) {
	remedy := `write "key: value", or start a comment with "#"`
	switch lower := bytes.ToLower(text[:min(len(text), 200)]); {
	case text[0] == '/':
		remedy = `each path needs its own "Disallow:" or "Allow:"`
	case bytes.HasPrefix(lower, []byte("http")):
		remedy = `if it is a sitemap, put "Sitemap:" before it on the same line`
	case secondKey(lower) != "":
		remedy = "remove what stands before " + secondKey(lower)
	}
	l.reportf(n, Warning, "crawlers cannot read %s%s and skip it; %s", quote(text), others(more), remedy)
}

// usualKey returns the right spelling of a line's key, or "" if it is unknown.
func usualKey(line *lines.Line) string {
	if line.Kind != lines.Other {
		return line.Kind.String()
	}
	for _, key := range []string{record.CrawlDelay, record.RequestRate, record.ContentSignal} {
		if record.Is(string(line.Key), key) {
			return key
		}
	}
	return ""
}

func hasColon(line *lines.Line) bool { return bytes.IndexByte(line.Body, ':') >= 0 }

// isLateColon reports whether the colon that ends the key belongs to the
// value, as in "Sitemap https://example.com".
func isLateColon(line *lines.Line) bool {
	afterUser := line.Key[min(len(line.Key), len("User ")):] // "User agent" has a space of its own
	return bytes.ContainsAny(afterUser, " \t/*")
}

// isCutByFragment reports whether a rule like "Disallow: /#/login" is left a blanket.
func isCutByFragment(line *lines.Line) bool {
	return line.Kind == lines.Disallow && len(line.Comment) > 0 && line.Comment[0] > ' ' &&
		line.Text[len(line.Text)-len(line.Comment)-2] > ' ' && pattern.Blanket(string(line.Value))
}

// secondKey returns the key of a record that stands inside a value, or "".
func secondKey(value []byte) string {
	for rest := value; ; {
		before, after, found := bytes.Cut(rest, []byte(":"))
		if !found {
			return ""
		}
		before, rest = bytes.TrimRight(before, " \t"), after
		for _, key := range mainKeys {
			at := len(before) - len(key)
			if at < 0 || !strings.EqualFold(string(before[at:]), key) {
				continue
			}
			// "/wiki/Sitemap:Index" is a path, but "/a/Sitemap: https://…" is not.
			if at == 0 || before[at-1] <= ' ' || len(after) == 0 || after[0] <= ' ' || after[0] == '/' || after[0] == '*' {
				return key
			}
		}
	}
}

func isKeyRune(r rune) bool {
	return r|0x20 >= 'a' && r|0x20 <= 'z' || r == '-' || r == '_' || r >= '0' && r <= '9'
}
