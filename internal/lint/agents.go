package lint

import (
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
)

func checkAgents(l *linter) {
	for n, value := range l.values(func(k lines.Kind) bool { return k == lines.Agent }) {
		token := agent.FromLine(value, dialect.RFC)
		rest := value[len(token):]
		switch {
		case token == "" && strings.HasPrefix(value, "*") && !strings.Contains(value, ","):
			l.reportf(n, Warning, `%s names no crawler, because "*" works only alone; write "*", or each name in full`, quote(value))
		case token == "":
			l.reportf(n, Warning, `%s names no crawler, so none obeys this line; write a name that starts with a letter, or "*"`, quote(value))
		case agent.IsBrowserStyle(value):
			l.reportHeader(n, value)
		case strings.Contains(strings.TrimRight(rest, ","), ",") && !strings.ContainsAny(rest, "([;:") && !strings.Contains(rest, " - "):
			l.reportf(n, Warning, "crawlers read only the first name, %s; give each name its own User-agent line", quote(token))
		case strings.HasPrefix(strings.TrimPrefix(rest, "."), "*"):
			l.reportWildcard(n, token, strings.Trim(rest, ".*"))
		case !l.checkLaterWords(n, token, rest):
			l.checkNearMiss(n, token)
		}
	}
}

func (l *linter) reportHeader(n int32, value string) {
	remedy := "write only the crawler's name"
	if token := agent.FromHeader(value); token != "" {
		remedy += ", " + quote(token)
	}
	l.reportf(n, Warning, `crawlers match their name and not their whole header, and this line names "Mozilla"; %s`, remedy)
}

func (l *linter) reportWildcard(n int32, token, after string) {
	// "Wget*" does reach Wget, but "Google*" does not reach Googlebot.
	severity := Info
	if after != "" || agent.IsStem(token) {
		severity = Warning
	}
	l.reportf(n, severity, `a name has no wildcards, so this line reaches only a crawler named exactly %s; write each name in full, without "*"`, quote(token))
}

// checkLaterWords finds a well-known crawler that a space keeps from being
// named: "Googlebot bingbot" or "Googlebot Image". Other names with spaces are
// common in block lists, and their owners can do no better.
func (l *linter) checkLaterWords(n int32, token, rest string) bool {
	if rest == "" || rest[0] > ' ' {
		return false
	}
	for word := range strings.FieldsSeq(rest) {
		for _, name := range []string{token + "-" + word, word} {
			if meant := agent.Lookup(name).Token; meant != "" && l.file.Lookup(meant) == nil {
				l.reportf(n, Warning, "crawlers read only the first word, %s, so this line does not name %s; write %q", quote(token), meant, "User-agent: "+meant)
				return true
			}
		}
	}
	return false
}

func (l *linter) checkNearMiss(n int32, token string) {
	// A file that names the crawler too is only being thorough.
	if name := agent.Meant(token); name != "" && l.file.Lookup(name) == nil {
		l.reportFor([]string{token}, n, Warning, "%s looks like a misspelling, and %s will not obey it; write %q", quote(token), name, name)
	}
}
