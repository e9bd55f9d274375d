package lint

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
)

func checkEncoding(l *linter) {
	switch {
	case l.NotRobots:
	case l.lacksByteOrderMark():
		l.report(finding(1, Error, "the file seems to be UTF-16 with no byte order mark, or UTF-32, so crawlers find no rules in it; save it as UTF-8"))
		l.NotRobots, l.done = true, !l.silent(1)
	case lines.IsUTF16(l.src.Data):
		l.report(finding(1, Error, "the file is UTF-16, so Google and most other crawlers find no rules in it; save it as UTF-8"))
	default:
		checkInvisible(l)
		checkUTF8(l)
	}
}

// lacksByteOrderMark reports whether the file is in a wide encoding that was not decoded.
func (l *linter) lacksByteOrderMark() bool {
	head := strings.TrimRight(l.src.Text[:min(len(l.src.Text), 64)], "\x00") // NULs at the end are padding
	return len(l.table.Blocks) == 0 && len(head) >= 7 && strings.Count(head, "\x00") >= len(head)/3
}

// invisible are the characters that can hide a key. Most are byte order marks,
// left inside by joining files, or saved again as Latin-1 text.
const invisible = "\uFEFF" + "ï»¿" + "\u200B\u200C\u200D\u2060"

func checkInvisible(l *linter) {
	if !hasAnyByte(l.src.Text, "\xEF\xC3\xE2") {
		return
	}
	var edits []Edit
	hidden := l.src.countLines(func(n int32, line *lines.Line) bool {
		rest := strings.TrimLeftFunc(line.Body, func(r rune) bool { return strings.ContainsRune(invisible, r) || lines.IsSpace(r) })
		if len(rest) == len(line.Body) {
			return false
		}
		if l.Faulty[n] = true; len(rest) == 0 {
			return false
		}
		if lines.KindOf(rest, dialect.RFC) == lines.Agent {
			l.loseAgent(n)
		}
		edits = append(edits, replace(line.BodyAt, line.Body[:len(line.Body)-len(rest)], ""))
		return true
	})
	if hidden.count > 0 {
		l.advise(finding(hidden.first, Error, "a stray byte order mark or invisible character starts this line%s, so crawlers skip it", hidden.others()),
			"delete that and save the file as UTF-8", edits...)
	}
}

// hasAnyByte is far quicker than a look at each line, for bytes that are rare.
func hasAnyByte(text string, rare string) bool {
	return slices.ContainsFunc([]byte(rare), func(c byte) bool { return strings.IndexByte(text, c) >= 0 })
}

func checkUTF8(l *linter) {
	if utf8.ValidString(l.src.Text) {
		return
	}
	if bad := l.src.countLines(func(_ int32, line *lines.Line) bool { return !utf8.ValidString(line.Body) }); bad.count > 0 {
		l.report(finding(bad.first, Warning, "this line is not valid UTF-8%s, so it will not match the URLs that browsers send; save the file as UTF-8", bad.others()))
	} else if bad := l.src.countLines(func(_ int32, line *lines.Line) bool { return !utf8.ValidString(line.Comment) }); bad.count > 0 {
		l.report(finding(bad.first, Info, "this comment is not valid UTF-8%s, which some parsers refuse; save the file as UTF-8", bad.others()))
	}
}

func checkTooLarge(l *linter) {
	if len(l.src.Data) <= lines.GoogleMaxBytes {
		return
	}
	late := l.src.countLines(func(_ int32, line *lines.Line) bool {
		return line.Kind != lines.None && line.Start+len(line.Text) > lines.GoogleMaxBytes && (!l.NotRobots || line.Kind != lines.Other)
	})
	const remedy = "shorten the file, for example with wildcards"
	switch {
	case l.file.Truncated && late.count == 0:
		l.report(finding(l.table.Len()+1, Error, "the file is over 2 MiB, and was not read from here on; Google stops at 500 KiB; "+remedy))
	case l.file.Truncated:
		l.report(finding(late.first, Error, "Google stops reading at 500 KiB and misses everything from here on, and what is past 2 MiB was not checked; "+remedy))
	case late.count > 0:
		l.report(finding(late.first, Error, "Google stops reading at 500 KiB and misses this line%s; "+remedy, late.others()))
	}
}
