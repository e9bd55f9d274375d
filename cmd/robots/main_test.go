package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/report"
)

const (
	samples = "../../testdata/samples/"
	shop    = samples + "shop.txt"
	leaky   = "User-agent: *\nDisallow: /go/\nUser-agent: a\nAllow: /\n"
)

type result struct {
	Status         int
	Stdout, Stderr string
}

func robotsWith(stdin string, args ...string) result {
	var stdout, stderr strings.Builder
	status := run(args, iotest.OneByteReader(strings.NewReader(stdin)), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

// expect checks a status, and that the output holds some texts.
func (r result) expect(t *testing.T, status int, texts ...string) {
	t.Helper()
	for _, text := range append(texts, "") {
		if r.Status != status || !strings.Contains(r.Stdout+r.Stderr, text) {
			t.Errorf("got %+v; want status %d and %q", r, status, text)
			return
		}
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func decode[T any](t *testing.T, r result) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(r.Stdout), &value); err != nil {
		t.Fatalf("%v in %s", err, r.Stdout)
	}
	return value
}

func writeTemp(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAffiliateStory(t *testing.T) {
	const url = "https://example.com/go/amazon/B0CL6H35DY"
	count := func(r result) []int {
		return []int{r.Status, strings.Count("\n"+r.Stdout, "\nallowed "), strings.Count("\n"+r.Stdout, "\ndisallowed ")}
	}
	equal(t, "check", count(robotsWith("", "check", "-want", "disallow", samples+"affiliate.txt", url)), []int{1, 13, 1})
	equal(t, "check when mended", count(robotsWith("", "check", samples+"affiliate-mended.txt", url, "--want=disallow")), []int{0, 0, 14})

	r := robotsWith("", "lint", samples+"affiliate.txt")
	r.expect(t, 1, "affiliate.txt:3: warning: ", "Googlebot", "meta-externalagent")
	equal(t, "findings", strings.Count(r.Stdout, "may fetch /go/ despite line 44"), 13)
	equal(t, "lint when mended", robotsWith("", "lint", samples+"affiliate-mended.txt"), result{})
}

func TestTrouble(t *testing.T) {
	for args, cause := range map[string]string{
		"crawl": "unknown command", "lint": "needs a robots.txt", "lint none.txt": "none.txt", "lint .": "read .", "lint - -": "only once",
		"lint -x F": "not defined: -x", "lint -format xml F": "use one of text, json", "lint -fail-on fatal F": "not info, warning or error",
		"check": "needs a robots.txt", "check F": "no URL", "check -": "no URL", "check - -": "only once", "check F /a go/x": `"go/x" is neither`,
		"check F page.html": "neither", "check -want no F /": "allow, disallow", "check -dialect bing F /": "rfc9309, google",
		"check -agent a,b F /": `would be read as "a"`, "check F -- -want": `"-want" is neither`, "check none.txt /": "none.txt",
		"lint -disable missing F": `no check named "missing"`, "fix -also x F": "no check named", "check -agent @ai F /": "not a purpose",
		"fix -agent Googelbot F": "misspelling of Googlebot",
		"fix":                    "one file", "fix -w -diff F": "not both", "fix -w -": "on disk", "fix https://example.com": "on disk",
		"check -unwanted F /": "needs -want", "check F -urls none.csv": "none.csv", "check - -urls -": "only once", "check F -urls .": "read .",
		"check F -urls example.com/sitemap.xml": `start with "https://"`, "lint -jobs 0 F": "from 1 to", "lint - -sites -": "only once",
		"diff F": "two files", "diff F none.txt": "none.txt", "lint http://": "valid host",
		"lint example.com/robots.txt": `start with "https://"`, "lint http://me:pw@localhost/": "no credentials",
	} {
		r := robotsWith("", strings.Fields(strings.ReplaceAll(args, "F", shop))...)
		if r.expect(t, 2, cause); r.Stdout != "" || strings.Count(r.Stderr, "\n") != 1 {
			t.Errorf("%s: got %+v; want one line of error", args, r)
		}
	}
	robotsWith("").expect(t, 2, "Usage")
	robotsWith("", "lint", "none.txt", shop).expect(t, 2, "none.txt", "shop.txt:4")
	robotsWith("", "fix", writeTemp(t, "big", strings.Repeat("#", 2<<20+1))).expect(t, 2, "over 2 MiB")
	_, closed := io.Pipe()
	closed.Close()
	equal(t, "status when output fails", run([]string{"fix", shop}, nil, closed, io.Discard), 2)
}

func TestHelp(t *testing.T) {
	robotsWith("", "-h").expect(t, 0, "robots diff OLD NEW", "Exit status")
	robotsWith("", "help", "help").expect(t, 0, "Exit status")
	robotsWith("", "help", "lint").expect(t, 0, "-fail-on", "blocked-sitemap     A rule blocks")
	robotsWith("", "check", "--help").expect(t, 0, "-want")
	robotsWith("", "-version").expect(t, 0, "robots ", "go1.")
}

func TestCheck(t *testing.T) {
	robotsWith("", "check", "-agent", "Googlebot-News", "-agent", "Other", shop, "/go/").expect(t, 0,
		"allowed     Googlebot-News  /go/  by line 5 (Allow: /) in the Googlebot group;", "\ndisallowed  Other           /go/  by line 2")
	robotsWith("", "check", "-dialect", "google", "-agent", "Googlebot/2.1", "-want", "allow", shop, "/go/").expect(t, 0)
	robotsWith("", "check", "-agent", "Googelbot", shop, "/go/").expect(t, 0, "misspelling of Googlebot")
	const tilde = "User-agent: *\nDisallow: /~a\n"
	robotsWith(tilde, "check", "-want", "allow", "-", "/%7Ea").expect(t, 1)
	robotsWith(tilde, "check", "-want", "allow", "-dialect", "Google", "-", "/%7Ea").expect(t, 0)
	robotsWith("<html>", "check", "-", "/").expect(t, 0, "<stdin>:1: error: this is a web page")

	equal(t, "JSON", decode[[]report.Verdict](t, robotsWith(tilde, "check", "-format", "json", "-", "/~a")), []report.Verdict{{URL: "/~a", Agent: "*",
		Decision: robots.Decision{Reason: robots.RuleMatched, Rule: robots.Rule{Pattern: "/~a", Line: 2}, Group: "*", GroupLine: 1}}})
}

func TestCheckAPurpose(t *testing.T) {
	const shut = "User-agent: Perplexity-User\nUser-agent: *\nDisallow: /\n"
	robotsWith("", "check", "-agent", "@ai-training", "-want", "disallow", shop, "/go/").expect(t, 0, "disallowed  GPTBot", "disallowed  CCBot")
	robotsWith("", "check", "-agent", "@search", "-want", "disallow", shop, "/go/").expect(t, 1, "allowed     Applebot")
	const row, note = "allowed     Perplexity-User", "Perplexity-User is documented to ignore robots.txt"
	robotsWith(shut, "check", "-want", "disallow", "-", "/a").expect(t, 0, row, note)
	robotsWith(shut, "check", "-want", "disallow", "-agent", "Perplexity-User", "-", "/a").expect(t, 1, row, note)
	robotsWith(shut+"User-agent: APIs-Google\nDisallow: /\nUser-agent: YandexCalendar\nDisallow: /\n", "check", "-want", "disallow", "-agent", "@user-fetch", "-", "/a").
		expect(t, 0, "FeedFetcher-Google is documented to ignore")
}

func TestURLsOnStandardInput(t *testing.T) {
	want := robotsWith("", "check", shop, "/go/", "/a")
	want.Stderr = "robots: 2 URLs: 1 allowed, 0 disallowed, 1 allowed for some agents only\n"
	for _, list := range []string{
		"/go/\n/a\n", "/go/\r\n/a", "/go/\r/a\r", "\uFEFF/go/\n/a", "# links\n\n  /go/ \t\n\n\u00A0/a\n", "\xFF\xFE/\x00g\x00o\x00/\x00\r\x00\n\x00/\x00a\x00",
	} {
		equal(t, list, robotsWith(list, "check", shop), want)
	}
	robotsWith("/a\r\nMy links\r\n/b", "check", shop, "-").expect(t, 2, `line 2: "My links" is neither`)
	robotsWith("/a,/b\n/a\t12\n", "check", shop).expect(t, 2, "line 2", "tab")
	equal(t, "status for over 1 MiB with bare CRs", run([]string{"check", shop}, strings.NewReader(strings.Repeat("/"+strings.Repeat("a", 999)+"\r", 1100)), io.Discard, io.Discard), 0)
	broken := io.MultiReader(strings.NewReader("/a\n"), iotest.ErrReader(io.ErrUnexpectedEOF))
	equal(t, "status when input fails", run([]string{"check", shop}, broken, io.Discard, io.Discard), 2)
	var stderr strings.Builder
	if run([]string{"check", shop}, strings.NewReader("/"+strings.Repeat("a", 1<<20)), io.Discard, &stderr) != 2 {
		t.Errorf("a huge line: got %q", stderr.String())
	}
}

func TestLintText(t *testing.T) {
	const info = "User-agent: *\nDisallow: /\n"
	equal(t, "an info", robotsWith(info, "lint", "-"), result{Stdout: "1 info is not shown; add -info to see it\n"})
	robotsWith(info+"A: b\n", "lint", "-").expect(t, 0, "2 infos are not shown")
	robotsWith(info, "lint", "-info", "-").expect(t, 0, "<stdin>:2: info: ", "(blocks-everything)\n")
	robotsWith(info, "lint", "-", "-fail-on", "info").expect(t, 1, "(blocks-everything)\n")
	robotsWith(info, "lint", "-", "-format", "json").expect(t, 0, `"severity":"info"`)
	robotsWith(info, "lint", "-", "-error", "syntax, Blocks-Everything").expect(t, 1, "<stdin>:2: error: ")
	equal(t, "disabled", robotsWith(leaky+"A: b\n", "lint", "-", "-disable", "missing-disallow", "-disable", "unsupported-record"), result{})
	robotsWith(leaky, "lint", "-fail-on", "error", "-").expect(t, 0, "warning")

	many := "Allow: /\nUser-agent: *\n"
	for _, c := range "abcdefgh" {
		many = "User-agent: " + string(c) + "\n" + many + "Disallow: /" + string(c) + "\n"
	}
	robotsWith(many, "lint", "-").expect(t, 1, "h, g, f and 5 more", "agents: h, g, f, e, d, c, b, a\n", "/e gets past line 15 (Disallow: /e)\n    and 3 more\n")

	long := ""
	for i := range 32 {
		long += fmt.Sprintf("User-agent: bot%d\n", i)
	}
	robotsWith(long+"Allow: /\n"+leaky, "lint", "-").expect(t, 1, "bot29, and 2 more\n")

	args, want := []string{"lint"}, ""
	for i := range 200 {
		args = append(args, []string{shop, samples + "affiliate.txt", samples + "news.txt"}[i%3])
		want += robotsWith("", "lint", args[i+1]).Stdout
	}
	equal(t, "many files, in order", robotsWith("", args...).Stdout, want)
}

func TestLintFormats(t *testing.T) {
	type row struct {
		File string
		robots.Finding
	}
	equal(t, "JSON", decode[[]row](t, robotsWith(leaky, "lint", "-format", "json", "-")), []row{{"<stdin>", robots.Lint([]byte(leaky))[0]}})
	equal(t, "empty JSON", robotsWith("", "lint", "-format", "json", "-").Stdout, "[]\n")

	t.Chdir(filepath.Dir(writeTemp(t, "a b,c.txt", strings.ReplaceAll(leaky, "/go/", "/%20[1]"))))
	robotsWith("", "lint", "-format", "sarif", "./a b,c.txt").expect(t, 1, `"uri":"a%20b,c.txt"`, `"executionSuccessful":true`)
	robotsWith("", "lint", "-format", "sarif", must(filepath.Abs("a b,c.txt"))).expect(t, 1, `"uri":"file:///`)
	robotsWith("", "lint", "-format", "sarif", "none.txt").expect(t, 2, `"executionSuccessful":false`, `"uri":"none.txt"`)
	robotsWith("", "lint", "-format", "github", "a b,c.txt").expect(t, 1, "::warning file=a b%2Cc.txt,line=3,title=missing-disallow::the * group", "/%2520[1]")
}

func TestTextStaysText(t *testing.T) {
	const evil = "\x1b[2J\u009b\u202e\x7f\xff\x07"
	text := "User-agent: *\nDisallow: /" + evil + "\nDisallow: /b" + evil + "\n" + evil + "\nUser-agent: a" + evil + "\nAllow: /\n"
	for _, args := range []string{
		"lint - -info", "lint - -format json", "lint - -format sarif", "lint - -format github", "lint " + evil,
		"check - /" + evil, "check -format json - /" + evil, "diff - " + shop, "diff -format json - " + shop, "fix -", "fix -diff -",
	} {
		var out strings.Builder
		t.Setenv("NO_COLOR", "1")
		a := &app{strings.NewReader(text), &report.Writer{Writer: bufio.NewWriter(&out), Terminal: true}, &out}
		if _, err := a.dispatch(strings.Split(args, " ")); err != nil && !errors.Is(err, errReported) {
			t.Error(err)
		}
		if err := a.out.Flush(); err != nil || out.Len() == 0 || strings.ContainsAny(out.String(), "\x1b\u009b\u202e\x7f\x07") || strings.Contains(out.String(), "\xff") {
			t.Errorf("%q prints %q", args, out.String())
		}
	}
}

func TestDiff(t *testing.T) {
	equal(t, "the same meaning", robotsWith("user-agent: googlebot\ndisallow:\nuser-agent: *\ndisallow: /go/*", "diff", shop, "-"), result{})
	robotsWith("User-agent: *\nDisallow: /go/", "diff", "-", shop).expect(t, 1, "For Googlebot:\n  gains /go/\n      was disallowed by line 2")
	huge := []byte("User-agent: *\n")
	for i := range 80000 {
		huge = fmt.Appendf(huge, "Disallow: /*%d\n", i)
	}
	robotsWith(string(huge), "diff", "-", shop).expect(t, 2, "there may be more changes")
	changes := decode[[]robots.Change](t, robotsWith("", "diff", "-format", "json", samples+"affiliate.txt", samples+"affiliate-mended.txt"))
	if len(changes) != 13 || changes[0].URL != "/go/" || !changes[0].Before.Allowed || changes[0].After.Rule.Line != 5 {
		t.Errorf("got %+v", changes)
	}
}

func TestDiffPastTheSizeLimit(t *testing.T) {
	for dialect, kib := range map[string]int{"rfc9309": 2048, "google": 500} {
		long := "User-agent: *\nDisallow: /a\n" + strings.Repeat("#"+strings.Repeat(" ", 1022)+"\n", kib)
		old, cause := writeTemp(t, "old.txt", long), fmt.Sprintf("old.txt is over the limit of %d KiB", kib)
		diff := func(text string) result {
			return robotsWith("", "diff", "-dialect", dialect, old, writeTemp(t, "new.txt", text))
		}
		diff(long+"Disallow: /b\n").expect(t, 2, cause)
		diff("User-agent: *\nDisallow: /a\n").expect(t, 2, cause)
		diff("User-agent: *\nDisallow: /b\n").expect(t, 1, "loses /b", cause)
		if dialect == "google" { // both were read to their ends
			diff(long).expect(t, 0)
		}
	}
}

func TestAddresses(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/robots.txt":
			_, _ = io.WriteString(w, leaky)
		case "/loop.txt":
			http.Redirect(w, r, r.URL.Path, http.StatusFound)
		case "/down.txt":
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	for _, path := range []string{"", "/robots.txt", "/blog/?page=2"} {
		robotsWith("", "lint", server.URL+path).expect(t, 1, server.URL+"/robots.txt:3: warning")
	}
	robotsWith("", "lint", "-format", "sarif", server.URL).expect(t, 1, `"uri":"`+server.URL+`/robots.txt"`)
	equal(t, "diff", robotsWith(leaky, "diff", server.URL, "-"), result{})
	robotsWith("", "check", server.URL+"/none.txt", "/go/").expect(t, 0, "answered 404", "everything is allowed")
	robotsWith("", "lint", server.URL+"/loop.txt").expect(t, 0, "redirects to nowhere")
	robotsWith("", "lint", "-fail-on", "info", server.URL+"/none.txt").expect(t, 1, "answered 404")
	robotsWith("", "lint", server.URL+"/robots.new").expect(t, 1, "so reading "+server.URL+"/robots.txt")
	robotsWith("", "check", server.URL+"/down.txt", "/").expect(t, 2, "status 503", "fetch nothing from the site")
}
