package robots_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/robots/robots"
)

// filesEnding returns the text of each file in the repository whose name has a suffix.
func filesEnding(t *testing.T, suffix string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		if path == ".git" {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, suffix) {
			files[path] = string(readFile(t, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// blocks returns the fenced blocks of one kind in a page.
func blocks(page, kind string) (all []string) {
	for _, rest := range strings.Split(page, "```"+kind+"\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		all = append(all, block)
	}
	return all
}

func TestDocsCommands(t *testing.T) {
	if runtime.GOOS == "windows" || testing.Short() {
		t.Skip("needs cat, and builds programs")
	}
	program := filepath.Join(t.TempDir(), "robots")
	if out, err := exec.Command("go", "build", "-o", program, "./cmd/robots").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	// The docs show lint, diff, test and -want only on files where they find something.
	wantStatus := func(command string) int {
		return len(regexp.MustCompile(`robots (lint|diff|test|check -want) `).FindAllString(command, 1))
	}
	for name, page := range filesEnding(t, ".md") {
		for _, block := range blocks(page, "console") {
			for _, run := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:] {
				command, want, _ := strings.Cut(run, "\n")
				args := strings.Fields(strings.Replace(command, "go run ./cmd/robots", "robots", 1))
				if args[0] == "robots" {
					args[0] = program
				}
				cmd := exec.Command(args[0], args[1:]...)
				got, err := cmd.CombinedOutput()
				if status := cmd.ProcessState.ExitCode(); status != wantStatus(command) {
					t.Errorf("%s: %s: %v; want status %d", name, command, err, wantStatus(command))
				}
				equal(t, name+": "+command, string(got), want+"\n")
			}
		}
	}
}

func TestDocsCode(t *testing.T) {
	if _, err := os.Stat("bench"); err != nil {
		t.Skip("needs a checkout")
	}
	var source string
	for _, text := range filesEnding(t, ".go") {
		source += strings.Join(strings.Fields(text), " ")
	}
	for name, page := range filesEnding(t, ".md") {
		for _, block := range blocks(page, "go") {
			if !strings.Contains(source, strings.Join(strings.Fields(block), " ")) {
				t.Errorf("%s: no Go file has\n%s", name, block)
			}
		}
		for _, link := range regexp.MustCompile(`\]\(([^:)#]+)[#)]`).FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), link[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestDocsChecks(t *testing.T) {
	lint := func(example string) []robots.Finding {
		text := ""
		for line := range strings.Lines(example) {
			if strings.Contains(line, "{n}") {
				line = numbered(strings.Replace(line, "{n}", "%d", 1), 30000)
			}
			text += line
		}
		return robots.Lint([]byte(text))
	}
	page := string(readFile(t, "docs/checks.md"))
	checks := robots.Checks()
	equal(t, "sections", strings.Count(page, "\n## "), len(checks))
	equal(t, "constants", strings.Count(string(readFile(t, "lint.go")), ` Check = "`), len(checks))
	for _, c := range checks {
		if c.Summary == "" || c.Help == "" || !strings.Contains(string(readFile(t, "lint.go")), ` Check = "`+string(c.ID)+`"`) {
			t.Errorf("%s needs a summary, help and a constant", c.ID)
		}
		_, section, _ := strings.Cut(page, "\n## "+string(c.ID)+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		bad, good := blocks(section, "robots bad"), blocks(section, "robots good")
		if len(bad) != 1 || len(good) != 1 {
			t.Fatalf("%s needs a section with a bad and a good example", c.ID)
		}
		if len(only(lint(bad[0]), c.ID)) == 0 {
			t.Errorf("%s does not find its bad example", c.ID)
		}
		equal(t, string(c.ID)+": findings in the good example", lint(good[0]), nil)
	}
}
