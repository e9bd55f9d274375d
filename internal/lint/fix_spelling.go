package lint

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/robots/robots/internal/lines"
)

// respell returns the file with the keys, colons and spaces written in the
// usual way on lines that were found at fault, or nil if it changes none. The
// default dialect reads such a line as it did before.
func (f *fixer) respell() []byte {
	faults := map[int32]Check{}
	for _, finding := range f.findings {
		if finding.Check == Syntax || finding.Check == GoogleDiffers && faults[int32(finding.Line)] == "" {
			faults[int32(finding.Line)] = finding.Check
		}
	}
	if len(faults) == 0 || f.foreign {
		return nil
	}
	// Plain spaces show Google lines that it skipped, and those may be Allows.
	for _, spacesToo := range []bool{true, false} {
		var edits []edit
		for n, line := range f.lines {
			if faults[n] == "" || f.explained[n] || line.Kind == lines.None {
				continue
			}
			text := respelt(line, faults[n] == Syntax, spacesToo && !f.ignores[ignore{int(n), GoogleDiffers}])
			if !bytes.Equal(text, line.Text) {
				edits = append(edits, edit{line.Start, line.Start + len(line.Text), text})
			}
		}
		if next := f.apply(edits); len(edits) > 0 && len(next) <= lines.GoogleMaxBytes {
			if opened, sure := f.openedInGoogle(next); sure && len(opened) == 0 {
				return next
			}
		}
	}
	return nil
}

// respelt returns the text of a line with its key, its spaces or both repaired.
func respelt(line *lines.Line, key, spaces bool) []byte {
	start := len(line.Text) - len(bytes.TrimLeftFunc(line.Text, unicode.IsSpace))
	end := start + len(line.Body)
	comment := len(line.Text) - len(bytes.TrimLeftFunc(line.Text[end:], unicode.IsSpace))
	head, tail := line.Text[:end-len(line.Value)], line.Text[end:comment]

	// A key much longer than the usual one holds text that must not be lost.
	usual := usualKey(line)
	misspelt := !hasColon(line) || !bytes.EqualFold(line.Key, []byte(usual))
	if key && misspelt && usual != "" && len(line.Key) <= len(usual)+2 && !isLateColon(line) {
		head = slices.Concat(line.Text[:start], []byte(usual+": "))
		if len(line.Value) == 0 {
			head = head[:len(head)-1]
		}
	}
	if spaces {
		head, tail = plainSpaces(head), plainSpaces(tail)
	}
	return slices.Concat(head, line.Value, tail, line.Text[comment:])
}

func plainSpaces(b []byte) (plain []byte) {
	for len(b) > 0 {
		i := bytes.IndexFunc(b, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsSpace(r) })
		if i < 0 {
			break
		}
		plain, b = append(append(plain, b[:i]...), ' '), bytes.TrimLeftFunc(b[i:], unicode.IsSpace)
	}
	return append(plain, b...)
}
