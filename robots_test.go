package robots_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
)

var (
	rfc      = robots.Parser{}
	google   = robots.Parser{Dialect: robots.Google}
	dialects = []robots.Parser{rfc, google}
)

func parse(text string) *robots.Robots { return robots.Parse([]byte(text)) }

func readFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// expect asks often enough to get the answer both without and with an index.
func expect(t *testing.T, p robots.Parser, data []byte, agent, url string, want bool) {
	t.Helper()
	g := p.Parse(data).Group(agent)
	for range 4 {
		if d := g.Decide(url); d.Allowed != want || g.Allowed(url) != want {
			t.Errorf("%v: %s, %.80q: got %v; want allowed = %v", p.Dialect, agent, url, d, want)
			return
		}
	}
}

// A textCase is a case of testdata/conformance or testdata/lint.
type textCase struct {
	name string
	data []byte
	want []string // the lines after "--"
}

func readCases(tb testing.TB, folder string) (cases []textCase) {
	tb.Helper()
	files, _ := filepath.Glob(filepath.Join("testdata", folder, "*.txt"))
	for _, file := range files {
		for _, text := range strings.Split(string(readFile(tb, file)), "\n== ")[1:] {
			head, want, ok := strings.Cut(text+"\n", "\n--\n")
			name, body, _ := strings.Cut(head+"\n", "\n")
			if !ok {
				tb.Fatalf(`%s: %s has no "--"`, file, name)
			}
			c := textCase{name: filepath.Base(file) + "/" + name}
			for line := range strings.Lines(body) {
				c.data = append(c.data, unquote(tb, line)...)
			}
			for line := range strings.SplitSeq(want, "\n") {
				if line != "" && line[0] != '#' {
					c.want = append(c.want, line)
				}
			}
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		tb.Fatalf("no cases in testdata/%s", folder)
	}
	return cases
}

func unquote(tb testing.TB, s string) string {
	tb.Helper()
	if s[0] != '"' {
		return s
	}
	s, err := strconv.Unquote(strings.TrimSpace(s))
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestConformance(t *testing.T) {
	form := regexp.MustCompile(`^(allow|disallow)(?:/(allow|disallow))?\s+("[^"]*"|\S+)\s+("[^"]*"|\S+)$`)
	for _, c := range readCases(t, "conformance") {
		t.Run(c.name, func(t *testing.T) {
			if len(c.want) == 0 {
				t.Fatal("no verdicts")
			}
			for _, line := range c.want {
				m := form.FindStringSubmatch(line)
				if m == nil {
					t.Fatalf("%q is not a verdict, an agent and a URL", line)
				}
				if m[2] == "" {
					m[2] = m[1]
				}
				for i, p := range dialects {
					expect(t, p, c.data, unquote(t, m[3]), unquote(t, m[4]), m[1+i] == "allow")
				}
			}
		})
	}
}

func TestSizeLimit(t *testing.T) {
	const file = "User-agent: *\nDisallow: /a\nDisallow: /bcd\n"
	for _, c := range []struct {
		limit, rules int
		truncated    bool
	}{{len(file), 2, false}, {len(file) - 1, 2, true}, {len(file) - 2, 1, true}, {3, 0, true}, {-1, 2, false}} {
		p := robots.Parser{MaxBytes: c.limit}
		read, err := p.Read(iotest.OneByteReader(strings.NewReader(file)))
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range []*robots.Robots{p.Parse([]byte(file)), read} {
			if got := len(r.Group().Rules()); got != c.rules || r.Truncated() != c.truncated {
				t.Errorf("limit %d: %d rules, truncated %v; want %d, %v", c.limit, got, r.Truncated(), c.rules, c.truncated)
			}
		}
	}
	for p, limit := range map[robots.Parser]int{rfc: 2 << 20, google: 500 << 10, {Dialect: 7}: 2 << 20} {
		const head, tail = "User-agent: *\n", "Disallow: /last"
		full := head + strings.Repeat("\n", limit-len(head+tail)) + tail
		expect(t, p, []byte(full), "FooBot", "/last", false)
		expect(t, p, []byte("\n"+full), "FooBot", "/last", true)
	}
}

func TestUTF16IsCutAtALine(t *testing.T) {
	data := utf16("User-agent: *\nDisallow: /a\nDisallow: /bcd\n")
	for limit := len(data) - 9; limit < len(data)-2; limit++ {
		equal(t, "rules", robots.Parser{MaxBytes: limit}.Parse(data).Group().Rules(), []robots.Rule{{Pattern: "/a", Line: 2}})
	}
}

func utf16(ascii string) []byte {
	data := []byte{0xFF, 0xFE}
	for _, c := range []byte(ascii) {
		data = append(data, c, 0)
	}
	return data
}

func TestLongLine(t *testing.T) {
	kept := "/" + strings.Repeat("a", 16663-len("Disallow: /"))
	data := []byte("User-agent: *\nDisallow: " + kept + "b\n" + strings.Repeat("\n", 40))
	expect(t, rfc, data, "FooBot", kept, true)
	expect(t, rfc, data, "FooBot", kept+"b", false)
	expect(t, google, data, "FooBot", kept, false)
	expect(t, google, data, "FooBot", kept[:len(kept)-1], true)
}

func TestRuleThatEscapingMakesLongerThanAURL(t *testing.T) {
	path := "/" + strings.Repeat("é", 11000) + "end"
	data := []byte("User-agent: *\nDisallow: " + path)
	expect(t, rfc, data, "FooBot", path, false)
	expect(t, rfc, data, "FooBot", path[:len(path)-1], true)
}

type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return copy(p, bytes.Repeat([]byte("x"), len(p))), nil
}

func TestRead(t *testing.T) {
	var source endless
	if r, err := robots.Read(&source); err != nil || !r.Truncated() || source.read != robots.DefaultMaxBytes+1 {
		t.Errorf("an endless reader: read %d bytes, error %v", source.read, err)
	}
	broken := io.MultiReader(strings.NewReader("User-agent: *\n"), iotest.ErrReader(io.ErrUnexpectedEOF))
	if r, err := robots.Read(broken); r != nil || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a broken reader: got %v, %v; want its error alone", r, err)
	}
	if _, err := robots.Read(nil); err == nil {
		t.Error("a nil reader: no error")
	}
}

func TestParseKeepsNoReference(t *testing.T) {
	data := []byte("User-agent: *\nDisallow: /a\n")
	r := robots.Parse(data)
	clear(data)
	parse("User-agent: x\nDisallow: /b\n") // which reuses the scratch space
	equal(t, "rules", r.Group().Rules(), []robots.Rule{{Pattern: "/a", Line: 2}})
}

func TestNilAndZero(t *testing.T) {
	groups := []*robots.Group{nil, {}}
	for _, r := range []*robots.Robots{nil, {}, robots.Parse(nil)} {
		if r.Agents() != nil || r.Sitemaps() != nil || r.Records("") != nil || r.Truncated() || r.Size() <= 0 || r.Text()+r.Line(1) != "" {
			t.Errorf("%#v is not an empty file", r)
		}
		groups = append(groups, r.Group("FooBot"), r.Crawler("Applebot"))
	}
	for _, g := range groups {
		_, hasDelay := g.CrawlDelay()
		if !g.Allowed("/a") || g.Rules() != nil || hasDelay || g.Records("") != nil || g.RequestRates() != nil || len(g.ContentSignals("/"))+len(g.ContentUsage("/"))+len(g.Records("License")) > 0 {
			t.Errorf("%#v is not an empty group", g)
		}
		equal(t, "decision", g.Decide("/a"), robots.Decision{Allowed: true, Reason: robots.NoGroup})
	}
}

func TestSizeIsAnUpperEstimate(t *testing.T) {
	site := func(name, rules string, links ...string) corpus.Site {
		return corpus.Site{Name: name, Data: []byte("User-agent: *\n" + rules), Links: append(links, "/")}
	}
	shelved := site("every shelf", "Allow:"+strings.Repeat("\n", 1024))
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		path := fmt.Sprintf("/%cx", c)
		shelved.Data, shelved.Links = fmt.Appendln(shelved.Data, "Disallow:", path), append(shelved.Links, path)
	}
	sites := append(corpus.Worst(100<<10, 1<<10), corpus.Literal(5000), shelved,
		site("index pages", numbered("Allow:/%d/index.htm\n", 1000)),
		site("long escapes", numbered("Allow:/%d"+strings.Repeat("\xff", 10930)+"\n", 20)))
	for _, p := range dialects {
		for _, s := range sites {
			before := heap()
			r := p.Parse(s.Data)
			for range 4 {
				for _, link := range s.Links {
					r.Group("FooBot").Allowed(link)
				}
			}
			if used := heap() - before; used > r.Size()+8<<10 {
				t.Errorf("%v, %s: holds %d bytes, but Size is %d", p.Dialect, s.Name, used, r.Size())
			}
		}
	}
	runtime.KeepAlive(sites)
}

func TestKeptStringsHoldNoFile(t *testing.T) {
	const text = "User-agent: *\nDisallow: /go/\nDisallow: go\nContent-Signal: search=yes\nUser-agent: a\nAllow: /\nSitemap: https://example.com/s\n"
	data := []byte(text + strings.Repeat("# padding\n", 40000))
	type kept struct {
		texts    [][]string
		records  []robots.Record
		rules    []robots.Rule
		signals  map[string]string
		findings []robots.Finding
		changes  []robots.Change
	}
	before, all := heap(), make([]kept, 20)
	for i := range all {
		r := robots.Parse(data)
		changes, _ := robots.Diff(nil, r)
		all[i] = kept{[][]string{r.Sitemaps(), r.Agents(), {r.Group("a").Agent()}}, r.Records(""), r.Group().Rules(), r.Group().ContentSignals("/"), robots.Lint(data), changes}
	}
	if used := heap() - before; used > 2*len(data) {
		t.Errorf("what was kept from %d files of %d bytes holds %d", len(all), len(data), used)
	}
	runtime.KeepAlive(all)
	runtime.KeepAlive(data)
}

func TestJSON(t *testing.T) {
	type all struct {
		Parser robots.Parser
		Record robots.Record
		Rate   robots.Rate
	}
	const text = `{"Parser":{"Dialect":"google","MaxBytes":0},"Record":{"key":"Host","value":"a","line":1},"Rate":{"requests":1,"per":2,"from":3,"until":4}}`
	var got all
	if err := json.Unmarshal([]byte(text), &got); err != nil {
		t.Fatal(err)
	}
	equal(t, "read", got, all{google, robots.Record{Key: "Host", Value: "a", Line: 1}, robots.Rate{Requests: 1, Per: 2, From: 3, Until: 4}})
	written, err := json.Marshal(got)
	equal(t, "written", []string{string(written), fmt.Sprint(err)}, []string{text, "<nil>"})
	if got.Parser.Dialect.UnmarshalText([]byte("bing")) == nil {
		t.Error("bing is read as a dialect")
	}
}

func heap() int {
	runtime.GC()
	runtime.GC() // the second empties every sync.Pool
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}
