// Package robotstest checks a site's robots.txt from its unit tests.
//
//	func TestRobots(t *testing.T) {
//		site := robotstest.File(t, "public/robots.txt")
//		site.Disallows("/go/amazon/B0CL6H35DY")
//		site.For("Googlebot").Allows("/", "/blog/")
//		site.LintClean()
//		site.Policy("robots.policy")
//	}
//
// An assertion cannot pass by accident: it fails if it is given no URL, or
// something that is neither a URL nor a path.
package robotstest

import (
	"cmp"
	"context"
	"crypto/tls"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/report"
	"github.com/robots/robots/internal/urlarg"
	"github.com/robots/robots/robotshttp"
)

// A Site is a robots.txt under test, and the agents to ask about.
type Site struct {
	t      testing.TB
	name   string
	data   []byte
	file   *robots.Robots
	groups func() *group.File // the same file, for wording a remedy
	agents []agent.Choice
}

// File returns the Site for a file. It stops the test if the file cannot be
// read, or is a web page or the like.
func File(t testing.TB, path string) *Site {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("robotstest: %v", err)
	}
	return newSite(t, path, data)
}

// Handler returns the Site that h serves at /robots.txt, to a request for
// example.com. It has h answer any redirect too, as a crawler would follow it, and stops the test unless they
// end in a 2xx answer that is not HTML.
func Handler(t testing.TB, h http.Handler) *Site {
	t.Helper()
	server := &handlerTransport{handler: h}
	cache := robotshttp.Cache{UserAgent: "robotstest", Base: server}
	resp, err := cache.Fetch(context.Background(), "http://example.com/robots.txt")
	switch kind := server.last.Header().Get("Content-Type"); {
	case server.last.Code/100 != 2:
		t.Fatalf("robotstest: GET /robots.txt answered %d; want 200 and the file", server.last.Code)
	case err != nil:
		t.Fatalf("robotstest: %v", err)
	case strings.Contains(strings.ToLower(kind), "html"):
		t.Fatalf("robotstest: GET /robots.txt answered with %q; want text/plain", kind)
	}
	return newSite(t, "/robots.txt", resp.Body)
}

// A handlerTransport has a handler answer each request, whatever its host.
type handlerTransport struct {
	handler http.Handler
	last    *httptest.ResponseRecorder
}

func (h *handlerTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	// The handler gets the request as a server would read it.
	received := httptest.NewRequest(req.Method, "/", nil)
	received.Host, received.RequestURI = req.URL.Host, req.URL.RequestURI()
	received.URL = &url.URL{Path: cmp.Or(req.URL.Path, "/"), RawPath: req.URL.RawPath, RawQuery: req.URL.RawQuery}
	if req.URL.Scheme == "https" {
		received.TLS = &tls.ConnectionState{HandshakeComplete: true, ServerName: req.URL.Hostname()}
	}
	h.last = httptest.NewRecorder()
	h.handler.ServeHTTP(h.last, received)
	return h.last.Result(), nil
}

func newSite(t testing.TB, name string, data []byte) *Site {
	t.Helper()
	s := &Site{t: t, name: name, data: data, file: robots.Parse(data)}
	s.groups = sync.OnceValue(func() *group.File { return group.Parse(data, dialect.RFC, robots.DefaultMaxBytes) })
	s.agents = agent.Everyone(s.file.Agents())
	// A file with no rules allows everything, which must not be by mistake.
	noRules := len(s.agents) == 1 && len(s.file.Group().Rules()) == 0
	if noRules || strings.HasPrefix(http.DetectContentType(data), "text/html") {
		for _, f := range robots.Lint(data) {
			if f.Severity == robots.Error || noRules && (f.Check == robots.Syntax || f.Check == robots.UnsupportedRecord) {
				t.Fatalf("robotstest: this is no working robots.txt: %s", report.Line(name, f))
			}
		}
	}
	return s
}

// For returns a Site whose assertions are about the given agents only. Each is
// read as by [robots.Robots.Crawler]; "*" is one that the file does not name,
// and "@ai-training" stands for the crawlers with that [robots.Purpose]. Without
// For they are about every named agent and an unnamed one.
//
// A crawler that is documented to ignore robots.txt fails Disallows if it is
// given by name. Otherwise that is only logged.
func (s *Site) For(agents ...string) *Site {
	s.t.Helper()
	if len(agents) == 0 {
		s.t.Errorf("robotstest: For was given no agent")
	}
	narrowed := *s
	narrowed.agents = nil
	for _, name := range agents {
		chosen, err := agent.Expand(name)
		if err != nil {
			s.t.Errorf("robotstest: %v", err)
		} else if doubt := chosen[0].Doubt(s.file.Agents); doubt != "" {
			s.t.Errorf("robotstest: %s", doubt)
		}
		narrowed.agents = append(narrowed.agents, chosen...)
	}
	return &narrowed
}

// Allows fails the test unless every agent may fetch every one of the URLs or paths.
func (s *Site) Allows(urls ...string) {
	s.t.Helper()
	s.expect(true, urls)
}

// Disallows fails the test if any agent may fetch any of the URLs or paths.
func (s *Site) Disallows(urls ...string) {
	s.t.Helper()
	s.expect(false, urls)
}

// LintClean fails the test for each Warning and Error of [robots.Lint]. It is
// about the whole file, whatever was passed to For.
func (s *Site) LintClean() {
	s.t.Helper()
	for _, f := range robots.Lint(s.data) {
		if f.Severity >= robots.Warning {
			s.t.Errorf("%s", report.Line(s.name, f))
		}
	}
}

// Policy fails the test for each violation of the [robots.Policy] in a file. It
// is about the policy's own agents, whatever was passed to For. It stops the test
// if the policy cannot be read or checked.
func (s *Site) Policy(path string) {
	s.t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		s.t.Fatalf("robotstest: %v", err)
	}
	p, err := robots.ParsePolicy(data)
	if err != nil {
		s.t.Fatalf("robotstest: %s: %v", path, err)
	}
	violations, err := p.Check(s.file)
	for _, v := range violations {
		s.t.Errorf("%s", report.Line(path, report.AsFinding(s.name, v)))
	}
	if err != nil {
		s.t.Fatalf("robotstest: %s against %s: %v", path, s.name, err)
	}
	if unbound := p.Unbound(s.file); len(unbound) > 0 {
		s.t.Logf("%s: no rule keeps out crawlers that are documented to ignore robots.txt: %s", path, strings.Join(unbound, ", "))
	}
}

func (s *Site) expect(allowed bool, urls []string) {
	s.t.Helper()
	if len(urls) == 0 {
		s.t.Errorf("robotstest: no URL was given, so nothing was checked")
	}
	for _, url := range urls {
		if err := urlarg.Check(url); err != nil {
			s.t.Errorf("robotstest: %v", err)
			continue
		}
		for _, c := range s.agents {
			switch g := s.file.Crawler(c.Name); {
			case g.Allowed(url) == allowed:
			case !allowed && c.Excused():
				s.t.Logf("%s: %s is documented to ignore robots.txt, so no rule keeps it from %s", s.name, c.Name, printable.String(url))
			default:
				s.t.Errorf("%s: %s", s.name, s.failure(c.Name, url, g.Decide(url)))
			}
		}
	}
}
