package lint

import (
	"regexp"
	"strings"

	"github.com/robots/robots/internal/lines"
)

var (
	// These match the start of the file.
	webPage  = regexp.MustCompile(`^(?i)<(!doctype|html|head|body|\?xml)`)
	document = regexp.MustCompile(`^(?i)(\{\\rtf|pk\x03\x04|%pdf-)`)
	jsonText = regexp.MustCompile(`^(\{\s*["}]|\[\s*["{\]])`)

	// These match a line.
	programLine = regexp.MustCompile(`^(import\s.*["'{;]|from\s+\S+\s+import\s|export\s+(default|const|async|function)\b|module\.exports\s*=|` +
		`(const|let|var)\s+\w+.*=|(async\s+)?(function|def|func)\s+\w*\s*\(.*[{:]$)`)
	templateLine = regexp.MustCompile(`^(\{[{%]|<%|<\?(php|=)|\$\{|@(if|foreach|env|production)\b)`)
	placeholder  = regexp.MustCompile(`\{[{%]|<%|<\?|\$\{`)
)

// checkNotRobots finds a file that is, or largely is, something else.
func checkNotRobots(l *linter) {
	const serveText = "crawlers skip every line that is not a rule; serve robots.txt as plain text"
	var f Finding
	hasRules := len(l.table.Blocks) > 0
	start := strings.TrimLeft(l.src.Text, "\uFEFF \t\r\n")
	start = start[:min(len(start), 64)]
	marked := len(start) > 0 && strings.IndexByte("<{[%Pp", start[0]) >= 0 // which spares most files the expressions
	switch source := l.sourceLines(); {
	case marked && webPage.MatchString(start):
		f, l.done = finding(1, Error, "this is a web page, not a robots.txt; "+serveText), !hasRules
	case marked && document.MatchString(start), strings.HasPrefix(l.src.Text, "\x1f\x8b"):
		f, l.done = finding(1, Error, "this is a word processor's document or a compressed file, not a robots.txt; "+serveText), true
	case marked && jsonText.MatchString(start):
		f, l.done = finding(1, Error, "this is JSON, not a robots.txt; "+serveText), true
	case source.program.count > 0 && source.template.count == 0:
		f, l.done = finding(source.program.first, Error, "this is a program, not a robots.txt; lint the file that it produces"), true
	case source.template.count > 0:
		f, l.done = finding(source.template.first, Error, "this is a template, not a robots.txt; lint the built file, and see that the site serves that one"), true
	case source.markup.count >= 3, source.markup.count > 0 && !hasRules:
		f, l.done = finding(source.markup.first, Error, "this line is HTML%s; "+serveText, source.markup.others()), !hasRules
	case !hasRules && l.isProse():
		f, l.done = finding(1, Error, "no line of this text is a robots.txt record, so crawlers take everything as allowed; "+
			"if it is an error message, see that the site serves the real file"), true
	default:
		return
	}
	l.NotRobots, l.done = true, l.done && !l.silent(f.Line)
	l.report(f)
}

type sourceLines struct{ program, template, markup tally }

// sourceLines counts the lines that are in some other language.
func (l *linter) sourceLines() (found sourceLines) {
	if !hasAnyByte(l.src.Text, "<{@(") && !strings.HasPrefix(l.src.Text, "---") && len(l.table.Blocks) > 0 {
		return found
	}
	for n := int32(1); n <= l.table.Len(); n++ {
		if l.table.Raw(n)[0] == '#' || l.table.Kind(n).IsRule() && strings.HasPrefix(l.table.Head(n), "/") {
			continue
		}
		line := l.table.Line(n)
		body := line.Body[:min(len(line.Body), 200)]
		switch {
		case len(body) < 3:
		case line.Kind.IsRule():
			// Within a path, "{{" is often text: crawlers pick such links out of scripts.
			if templateLine.MatchString(line.Value[:min(len(line.Value), 16)]) {
				found.template.add(n)
			}
		case n == 1 && body == "---" && strings.Contains(l.src.Text, "\n---"), // front matter
			strings.ContainsAny(body, "{<@") && (templateLine.MatchString(body) || len(line.Value) > 0 && isKnownKey(&line) && placeholder.MatchString(body)):
			found.template.add(n)
		case body[0] == '<':
			found.markup.add(n)
		case body[0]-'a' < 26 && strings.ContainsAny(body, " =") && programLine.MatchString(body):
			found.program.add(n)
		}
	}
	return found
}

func isKnownKey(line *lines.Line) bool {
	return usualKey(line) != "" || syntaxOf(line.Key) != nil
}

// isProse reports whether a file with no group has text, and none that looks
// meant for robots.txt or that another check can explain.
func (l *linter) isProse() (hasText bool) {
	if l.lacksByteOrderMark() {
		return false
	}
	for _, line := range l.src.Lines {
		if len(line.Body) == 0 {
			continue
		}
		body := strings.TrimLeft(line.Body, invisible)
		if len(body) < len(line.Body) || body[0] == '/' || strings.HasPrefix(body, "http") && strings.Contains(body, "sitemap") ||
			isKnownKey(line) || nearKey(line).key != "" || isIndexingKey(line.Key) || secondKey(body).key != "" {
			return false
		}
		hasText = true
	}
	return hasText
}
