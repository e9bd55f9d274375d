package robotstest_test

import (
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/robots/robots/robotstest"
)

const samples = "../testdata/samples/"

// A recorder is a test whose failures are the result. Like the real one, it
// blames the first caller that is not a helper.
type recorder struct {
	testing.TB
	helpers  map[string]bool
	failures []string
}

func callers() *runtime.Frames {
	pcs := make([]uintptr, 32)
	return runtime.CallersFrames(pcs[:runtime.Callers(3, pcs)])
}

func (r *recorder) Helper() {
	frame, _ := callers().Next()
	r.helpers[frame.Function] = true
}

func (r *recorder) Errorf(format string, args ...any) {
	frames := callers()
	frame, _ := frames.Next()
	for r.helpers[frame.Function] {
		frame, _ = frames.Next()
	}
	if !strings.HasSuffix(frame.File, "_test.go") {
		r.TB.Errorf("a failure is reported at %s:%d", frame.File, frame.Line)
	}
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *recorder) Fatalf(format string, args ...any) {
	r.Helper()
	r.Errorf(format, args...)
	runtime.Goexit()
}

func answer(status int, kind, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", kind)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestPasses(t *testing.T) {
	site := robotstest.File(t, samples+"affiliate-mended.txt")
	site.Disallows("/go/amazon/B0CL6H35DY", "https://example.com/go/", "example.com/go/")
	site.For("Googlebot", "*").Allows("/", "/blog/")
	site.For("AdsBot-Google").Allows("/go/")
	site.LintClean()

	mux := http.NewServeMux()
	mux.Handle("/robots.txt", http.RedirectHandler("/static/robots.txt", http.StatusFound))
	mux.Handle("/static/", answer(200, "text/plain", "User-agent: *\nDisallow: /\n")) // an Info only
	site = robotstest.Handler(t, mux)
	site.Disallows("/")
	site.LintClean()
}

func TestFailures(t *testing.T) {
	shop := func(t testing.TB) *robotstest.Site { t.Helper(); return robotstest.File(t, samples+"shop.txt") }
	serve := func(t testing.TB, text string) *robotstest.Site {
		t.Helper()
		return robotstest.Handler(t, answer(200, "text/plain", text))
	}
	for _, c := range []struct {
		test  func(testing.TB)
		count int
		want  string
	}{
		{func(t testing.TB) { shop(t).Disallows("/go/x") }, 1, samples + "shop.txt: Googlebot may fetch /go/x\n" +
			"\tallowed by line 5 (Allow: /) in the Googlebot group; the * group and its line 2 (Disallow: /go/) are not consulted\n" +
			"\tadd \"Disallow: /go/\" to the group at line 4"},
		{func(t testing.TB) { shop(t).Allows("/go/x") }, 1, "an unnamed agent may not fetch /go/x\n" +
			"\tdisallowed by line 2 (Disallow: /go/) in the * group\n\tadd \"Allow: /go/x\" to the group at line 1"},
		{func(t testing.TB) { robotstest.File(t, samples+"affiliate.txt").Disallows("/go/a", "/go/b") }, 26, "CCBot may fetch /go/b"},
		{func(t testing.TB) { shop(t).For("Googlebot").Disallows("/") }, 1, `add "Disallow: /$" to the group at line 4`},
		{func(t testing.TB) { shop(t).For("GPTBot").Disallows("/a") }, 1, `add a group: "User-agent: GPTBot" and "Disallow: /a", and copy in the rules`},
		{func(t testing.TB) {
			robotstest.File(t, samples+"affiliate-mended.txt").Policy(samples + "affiliate.policy")
		}, 0, ""},
		{func(t testing.TB) { shop(t).Policy(samples + "affiliate.policy") }, 1, "affiliate.policy:3: error: Googlebot"},
		{func(t testing.TB) { shop(t).Policy(samples + "none.policy") }, 1, "none.policy"},
		{func(t testing.TB) { shop(t).Policy(samples + "shop.txt") }, 1, "neither allow nor disallow"},
		{func(t testing.TB) { shop(t).For("AdsBot-Google").Disallows("/go/") }, 1, `add a group: "User-agent: AdsBot-Google"`},
		{func(t testing.TB) { serve(t, "").Disallows("/a") }, 1, `add a group: "User-agent: *" and "Disallow: /a"`},
		{func(t testing.TB) { serve(t, "").Disallows("/robots.txt") }, 1, "no rule can change that"},
		{func(t testing.TB) {
			serve(t, "User-agent: *\nDisallow: /\nUser-agent: a\nDisallow: /b").Disallows("/c")
		}, 1, `add "Disallow: /c"`},
		{func(t testing.TB) { shop(t).For("Google-Safety").Disallows("/go/") }, 1, "obeys no group"},
		{func(t testing.TB) { shop(t).For("@ai-training").Disallows("/go/") }, 0, ""},
		{func(t testing.TB) {
			serve(t, "User-agent: CCBot\nAllow: /\nUser-agent: *\nDisallow: /").For("@ai-training").Disallows("/a")
		}, 1, "CCBot may fetch /a"},
		{func(t testing.TB) { serve(t, "User-agent: Google-Agent\nUser-agent: *\nDisallow: /").Disallows("/a") }, 0, ""},
		{func(t testing.TB) { shop(t).For("@ai").Allows("/") }, 1, "not a purpose"},
		{func(t testing.TB) { shop(t).LintClean() }, 1, "shop.txt:4: warning: the * group does not apply to Googlebot"},

		{func(t testing.TB) { shop(t).Allows() }, 1, "no URL"},
		{func(t testing.TB) { shop(t).Allows("", "go/x", "index.html", "//go/x", "index.php/go") }, 5, "neither a URL nor a path"},
		{func(t testing.TB) { shop(t).Allows("/a /go/", "/a\n/go/") }, 2, "each URL alone"},
		{func(t testing.TB) { shop(t).For().Allows("/go/") }, 1, "no agent"},
		{func(t testing.TB) { shop(t).For("", "/go/", "a, b", "Google bot", "User-agent: a").Allows("/") }, 5, "not the name of a crawler"},
		{func(t testing.TB) { shop(t).For("Googelbot").Disallows("/go/") }, 1, "misspelling of Googlebot"},
		{func(t testing.TB) { serve(t, `{"error":"not found"}`) }, 1, "no working robots.txt"},
		{func(t testing.TB) { serve(t, "Error: database is down") }, 1, "no working robots.txt"},
		{func(t testing.TB) { robotstest.Handler(t, http.RedirectHandler("/r?a=b c", http.StatusFound)) }, 1, "answered 302"},
		{func(t testing.TB) { robotstest.File(t, samples+"none.txt").Disallows("/") }, 1, "none.txt"},
		{func(t testing.TB) { robotstest.Handler(t, http.NewServeMux()).Disallows("/") }, 1, "answered 404"},
		{func(t testing.TB) { robotstest.Handler(t, answer(500, "text/plain", "")) }, 1, "answered 500"},
		{func(t testing.TB) { robotstest.Handler(t, http.RedirectHandler("/robots.txt", http.StatusFound)) }, 1, "answered 302"},
		{func(t testing.TB) { robotstest.Handler(t, answer(200, "text/html", "Hello")) }, 1, "text/html"},
		{func(t testing.TB) { serve(t, "<!DOCTYPE html><p>Hello") }, 1, "web page"},
		{func(t testing.TB) { serve(t, "Disallow: /a") }, 1, "no User-agent line"},
	} {
		r, done := &recorder{TB: t, helpers: map[string]bool{}}, make(chan struct{})
		go func() {
			defer close(done)
			c.test(r)
		}()
		<-done
		if len(r.failures) != c.count || !strings.Contains(strings.Join(r.failures, "\n"), c.want) {
			t.Errorf("got %q; want %d with %q", r.failures, c.count, c.want)
		}
	}
}
