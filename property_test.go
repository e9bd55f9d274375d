package robots_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/robots/robots"
)

var rounds = flag.Int("rounds", 250, "files for each alphabet in the tests against brute force")

// A world is a small alphabet, and every short path that it can spell.
type world struct {
	*rand.Rand
	letters []string
	paths   []string
}

// inWorlds calls test many times for each of some alphabets. Paths may also hold a letter that no rule does.
func inWorlds(t *testing.T, test func(t *testing.T, w world)) {
	t.Helper()
	for i, c := range []struct {
		letters string
		length  int
	}{{"a /", 6}, {"a b /", 5}, {"/ ? %2F", 5}, {"+ %2b %2A $", 4}, {"/ a /index.htm", 4}, {"? %2F 2F", 4}} {
		t.Run(c.letters, func(t *testing.T) {
			t.Parallel()
			w := world{rand.New(rand.NewPCG(9309, uint64(i))), strings.Fields(c.letters), []string{"https://example.com/"}}
			for start := 0; c.length > 0; c.length-- {
				level := w.paths[start:]
				start = len(w.paths)
				for _, path := range level {
					for _, letter := range append(w.letters, "z") {
						w.paths = append(w.paths, path+letter)
					}
				}
			}
			for i := 0; i < *rounds && !t.Failed() && (i < 10 || !testing.Short()); i++ {
				test(t, w)
			}
		})
	}
}

func (w world) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w world) rule() string {
	pattern := w.pick("/", "/", "/", "*")
	for range w.IntN(5) {
		pattern += w.pick(w.pick(w.letters...), w.pick(w.letters...), "*")
	}
	return w.pick("Allow: ", "Disallow: ", "Disallow: ") + pattern + w.pick("", "", "", "$") + "\n"
}

// file returns a robots.txt whose groups overlap in agents and in rules.
func (w world) file() []byte {
	var text string
	rules := []string{w.rule(), w.rule()}
	for _, first := range []string{"*", "foo", w.pick("*", "foo", "bar", "foo2")} {
		text += "User-agent: " + first + "\n" + w.pick("", "", "", "User-agent: "+w.pick("*", "bar", "AdsBot-Google")+"\n")
		for range 1 + w.IntN(4) {
			text += w.pick(w.rule(), w.rule(), w.pick(rules...))
		}
	}
	return []byte(text)
}

func only(findings []robots.Finding, check robots.Check) []robots.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f robots.Finding) bool { return f.Check != check })
}

func warnedAgents(findings []robots.Finding) (agents []string) {
	for _, f := range only(findings, robots.MissingDisallow) {
		if f.Severity == robots.Warning {
			agents = append(agents, f.Agents...)
		}
	}
	return agents
}

func lintInFull(t *testing.T, data []byte) []robots.Finding {
	t.Helper()
	findings := robots.Lint(data)
	if len(only(findings, robots.AnalysisLimit)) > 0 {
		t.Fatalf("analysis limit for\n%s", data)
	}
	return findings
}

func checkLeaksAreReal(t *testing.T, data []byte, findings []robots.Finding) {
	t.Helper()
	if findings = only(findings, robots.MissingDisallow); len(findings) == 0 {
		return
	}
	slow := slowParse(data, false)
	for _, f := range findings {
		for _, leak := range f.Leaks {
			for _, agent := range []string{f.Agents[0], f.Agents[len(f.Agents)-1]} {
				if slow.leak(agent, leak.URL) != leak.Rule {
					t.Errorf("%q does not leak past line %d for %s in\n%.2000s", leak.URL, leak.Rule.Line, agent, data)
				}
			}
		}
	}
}

func TestLeaksAgainstBruteForce(t *testing.T) {
	inWorlds(t, func(t *testing.T, w world) {
		data := w.file()
		findings, slow := lintInFull(t, data), slowParse(data, false)
		checkLeaksAreReal(t, data, findings)
		file := robots.Parse(data)
		for _, agent := range file.Agents() {
			reported := map[int]bool{0: true}
			for _, f := range only(findings, robots.MissingDisallow) {
				for _, leak := range f.Leaks {
					reported[leak.Rule.Line] = reported[leak.Rule.Line] || slices.Contains(f.Agents, agent)
				}
			}
			for _, path := range w.paths {
				rule := slow.leak(agent, path)
				if d := file.Group(agent).Decide(path); d.Leaks != (rule.Line != 0) {
					t.Fatalf("%s for %s: got %+v; want a leak past line %d in\n%s", path, agent, d, rule.Line, data)
				}
				if !reported[rule.Line] {
					t.Fatalf("missed that %s leaks past line %d for %s in\n%s", path, rule.Line, agent, data)
				}
			}
		}
	})
}

func TestDeadRulesAgainstBruteForce(t *testing.T) {
	inWorlds(t, func(t *testing.T, w world) {
		data := w.file()
		findings := lintInFull(t, data)
		decides := map[int]string{}
		for _, slow := range []slowFile{slowParse(data, false), slowParse(data, true)} {
			for agent := range slow.groups {
				for _, path := range w.paths {
					decides[slow.decide(agent, path).Line] = path
				}
			}
		}
		reported := map[int]bool{}
		for _, f := range findings {
			if reported[f.Line] = true; f.Check == robots.DeadRule && decides[f.Line] != "" {
				t.Errorf("line %d is called dead but decides %s in\n%s", f.Line, decides[f.Line], data)
			}
		}
		// Where the dialects agree and the paths are long enough, the converse holds too.
		for _, rules := range slowParse(data, false).groups {
			for _, r := range rules {
				isChecked := w.letters[0] == "a" && len(r.Pattern) < 4 && !bytes.Contains(data, []byte("foo2"))
				if isChecked && decides[r.Line] == "" && !reported[r.Line] && (!r.Allow || !r.isBlanket()) {
					t.Errorf("missed that line %d is dead in\n%s", r.Line, data)
				}
			}
		}
	})
}

// checkChangesAreReal returns the changes between two files, each confirmed.
func checkChangesAreReal(t *testing.T, p robots.Parser, before, after []byte) ([]robots.Change, error) {
	t.Helper()
	changes, err := robots.Diff(p.Parse(before), p.Parse(after))
	if len(changes) == 0 {
		return nil, err
	}
	was, now := slowParse(before, p == google), slowParse(after, p == google)
	for _, c := range changes {
		for _, agent := range []string{c.Agents[0], c.Agents[len(c.Agents)-1]} {
			a, b := was.decide(agent, c.URL), now.decide(agent, c.URL)
			if a.allows() == b.allows() || a.Rule != c.Before.Rule || b.Rule != c.After.Rule {
				t.Errorf("%v: %+v is not so for\n%.2000s\nand\n%.2000s", p.Dialect, c, before, after)
			}
		}
	}
	return changes, err
}

func TestDiffAgainstBruteForce(t *testing.T) {
	inWorlds(t, func(t *testing.T, w world) {
		before := w.file()
		lines := strings.SplitAfter(string(before), "\n")
		for range 1 + w.IntN(2) {
			i := w.IntN(len(lines))
			lines[i] = w.pick("", w.rule(), lines[i]+w.rule())
		}
		after, p := []byte(strings.Join(lines, "")), dialects[w.IntN(2)]
		changes, err := checkChangesAreReal(t, p, before, after)
		if err != nil {
			t.Fatal(err)
		}
		shown := map[string]bool{}
		for _, c := range changes {
			for _, agent := range c.Agents {
				shown[fmt.Sprint(strings.ToLower(agent), c.Before.Rule)] = true
				shown[fmt.Sprint(strings.ToLower(agent), c.After.Rule)] = true
			}
		}
		was, now := slowParse(before, p == google), slowParse(after, p == google)
		for _, agent := range slices.Concat([]string{"*"}, p.Parse(before).Agents(), p.Parse(after).Agents()) {
			for _, path := range w.paths {
				a, b, key := was.decide(agent, path), now.decide(agent, path), strings.ToLower(agent)
				isShown := func(r slowRule) bool { return r.Line != 0 && shown[fmt.Sprint(key, r.Rule)] }
				if a.allows() != b.allows() && !isShown(a) && !isShown(b) {
					t.Fatalf("%v: no example for the rules that change %s for %s from\n%s\nto\n%s", p.Dialect, path, agent, before, after)
				}
			}
		}
	})
}

// TestIndexAgainstBruteForce uses enough rules to fill every part of the index, and URLs long enough to be indexed too.
func TestIndexAgainstBruteForce(t *testing.T) {
	w := world{Rand: rand.New(rand.NewPCG(9309, 0)), letters: strings.Fields("a b ! o / ab ? %2F %61 %20 %c3 % é $ /index.htm")}
	for _, c := range []struct{ rules, urlLetters, files int }{{3, 6, 300}, {30, 6, 100}, {3000, 8, 3}, {600, 700, 2}} {
		for range c.files {
			text := "User-agent: *\n" + w.pick("", "User-agent: foo\n")
			for range c.rules {
				rule := strings.TrimSpace(w.rule())
				for c.urlLetters > 100 && len(rule) < 24 {
					rule = strings.Replace(rule, " /", " /*", 1) + w.pick("*", w.pick(w.letters...), w.pick(w.letters...))
				}
				text += rule + w.pick(w.letters...) + "\n"
			}
			text += "User-agent: *\n" + w.rule()
			for _, p := range dialects {
				g, slow := p.Parse([]byte(text)).Group(), slowParse([]byte(text), p == google)
				for range 60 {
					url := "https://example.com/"
					for range w.IntN(c.urlLetters) {
						url += w.pick(w.letters...)
					}
					if got, want := g.Decide(url).Rule, slow.decide("*", url).Rule; got != want {
						t.Fatalf("%v: %s is decided by %v; want %v in\n%.2000s", p.Dialect, url, got, want, text)
					}
				}
			}
		}
	}
}
