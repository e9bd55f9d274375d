package robots_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
)

func TestLint(t *testing.T) {
	for _, c := range readCases(t, "lint") {
		t.Run(c.name, func(t *testing.T) {
			findings := robots.Lint(c.data)
			var got []string
			for i, f := range findings {
				head := fmt.Sprint(f.Line, " ", f.Severity, " ", f.Check)
				got = append(got, head+" "+f.Message)
				if i < len(c.want) {
					if text, ok := strings.CutPrefix(c.want[i], head); ok && strings.Contains(f.Message, strings.TrimSpace(text)) {
						got[i] = c.want[i]
					}
				}
			}
			equal(t, "findings", got, c.want)
			checkEdits(t, c.data, findings)
			checkFix(t, c.data, nil)
			checkAlso(t, c.data)
		})
	}
}

func TestAffiliateStory(t *testing.T) {
	const url = "https://example.com/go/amazon/B0CL6H35DY"
	data, mended := readFile(t, "testdata/samples/affiliate.txt"), readFile(t, "testdata/samples/affiliate-mended.txt")
	agents, findings := robots.Parse(data).Agents(), robots.Lint(data)
	equal(t, "agents", len(agents), 13)
	equal(t, "agents warned of", warnedAgents(findings), agents)
	for i, agent := range agents {
		equal(t, "leaks", findings[i].Leaks, []robots.Leak{{Rule: robots.Rule{Pattern: "/go/", Line: 44}, URL: "/go/"}})
		expect(t, rfc, data, agent, url, true)
		expect(t, rfc, mended, agent, url, false)
	}
	equal(t, "findings when mended", robots.Lint(mended), nil)
}

func TestNewsStory(t *testing.T) {
	groups := append(strings.SplitAfter(string(readFile(t, "testdata/samples/news.txt")), "\n\n"), "User-agent: googlebot\nDisallow: /carrots\n", "")
	for _, order := range []string{"012", "021", "102", "120", "201", "210", "3012", "2130"} {
		text := ""
		for _, i := range order {
			text += groups[i-'0']
		}
		g := parse(text).Crawler("Googlebot-News")
		equal(t, order, []bool{g.Allowed("/fish"), g.Allowed("/carrots"), g.Allowed("/shrimp")}, []bool{false, true, false})
		if f := robots.Lint([]byte(text)); len(f) != 1 || len(f[0].Leaks) != 1 || f[0].Leaks[0].URL != "/carrots" {
			t.Errorf("%s: got %v; want the leak of /carrots", order, f)
		}
	}
}

func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func TestLongListGetsOneWarning(t *testing.T) {
	const star, others = "User-agent: *\nDisallow: /go/\n", "User-agent: Own\nDisallow: /x\nUser-agent: Meant # robots:ignore missing-disallow\nAllow: /\n"
	equal(t, "findings for a shorter list", len(robots.Lint([]byte(star+numbered("User-agent: Bot%d\nAllow: /\n", 19)))), 19)
	data := []byte(star + numbered("User-agent: Bot%d\nAllow: /\n", 20) + others)
	f := robots.Lint(data)
	if len(f) != 2 || f[0].Line != 3 || len(f[0].Agents) != 20 || !strings.Contains(f[0].Message, "in 20 groups written alike from here to line 41") {
		t.Fatalf("got %v; want one warning for the list, and one for Own", f)
	}
	equal(t, "left by Fix", checkFix(t, data, nil), nil)
}

func TestManyLeaks(t *testing.T) {
	data := []byte("User-agent: a\nUser-agent: b\nAllow: /\nUser-agent: *\n" + numbered("Disallow: /%d/\n", 130))
	f := robots.Lint(data)
	if len(f) != 1 || len(f[0].Leaks) != 100 || f[0].Omitted != 30 || len(f[0].Agents) != 2 {
		t.Fatalf("got %v; want one finding for both agents, with 100 leaks and 30 omitted", f)
	}
	equal(t, "left by Fix", checkFix(t, data, nil), nil)
}

func TestBlockListIsClean(t *testing.T) {
	equal(t, "findings", robots.Lint([]byte(numbered("User-agent: AI%dBot\n", 150)+"Disallow: /\n\nUser-agent: *\nDisallow: /a\n")), nil)
}

func TestLargeFiles(t *testing.T) {
	for want, text := range map[string]string{
		"":                                   "User-agent: *\nDisallow: /a\n" + strings.Repeat("# padding\n", 60000),
		"line 51201: error: Google stops":    "User-agent: *\nDisallow: /a\n" + strings.Repeat("# padding\n", 51198) + "Disallow: /b\nDisallow: /c\n",
		"error: the file is over 2 MiB":      strings.Repeat("# padding\n", 220000) + "User-agent: *\nDisallow: /a\n",
		"line 2: warning: Google reads only": "User-agent: *\nDisallow: /" + strings.Repeat("a", 17000),
	} {
		if got := robots.Lint([]byte(text)); len(got) != min(len(want), 1) || !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("got %v; want %q alone", got, want)
		}
	}
}

// TestWorstCases checks that the budgets hold the output down, and that running out is said.
func TestWorstCases(t *testing.T) {
	if testing.Short() {
		t.Skip("spends many whole budgets")
	}
	limited := map[string]bool{}
	for _, s := range corpus.Worst(200<<10, 2<<10) {
		findings := robots.Lint(s.Data)
		limited[s.Name] = len(only(findings, robots.AnalysisLimit)) > 0
		if out, err := json.Marshal(findings); err != nil || len(out) > 16<<20 {
			t.Errorf("%s: %d bytes of findings, error %v", s.Name, len(out), err)
		}
		if fixed, _ := robots.Fix(s.Data); len(fixed) > 500<<10 {
			t.Errorf("%s: Fix gives %d bytes", s.Name, len(fixed))
		}
	}
	for name, want := range map[string]bool{
		"interleavings": true, "many_groups": true, "shared_comments": true, "shared_records": true,
		"agents_times_rules": false, "repeated_agent": false, "one_rule_repeated": false, "nested_prefixes": false, "many_comments": false,
	} {
		if got, ok := limited[name]; !ok || got != want {
			t.Errorf("%s: exists %v, reaches the limit %v; want %v", name, ok, got, want)
		}
	}
}

func TestSeverityText(t *testing.T) {
	var s robots.Severity
	if err := s.UnmarshalText([]byte("ERROR")); err != nil || s != robots.Error {
		t.Errorf("ERROR is read as %v, %v", s, err)
	}
	if s.UnmarshalText([]byte("fatal")) == nil {
		t.Error("fatal is read as a severity")
	}
	equal(t, "an unknown severity", robots.Severity(9).String(), "Severity(9)")
}

func TestEveryUnusualSpaceIsReported(t *testing.T) {
	for r := range rune(0x3001) {
		if unicode.IsSpace(r) && !strings.ContainsRune(" \t\r\n", r) {
			findings := robots.Lint([]byte("User-agent: *\nDisallow" + string(r) + "/a\n"))
			if !slices.ContainsFunc(findings, func(f robots.Finding) bool { return f.Check == robots.GoogleDiffers }) {
				t.Errorf("%U in place of a colon: got %v", r, findings)
			}
		}
	}
}
