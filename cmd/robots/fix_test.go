package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
)

const mended = "User-agent: *\nDisallow: /go/\nUser-agent: a\nDisallow: /go/\nAllow: /\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestFixPrints(t *testing.T) {
	equal(t, "fix", robotsWith(leaky, "fix", "-"), result{Stdout: mended})
	robotsWith(leaky, "fix", "-diff", "-").expect(t, 0, "--- a/robots.txt\n", "\n User-agent: a\n+Disallow: /go/\n Allow: /\n")
	equal(t, "a patch for a sound file", robotsWith(mended, "fix", "-diff", "-"), result{})
	robotsWith("User-agent: *\nDisallow: /a\nUser-agent: a\nAllow: /*\n", "fix", "-").expect(t, 1, "<stdin>:3: warning", "not fixed, because")
}

func TestFixOptions(t *testing.T) {
	const two = leaky + "User-agent: GPTBot\nAllow: /\n"
	r := robotsWith(two, "fix", "-agent", "@ai-training", "-")
	r.expect(t, 1, "<stdin>:3: warning", "only other agents")
	equal(t, "-agent", r.Stdout, leaky+"User-agent: GPTBot\nDisallow: /go/\nAllow: /\n")
	equal(t, "-also", robotsWith(strings.Replace(leaky, "/go/", "go/", 1), "fix", "-also", "invalid-pattern", "-"), result{Stdout: mended})
}

func TestFixWrites(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and modes")
	}
	path, link := writeTemp(t, "robots.txt", leaky), filepath.Join(t.TempDir(), "link")
	equal(t, "set-up", []error{os.Chmod(path, 0o640), os.Symlink(path, link)}, []error{nil, nil})
	reader := must(os.Open(path))
	defer reader.Close()

	robotsWith("", "fix", "-diff", link).expect(t, 0, "/robots.txt\n+++")
	equal(t, "fix -w", robotsWith("", "fix", link, "-w"), result{})
	equal(t, "content", string(must(os.ReadFile(path))), mended)
	equal(t, "mode", must(os.Stat(path)).Mode(), 0o640)
	equal(t, "link", must(os.Readlink(link)), path)
	equal(t, "files in the folder", len(must(os.ReadDir(filepath.Dir(path)))), 1)
	equal(t, "size for a reader of the old file", must(reader.Stat()).Size(), int64(len(leaky)))

	before := must(os.Stat(path))
	robotsWith("", "fix", "-w", path).expect(t, 0)
	equal(t, "a sound file is left alone", os.SameFile(before, must(os.Stat(path))), true)
	if err := replaceFile(filepath.Dir(path), nil); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("replacing a folder: got %v", err)
	}
}

func TestGitAppliesThePatch(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	files := map[string]string{
		"no end":   strings.TrimSuffix(leaky, "Allow: /\n") + "Disallow: /x",
		"crlf \"é": strings.ReplaceAll(leaky, "\n", "\r\n"),
		"cr":       strings.ReplaceAll(leaky, "\n", "\r"),
		"spelling": "Useragent: *\nDisalow: /a\n" + strings.Repeat("\n", 9) + "Disalow: /a\nDisallow: /a\n" + leaky,
	}
	for _, s := range corpus.Sites(t) {
		files[filepath.Base(s.Name)] = string(s.Data)
	}
	t.Chdir(t.TempDir())
	var patch strings.Builder
	want := map[string]string{}
	for name, text := range files {
		if fixed, _ := robots.Fix([]byte(text)); string(fixed) != text {
			equal(t, "set-up", os.WriteFile(name, []byte(text), 0o600), nil)
			patch.WriteString(robotsWith("", "fix", "-diff", must(filepath.Abs(name))).Stdout)
			want[name] = string(fixed)
		}
	}
	git := exec.Command("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	git.Stdin = strings.NewReader(patch.String())
	if out, err := git.CombinedOutput(); err != nil || len(want) < 100 {
		t.Fatalf("git apply of %d patches: %v\n%s", len(want), err, out)
	}
	for name, text := range want {
		equal(t, name, string(must(os.ReadFile(name))), text)
	}
}

func TestPatchAppliesFromAnyPath(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs git and symbolic links")
	}
	t.Chdir(t.TempDir())
	equal(t, "set-up", errors.Join(exec.Command("git", "init").Run(),
		os.MkdirAll("site/deep", 0o700), os.Mkdir("other", 0o700), os.Symlink("site/deep", "shortcut")), nil)
	file := must(filepath.Abs("site/robots.txt"))
	for _, c := range []struct{ from, arg, applyIn string }{
		{"site", "../site/robots.txt", "."},
		{"site", "deep/../robots.txt", "."},
		{".", "./site//robots.txt", "."},
		{"other", "../site/robots.txt", ".."},
		{"other", file, ".."},
		{"shortcut", "../robots.txt", ".."},
	} {
		t.Run(c.from, func(t *testing.T) {
			t.Chdir(c.from)
			equal(t, "set-up", os.WriteFile(file, []byte(leaky), 0o600), nil)
			r := robotsWith("", "fix", "-diff", c.arg)
			equal(t, "says where to apply it", strings.HasSuffix(r.Stderr, "apply the patch in "+c.applyIn+"\n"), c.applyIn != ".")
			git := exec.Command("git", "-C", c.applyIn, "apply")
			git.Stdin = strings.NewReader(r.Stdout)
			out, _ := git.CombinedOutput()
			equal(t, c.arg+": "+string(out), string(must(os.ReadFile(file))), mended)
		})
	}
}

func TestFixKeepsHardLinksTogether(t *testing.T) {
	path := writeTemp(t, "robots.txt", leaky)
	if err := os.Link(path, path+".2"); err != nil {
		t.Skip(err)
	}
	robotsWith("", "fix", "-w", path).expect(t, 2, "is unchanged: it has 2 hard links")
	equal(t, "one file", os.SameFile(must(os.Stat(path)), must(os.Stat(path+".2"))), true)
	equal(t, "content", string(must(os.ReadFile(path))), leaky)
}
