package robots_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/robots/robots"
)

func seeds(f *testing.F) (files [][]byte) {
	f.Helper()
	for _, c := range slices.Concat(readCases(f, "conformance"), readCases(f, "lint")) {
		files = append(files, c.data)
	}
	return files
}

// beyondSlow reports whether a file is one that slowParse does not read, or not soon enough.
func beyondSlow(data []byte) bool { return len(data) > 4000 || len(data) > 0 && data[0] >= 0xFE }

// FuzzVerdict compares the parser, the group selector and the matcher with the slow ones.
func FuzzVerdict(f *testing.F) {
	for _, data := range seeds(f) {
		f.Add(data, "foo/bar?baz=%2F")
	}
	f.Fuzz(func(t *testing.T, data []byte, path string) {
		url := "https://example.com/" + path
		for _, p := range dialects {
			r := p.Parse(data)
			if beyondSlow(data) || len(path) > 1000 {
				continue
			}
			slow := slowParse(data, p == google)
			for _, agent := range append(r.Agents(), "Unnamed") {
				want := slow.decide(agent, url)
				for range 4 {
					if d := r.Group(agent).Decide(url); d.Rule != want.Rule || d.Allowed != want.allows() {
						t.Fatalf("%v, %s: got %v; want line %d", p.Dialect, agent, d, want.Line)
					}
				}
			}
		}
	})
}

// FuzzLayout checks that the order of groups, the case of keys and line ends change no verdict.
func FuzzLayout(f *testing.F) {
	f.Add("foo", "/a*b", "/a", "foo", "/ab$", "/ab")
	f.Add("*", "/", "/%61", "Foo/1.0", "*?", "/a?")
	f.Fuzz(func(t *testing.T, agent1, disallow1, allow1, agent2, disallow2, url string) {
		if strings.ContainsAny(agent1+disallow1+allow1+agent2+disallow2, "\r\n") {
			return
		}
		write := func(key func(string) string, eol string, order ...int) (file []byte) {
			groups := [][]string{{"User-agent", agent1, "Disallow", disallow1, "Allow", allow1}, {"User-agent", agent2, "Disallow", disallow2},
				{"User-agent", "*", "Disallow", allow1}}
			for _, i := range order {
				for pair := range slices.Chunk(groups[i], 2) {
					file = append(file, key(pair[0])+": "+pair[1]+eol...)
				}
			}
			return file
		}
		for _, p := range dialects {
			plain := p.Parse(write(strings.Clone, "\n", 0, 1, 2))
			for _, data := range [][]byte{write(strings.ToUpper, "\r", 2, 1, 0), write(strings.ToLower, "\r\n", 1, 2, 0)} {
				for _, agent := range []string{agent1, agent2, "Unnamed"} {
					expect(t, p, data, agent, url, plain.Group(agent).Allowed(url))
				}
			}
		}
	})
}

// FuzzLint checks that every leak is real, every edit sound and every finding fit to print.
func FuzzLint(f *testing.F) {
	for _, data := range seeds(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		findings, line := robots.Lint(data), 1
		for _, f := range findings {
			if f.Line < line || f.Message == "" || strings.Contains(f.Message, "%!") && !bytes.Contains(data, []byte("%")) ||
				strings.ContainsFunc(f.Message, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }) {
				t.Errorf("out of order or unfit to print: %q", f)
			}
			line = f.Line
		}
		if !beyondSlow(data) {
			checkLeaksAreReal(t, data, findings)
			checkEdits(t, data, findings)
		}
	})
}

// FuzzFix holds Fix to its promises.
func FuzzFix(f *testing.F) {
	for _, data := range seeds(f) {
		f.Add(data, "go/x")
	}
	f.Fuzz(func(t *testing.T, data []byte, path string) {
		if len(data) <= 4000 {
			checkFix(t, data, []string{"https://example.com/" + path})
			checkAlso(t, data)
		}
	})
}

// FuzzDiff checks that every change is real, and that none is missed.
func FuzzDiff(f *testing.F) {
	files := seeds(f)
	for i := range files[1:] {
		f.Add(files[i], files[i+1], "/a")
	}
	f.Fuzz(func(t *testing.T, before, after []byte, url string) {
		if beyondSlow(before) || beyondSlow(after) {
			return
		}
		for _, p := range dialects {
			changes, err := checkChangesAreReal(t, p, before, after)
			was, now := p.Parse(before), p.Parse(after)
			for _, agent := range slices.Concat(was.Agents(), now.Agents(), []string{"*"}) {
				shown := slices.ContainsFunc(changes, func(c robots.Change) bool {
					return slices.ContainsFunc(c.Agents, func(a string) bool { return strings.EqualFold(a, agent) })
				})
				if err == nil && !shown && was.Group(agent).Allowed(url) != now.Group(agent).Allowed(url) {
					t.Errorf("%v: missed that %q changes for %s", p.Dialect, url, agent)
				}
			}
		}
	})
}
