package lint

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
)

// checkNotRobots finds a file that is, or largely is, something else.
func checkNotRobots(l *linter) {
	start := bytes.TrimLeft(l.text, "\uFEFF \t\r\n")
	start = bytes.ToLower(start[:min(len(start), 16)])
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(start, []byte(p)) })
	}
	const remedy = "crawlers skip every line that is not a rule; serve robots.txt as plain text"
	switch {
	case starts("<!doctype", "<html", "<head", "<body", "<?xml", "<?php"):
		l.reportf(1, Error, "this is a web page or its source, not a robots.txt; "+remedy)
	case starts(`{\rtf`, "pk\x03\x04", "%pdf-") || bytes.HasPrefix(l.text, []byte("\x1f\x8b")):
		l.reportf(1, Error, "this is a word processor's document or a compressed file, not a robots.txt; "+remedy)
	default:
		first, count := l.markup()
		if count < 3 && (count == 0 || len(l.file.Table.Blocks) > 0) {
			return
		}
		l.reportf(first, Error, "this line is HTML%s; "+remedy, others(count-1))
	}
	l.foreign = true
}

// markup returns the first line that starts with a tag, and how many do.
func (l *linter) markup() (first int32, count int) {
	if bytes.IndexByte(l.text, '<') < 0 {
		return 0, 0
	}
	return l.countLines(func(_ int32, line *lines.Line) bool { return len(line.Body) > 2 && line.Body[0] == '<' })
}

func (l *linter) countLines(test func(int32, *lines.Line) bool) (first int32, count int) {
	for n, line := range l.lines {
		if test(n, line) {
			if count++; first == 0 {
				first = n
			}
		}
	}
	return first, count
}

func checkEncoding(l *linter) {
	switch head := l.text[:min(len(l.text), 64)]; {
	case l.foreign:
	case len(l.file.Table.Blocks) == 0 && len(head) >= 8 && bytes.Count(head, []byte{0}) >= len(head)/3:
		l.reportf(1, Error, "the file seems to be UTF-16 with no byte order mark, or UTF-32, so crawlers find no rules in it; save it as UTF-8")
		l.foreign = true
	case lines.IsUTF16(l.data):
		l.reportf(1, Error, "the file is UTF-16, so Google and most other crawlers find no rules in it; save it as UTF-8")
	default:
		checkStrayMarks(l)
		checkUTF8(l)
	}
}

// checkStrayMarks finds an invisible character that hides a key. Most are byte
// order marks, left inside by joining files or saved again as Latin-1 text.
func checkStrayMarks(l *linter) {
	const marks = "\uFEFF" + "ï»¿" + "\u200B\u200C\u200D\u2060"
	if !hasAnyByte(l.text, "\xEF\xC3\xE2") {
		return
	}
	first, count := l.countLines(func(n int32, line *lines.Line) bool {
		rest := bytes.TrimSpace(bytes.TrimLeft(line.Body, marks))
		if len(rest) == len(line.Body) {
			return false
		}
		l.explain(n)
		if len(rest) > 0 && lines.KindOf(rest, dialect.RFC) == lines.Agent {
			l.loseAgent(n)
		}
		return len(rest) > 0
	})
	if count > 0 {
		l.reportf(first, Error, "a stray byte order mark or invisible character starts this line%s, so crawlers skip it; delete that and save the file as UTF-8", others(count-1))
	}
}

// hasAnyByte is far quicker than a look at each line, for bytes that are rare.
func hasAnyByte(text []byte, rare string) bool {
	return slices.ContainsFunc([]byte(rare), func(c byte) bool { return bytes.IndexByte(text, c) >= 0 })
}

func checkUTF8(l *linter) {
	if utf8.Valid(l.text) {
		return
	}
	if first, count := l.countLines(func(_ int32, line *lines.Line) bool { return !utf8.Valid(line.Body) }); count > 0 {
		l.reportf(first, Warning, "this line is not valid UTF-8%s, so it will not match the URLs that browsers send; save the file as UTF-8", others(count-1))
	} else if first, count := l.countLines(func(_ int32, line *lines.Line) bool { return !utf8.Valid(line.Comment) }); count > 0 {
		l.reportf(first, Info, "this comment is not valid UTF-8%s, which some parsers refuse; save the file as UTF-8", others(count-1))
	}
}

func checkTooLarge(l *linter) {
	if len(l.data) <= lines.GoogleMaxBytes || l.foreign {
		return
	}
	first, count := l.countLines(func(_ int32, line *lines.Line) bool {
		return line.Kind != lines.None && line.Start+len(line.Text) > lines.GoogleMaxBytes
	})
	const remedy = "shorten the file, for example with wildcards"
	switch {
	case l.file.Truncated && count == 0:
		l.reportf(l.file.Table.Len()+1, Error, "the file is over 2 MiB, and was not read from here on; Google stops at 500 KiB; "+remedy)
	case l.file.Truncated:
		l.reportf(first, Error, "Google stops reading at 500 KiB and misses everything from here on, and what is past 2 MiB was not checked; "+remedy)
	case count > 0:
		l.reportf(first, Error, "Google stops reading at 500 KiB and misses this line%s; "+remedy, others(count-1))
	}
}
