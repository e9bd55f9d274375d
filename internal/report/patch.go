package report

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// PatchName returns the path by which a patch finds a file, and the folder to
// apply the patch in. That is "." unless the file lies outside the current
// folder: git and patch both refuse a path that starts with "..".
func PatchName(arg string) (name, folder string) {
	if arg == "-" {
		return "robots.txt", "."
	}
	file := resolved(arg) // git patches no file through a link
	here, err := os.Getwd()
	if here = resolved(here); !filepath.IsAbs(file) {
		file = filepath.Join(here, file)
	}
	if err == nil {
		name, err = filepath.Rel(here, file)
	}
	if err != nil { // as for a file on another drive
		return filepath.Base(file), filepath.Dir(file)
	}
	name, folder = filepath.ToSlash(name), "."
	for strings.HasPrefix(name, "../") {
		name, folder = name[len("../"):], filepath.Join(folder, "..")
	}
	return name, folder
}

func resolved(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

// A patchLine is a line with its end, marked ' ', '-' or '+'.
type patchLine struct {
	mark byte
	text string
}

// align matches the lines of two texts. It takes linear time, and is short
// when after is before with lines added or rewritten, as Fix leaves it.
func align(before, after []byte) (all []patchLine) {
	old, fresh := slices.Collect(strings.Lines(string(before))), slices.Collect(strings.Lines(string(after)))
	surplus := map[string]int{} // how many more times a line is still to come in old
	for _, line := range old {
		surplus[line]++
	}
	for _, line := range fresh {
		surplus[line]--
	}
	for len(old) > 0 || len(fresh) > 0 {
		switch {
		case len(old) > 0 && len(fresh) > 0 && old[0] == fresh[0]:
			all, old, fresh = append(all, patchLine{' ', old[0]}), old[1:], fresh[1:]
		case len(old) > 0 && surplus[old[0]] > 0:
			surplus[old[0]]--
			all, old = append(all, patchLine{'-', old[0]}), old[1:]
		default:
			surplus[fresh[0]]++
			all, fresh = append(all, patchLine{'+', fresh[0]}), fresh[1:]
		}
	}
	return all
}

// Patch returns a patch from before to after, or nothing if they are equal.
func Patch(name string, before, after []byte) []byte {
	if bytes.Equal(before, after) {
		return nil
	}
	const context = 3
	all := align(before, after)
	shown := func(i int) bool {
		return slices.ContainsFunc(all[max(i-context, 0):min(i+context+1, len(all))], func(l patchLine) bool { return l.mark != ' ' })
	}
	patch := fmt.Appendf(nil, "--- %s\n+++ %s\n", quoteName("a/"+name), quoteName("b/"+name))
	for i, oldLine, newLine := 0, 1, 1; i < len(all); {
		if !shown(i) {
			i, oldLine, newLine = i+1, oldLine+1, newLine+1
			continue
		}
		var hunk []byte
		oldCount, newCount := 0, 0
		for ; i < len(all) && shown(i); i++ {
			hunk = append(append(hunk, all[i].mark), all[i].text...)
			if !strings.HasSuffix(all[i].text, "\n") {
				hunk = append(hunk, "\n\\ No newline at end of file\n"...)
			}
			if all[i].mark != '+' {
				oldCount++
			}
			if all[i].mark != '-' {
				newCount++
			}
		}
		patch = append(fmt.Appendf(patch, "@@ -%d,%d +%d,%d @@\n", oldLine, oldCount, newLine, newCount), hunk...)
		oldLine, newLine = oldLine+oldCount, newLine+newCount
	}
	return patch
}

// quoteName writes an unusual path as git does: in quotes, with octal escapes.
func quoteName(name string) string {
	isUnusual := func(r rune) bool { return r < ' ' || r == '"' || r == '\\' || r > '~' }
	if !strings.ContainsFunc(name, func(r rune) bool { return r == ' ' || isUnusual(r) }) {
		return name
	}
	quoted := []byte{'"'}
	for _, c := range []byte(name) {
		if isUnusual(rune(c)) {
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}
