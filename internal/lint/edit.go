package lint

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/robots/robots/internal/lines"
)

// An Edit replaces the bytes of a file from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// Apply returns data with edits made that are in order and do not overlap.
func Apply(data []byte, edits []Edit) []byte {
	out, from := make([]byte, 0, len(data)), 0
	for _, e := range edits {
		out, from = append(append(out, data[from:e.Start]...), e.Text...), e.End
	}
	return append(out, data[from:]...)
}

// Insert returns the edit that puts lines above line n, which may be one past the last.
func (s *Source) Insert(n int32, text ...string) Edit {
	at, eol := s.File.Table.Start(n), s.lineEnd(n-1)
	added := strings.Join(text, eol) + eol
	if n > 1 && s.Text[at-1] != '\n' && s.Text[at-1] != '\r' { // the file's last line has no end
		added = eol + added
	}
	return Edit{at, at, added}
}

// lineEnd returns the line end to write near line n: its own, or else a neighbour's.
func (s *Source) lineEnd(n int32) string {
	for _, n := range []int32{n, n - 1, n + 1} {
		if n >= 1 && n <= s.File.Table.Len() {
			if line := s.Line(n); line.Start+len(line.Text) < line.Next {
				return s.Text[line.Start+len(line.Text) : line.Next]
			}
		}
	}
	return "\n"
}

// replace returns the edit that puts text in place of old, which stands at an
// offset. It leaves out the characters that the two have in common at either end.
func replace(at int, old, text string) Edit {
	for old != "" && text != "" {
		_, first := utf8.DecodeRuneInString(old)
		_, last := utf8.DecodeLastRuneInString(old)
		switch {
		case strings.HasPrefix(text, old[:first]) && (len(text) == first || utf8.RuneStart(text[first])):
			at, old, text = at+first, old[first:], text[first:]
		case strings.HasSuffix(text, old[len(old)-last:]) && (last > 1 || old[len(old)-1] < utf8.RuneSelf):
			old, text = old[:len(old)-last], text[:len(text)-last]
		default:
			return Edit{at, at + len(old), text}
		}
	}
	return Edit{at, at + len(old), text}
}

// setValues returns the edit that gives line n the first of some values, and
// each of the others a line of its own with the same key.
func (s *Source) setValues(n int32, values ...string) Edit {
	line := s.Line(n)
	return replace(line.ValueAt, line.Value, strings.Join(values, s.lineEnd(n)+line.Kind.String()+": "))
}

// endGroup is a rule that matches nothing. It does no more than end a run of User-agent lines.
const endGroup = "Disallow:"

// removal returns the advice and the edit that take out line n, which one of
// the dialects reads as a rule. The lines in gone count as removed already.
//
// Only a rule ends a group. Without its last one, a group would run into the
// next and take its rules, so an empty rule is left in that line's place.
func (s *Source) removal(n int32, gone map[int32]bool) (remedy string, e Edit) {
	line := s.Line(n)
	if isLastRule(&s.File.Table, n, gone) || isLastRule(&s.Google().Table, n, gone) {
		return `write "` + endGroup + `" in its place, since a group needs a rule to end it`, replace(line.BodyAt, line.Body, endGroup)
	}
	if n > 1 && strings.Contains(s.Line(n-1).Comment, IgnoreDirective) {
		return "remove it", replace(line.Start, line.Text, "") // or the comment would silence the next line
	}
	return "remove it", Edit{Start: line.Start, End: line.Next}
}

// isLastRule reports whether line n is a rule of some block, and no other rule of that would be left.
func isLastRule(t *lines.Table, n int32, gone map[int32]bool) bool {
	if !t.Kind(n).IsRule() || len(t.Blocks) == 0 || n < t.Blocks[0].Start {
		return false
	}
	for _, step := range []int32{1, -1} {
		for at := n + step; at <= t.Len() && t.Kind(at) != lines.Agent; at += step {
			if t.Kind(at).IsRule() && !gone[at] {
				return false
			}
		}
	}
	return true
}

// advise reports a finding with a remedy and the edits that carry it out. If
// those would cut the site off from search engines, the message says that in
// place of the remedy, and the owner decides.
func (l *linter) advise(f Finding, remedy string, edits ...Edit) {
	const stepsPerByte = 16 // to parse the result in both dialects, and to ask it about each vital URL
	switch {
	case l.silent(f.Line):
	case !l.trials.Spend(1000 + stepsPerByte*len(l.src.Text)):
		l.report(f)
	default:
		if harm := l.src.Harm(newSource(Apply([]byte(l.src.Text), edits)), &l.trials); harm != "" {
			l.report(withHarm(f, harm))
		} else if l.trials.Spent() {
			l.report(f)
		} else {
			l.adviseHarmless(f, remedy, edits...)
		}
	}
}

func withHarm(f Finding, harm string) Finding {
	f.Message += "; the plain correction would " + harm + ", so decide whether you want that"
	return f
}

// adviseHarmless is advise for edits that are known to close no vital URL.
func (l *linter) adviseHarmless(f Finding, remedy string, edits ...Edit) {
	f.Message += "; " + remedy
	// Offsets in decoded text are of no use to the caller, and JSON cannot carry invalid UTF-8.
	if !lines.IsUTF16(l.src.Data) && !slices.ContainsFunc(edits, func(e Edit) bool { return !utf8.ValidString(e.Text) }) {
		f.Edits = edits
	}
	l.report(f)
}
