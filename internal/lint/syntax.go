package lint

import (
	"fmt"
	"strings"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

func checkSyntax(l *linter) {
	// Unreadable lines in a row have one cause, and get one finding.
	var unreadable tally
	flush := func() {
		if unreadable.count > 0 {
			l.reportUnreadable(unreadable)
		}
		unreadable = tally{}
	}
	for n := int32(1); n <= l.table.Len(); n++ {
		raw := l.table.Raw(n)
		if raw[0] == '#' || raw[0] == '\n' {
			continue
		}
		if isPlainRecord(raw, l.table.Kind(n)) {
			flush()
			continue
		}
		switch line := l.table.Line(n); {
		case len(line.Body) == 0 || l.Faulty[n] || l.NotRobots && (line.Kind == lines.None || line.Kind == lines.Other):
		case l.checkLine(n, &line):
			flush()
		default:
			if l.Faulty[n] = true; !l.src.Ignores(n, Syntax) {
				unreadable.add(n)
			}
		}
	}
	flush()
}

// isPlainRecord reports whether a line has the usual key, and no other colon or
// comment. Such a line is sound, and need not be split.
func isPlainRecord(raw string, kind lines.Kind) bool {
	key := kind.String()
	return key != "" && strings.HasPrefix(raw, key) && strings.HasPrefix(raw[len(key):], ":") &&
		strings.IndexByte(raw[len(key)+1:], ':') < 0 && strings.IndexByte(raw, '#') < 0
}

// checkLine reports what is wrong with the form of a line, and returns false
// if it has no form at all.
func (l *linter) checkLine(n int32, line *lines.Line) bool {
	key := usualKey(line)
	if key == "" {
		return l.checkOtherKey(n, line)
	}
	switch second := secondKey(line.Value); {
	case second.key != "":
		l.reportJoined(n, line, second)
	case hasColon(line) && isLateColon(line):
		l.reportLateColon(n, line, key)
	case !hasColon(line):
		l.reportSpelling(finding(n, Warning, "the colon after %s is missing, so some crawlers skip the line", key), line, key)
	case !strings.EqualFold(line.Key, key):
		l.reportSpelling(finding(n, Warning, "some crawlers take %s for %s and others skip the line", quote(line.Key), key), line, key)
	case isCutByFragment(line):
		l.Faulty[n] = true
		remedy, edit := l.src.removal(n, l.Faulty)
		l.adviseHarmless(finding(n, Warning, `"#" starts a comment, so this rule is %v and matches every URL, though crawlers never fetch a fragment`,
			l.file.Rule(n)), remedy, edit)
	}
	return true
}

// reportSpelling reports a line that the default dialect reads as meant, with the edit that gives it its usual key.
func (l *linter) reportSpelling(f Finding, line *lines.Line, key string) {
	if len(line.Key) > len(key)+2 { // it holds text that must not be lost
		l.report(f)
		return
	}
	f.Respells = true
	l.advise(f, `write "`+key+`:"`, setKey(line, key, len(line.Body)-len(line.Value)))
}

// setKey returns the edit that puts a key in place of a line's text up to an offset in its Body.
func setKey(line *lines.Line, key string, valueAt int) Edit {
	if valueAt == len(line.Body) {
		return replace(line.BodyAt, line.Body, key+":")
	}
	return replace(line.BodyAt, line.Body[:valueAt], key+": ")
}

// isLateColon reports whether the colon that ends the key belongs to the
// value, as in "Sitemap https://example.com".
func isLateColon(line *lines.Line) bool {
	key, _, _ := strings.Cut(line.Body, ":")
	key = strings.TrimRightFunc(key, lines.IsSpace)
	afterUser := key[min(len(key), len("User ")):] // "User agent" has a space of its own
	return strings.ContainsAny(afterUser, " \t/*")
}

func (l *linter) reportLateColon(n int32, line *lines.Line, key string) {
	l.Faulty[n] = true
	f := finding(n, Error, "the colon after %s is missing, so crawlers split the line at a later one", key)
	value := strings.TrimLeft(line.Body[len(firstWord(line.Body)):], " \t")
	if pattern.Valid(value) || strings.HasPrefix(value, "http") {
		l.advise(f, `write "`+key+`:"`, setKey(line, key, len(line.Body)-len(value)))
	} else {
		l.report(f) // "Disallow search pages:" may be a comment
	}
}

// reportJoined reports a line with a second record in its value.
func (l *linter) reportJoined(n int32, line *lines.Line, second keyAt) {
	l.Faulty[n] = true
	f := finding(n, Error, "crawlers read one record from a line, so they miss the %s in this one", second.key)
	first := strings.TrimSpace(line.Value[:second.start])
	if line.Kind == lines.Disallow && len(first) > 0 {
		f.Message += fmt.Sprintf(" and take it for part of the path, so the block on %s is lost too", quote(first))
	}
	if line.Kind.IsRule() && len(first) == 0 && (second.key == "Disallow" || second.key == "Allow") {
		value := strings.TrimSpace(line.Value[second.end:])
		if line.Kind.String() == second.key && secondKey(value).key == "" { // "Disallow: Disallow: /a"
			l.advise(f, "remove the second key", setKey(line, second.key, len(line.Body)-len(value)))
		} else {
			l.report(f)
		}
		return
	}
	if strings.IndexByte(line.Value, '<') >= 0 { // "<br>" would stay in the values
		f.Message += "; HTML does not end a line"
		l.report(f)
		return
	}
	var edits []Edit
	for rest, eol := line.Value, l.src.lineEnd(n); second.key != ""; {
		// The space before the key becomes the line end.
		gap := len(strings.TrimRight(rest[:second.start], " \t"))
		if secondKey(rest[:gap]).key != "" { // it is not clear where the records start
			l.report(f)
			return
		}
		edits = append(edits, replace(line.ValueAt+len(line.Value)-len(rest)+gap, rest[gap:second.start], eol))
		rest = rest[second.end:]
		second = secondKey(rest)
	}
	l.advise(f, "put each on a line of its own", edits...)
}

// isCutByFragment reports whether a rule like "Disallow: /#/login" is left a blanket.
func isCutByFragment(line *lines.Line) bool {
	return line.Kind == lines.Disallow && len(line.Comment) > 0 && line.Comment[0] > ' ' &&
		line.Text[len(line.Text)-len(line.Comment)-2] > ' ' && pattern.Blanket(line.Value)
}

// checkOtherKey is checkLine for a line that has none of the known keys.
func (l *linter) checkOtherKey(n int32, line *lines.Line) bool {
	near := nearKey(line)
	if near.key == "" {
		return hasColon(line) && len(line.Key) > 0 && len(firstWord(line.Key)) == len(line.Key) && !strings.HasPrefix(line.Value, "//")
	}
	l.Faulty[n] = true
	severity := Warning
	switch near.key {
	case "User-agent":
		l.loseAgent(n)
		fallthrough
	case "Disallow", "Allow":
		severity = Error
	}
	l.advise(finding(n, severity, "crawlers skip this line, because it does not start with a key and a colon that they know"),
		fmt.Sprintf("write %q for %s", near.key+":", quote(line.Body[:near.start])), setKey(line, near.key, near.end))
	return true
}

func (l *linter) reportUnreadable(run tally) {
	if l.full() {
		return
	}
	line := l.src.Line(run.first)
	text := line.Body
	f := finding(run.first, Warning, "crawlers cannot read %s%s and skip it", quote(text), run.others())
	switch second := secondKey(text); {
	case text[0] == '/':
		f.Message += `; each path needs its own "Disallow:" or "Allow:"`
	case len(text) > 4 && strings.EqualFold(text[:4], "http"):
		f.Message += `; if it is a sitemap, it needs "Sitemap:" before it on the same line`
	case second.key == "Sitemap" && second.start > 0 && run.count == 1:
		l.adviseHarmless(f, "remove what stands before Sitemap", replace(line.BodyAt, text[:second.start], ""))
		return
	case second.key != "":
		// What stands before a rule may be the crawler that it is for.
		f.Message += "; " + second.key + " counts only at the start of a line"
	default:
		f.Message += `; a record is "key: value", and a comment starts with "#"`
	}
	l.report(f)
}
