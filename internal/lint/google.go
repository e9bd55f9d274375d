package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// checkGoogleDiffers compares the two dialects' readings of each line.
func checkGoogleDiffers(l *linter) {
	ours, theirs := l.table, l.table
	// The dialects split lines alike unless one of these is so.
	if l.hasLongLine() || strings.IndexByte(l.src.Text, 0) >= 0 || hasUnusualSpace(l.src.Text) {
		theirs = &l.src.Google().Table
	}
	var spaced []int32 // rules with a raw space
	for n, value := range l.values(func(k lines.Kind) bool { return k != lines.None }) {
		switch kind := ours.Kind(n); {
		case kind == lines.Other:
			l.checkLongerKey(n)
		case ours != theirs && (kind != theirs.Kind(n) || !sameForGoogle(kind, value, theirs.Value(n))):
			l.reportMisread(n)
		case !kind.IsRule() || pattern.Plain(value):
		case strings.Contains(value, " "):
			if !l.silent(n) {
				spaced = append(spaced, n)
			}
		case strings.Contains(value, "%2A") || strings.Contains(value, "%2a"):
			l.report(finding(n, Info, `Google takes %%2A for those three characters, so the rule misses URLs with a plain "*"; the wildcard is "*" itself`))
		}
	}
	l.reportRawSpaces(spaced)
}

// reportRawSpaces gives all the rules with a raw space one finding, at the first that matters.
func (l *linter) reportRawSpaces(spaced []int32) {
	if len(spaced) == 0 {
		return
	}
	escaped := func(n int32) string { return strings.ReplaceAll(l.table.Value(n), " ", "%20") }
	edits := make([]Edit, len(spaced))
	for i, n := range spaced {
		edits[i] = l.src.setValues(n, escaped(n))
	}
	// Wikis and many other sites write a space in a title as "_" or "-".
	first := slices.IndexFunc(spaced, func(n int32) bool {
		return !slices.ContainsFunc([]string{"%20", "_", "-"}, func(space string) bool {
			return l.hasRuleFor(n, strings.ReplaceAll(l.table.Value(n), " ", space))
		})
	})
	f := finding(spaced[max(first, 0)], Warning, "Google never matches a raw space%s, because URLs have %%20", others(len(spaced)-1))
	if first < 0 {
		f.Severity, f.Message = Info, f.Message+", though another rule covers the same pages"
	}
	l.adviseHarmless(f, write(escaped(f.Line), "write %20 for each"), edits...)
}

// hasRuleFor reports whether another rule of the same kind in the block of line n is the start of a pattern.
func (l *linter) hasRuleFor(n int32, text string) bool {
	const stepsPerLine = 16
	if len(l.table.Blocks) == 0 || n < l.table.Blocks[0].Start {
		return false
	}
	googleForm := func(written string) string {
		normal, _ := pattern.Normal(written, dialect.Google)
		return normal
	}
	b, text := l.blockOf(n), googleForm(text)
	for other := b.FirstRule; other < b.End && l.trials.Spend(stepsPerLine); other++ {
		if l.table.Kind(other) == l.table.Kind(n) {
			if value := l.table.Value(other); len(value) > 1 && l.trials.Spend(len(value)) && !strings.Contains(value, " ") &&
				strings.HasPrefix(text, googleForm(strings.TrimRight(value, "*"))) {
				return true
			}
		}
	}
	return false
}

// sameForGoogle reports whether two readings of a value mean the same to Google.
func sameForGoogle(kind lines.Kind, ours, theirs string) bool {
	return ours == theirs || kind == lines.Agent && agent.FromLine(theirs, dialect.Google) == agent.FromLine(agent.FromLine(ours, dialect.RFC), dialect.Google)
}

func (l *linter) hasLongLine() bool {
	for n := int32(1); n <= l.table.Len() && len(l.src.Text) > lines.GoogleMaxLine; n++ {
		if len(l.table.Raw(n)) > lines.GoogleMaxLine {
			return true
		}
	}
	return false
}

// checkLongerKey finds a record such as DisallowAITraining, which Google takes for the key that it starts with.
func (l *linter) checkLongerKey(n int32) {
	key := l.src.Line(n).Key
	kind := lines.KindOf(key, dialect.Google)
	if !kind.IsRule() && kind != lines.Agent || l.NotRobots {
		return
	}
	l.Faulty[n] = true
	f := finding(n, Warning, "%s is no rule, but Google takes this line for %s", quote(key), quote(kind.String()+": "+l.src.Google().Table.Value(n)))
	if kind == lines.Agent {
		f.Message = fmt.Sprintf("%s is another record, but Google takes it for User-agent; use a comment in its place", quote(key))
		l.report(f)
		return
	}
	remedy, edit := l.src.removal(n, l.Faulty)
	l.advise(f, remedy, edit)
}

// reportMisread reports a line that Google splits otherwise than we do.
func (l *linter) reportMisread(n int32) {
	if l.silent(n) {
		return
	}
	line := l.src.Line(n)
	f := finding(n, Warning, "this line has a no-break or other unusual space, which Google takes for text, and so misreads the line")
	code, _, _ := strings.Cut(line.Text, "#")
	switch {
	case len(line.Text) > lines.GoogleMaxLine:
		l.report(finding(n, Warning, "Google reads only the first 16,663 bytes of this line; shorten it"))
		return
	case strings.IndexByte(line.Value, 0) >= 0:
		l.report(finding(n, Warning, "Google stops reading this line at the NUL byte in its value"))
		return
	case strings.IndexByte(code, 0) >= 0:
		f.Message = "Google stops reading this line at its NUL byte"
	}
	// Inside a path, such a space is text in both dialects.
	before, value, after := code, "", ""
	if len(line.Value) > 0 && line.Kind != lines.Agent {
		at := line.ValueAt - line.Start
		before, value, after = code[:at], line.Value, code[at+len(line.Value):]
	}
	plain := plainSpaces(before) + value + plainSpaces(after)
	if plain == code {
		l.report(f)
		return
	}
	f.Respells = true
	l.advise(f, "use plain spaces", replace(line.Start, code, plain))
}

// plainSpaces returns b with one blank for each run of spaces that has an unusual one.
func plainSpaces(b string) string {
	var plain []byte
	for i := strings.IndexFunc(b, isUnusualSpace); i >= 0; i = strings.IndexFunc(b, isUnusualSpace) {
		plain, b = append(append(plain, strings.TrimRight(b[:i], " ")...), ' '), strings.TrimLeftFunc(b[i:], lines.IsSpace)
	}
	return string(plain) + b
}

func isUnusualSpace(r rune) bool {
	return lines.IsSpace(r) && (r > ' ' || r == '\v' || r == '\f' || r == 0)
}

// hasUnusualSpace reports whether text has white space other than blanks, tabs and line ends.
func hasUnusualSpace(text string) bool {
	return hasAnyByte(text, "\v\f\xC2\xE1\xE2\xE3") && strings.ContainsFunc(text, isUnusualSpace) // all such start with one of those
}
