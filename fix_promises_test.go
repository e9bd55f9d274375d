package robots_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/robots/robots"
)

// checkFix holds Fix to its promises on some URLs and on those that Diff finds.
// It returns the findings that are left.
func checkFix(t *testing.T, data []byte, urls []string) []robots.Finding {
	t.Helper()
	fixed, left := robots.Fix(data)
	bare := slices.Clone(left)
	for i := range bare {
		bare[i].Message, _, _ = strings.Cut(bare[i].Message, "; not fixed, because")
	}
	equal(t, "left", bare, robots.Lint(fixed))
	if bytes.Equal(fixed, data) {
		return left
	}
	if again, _ := robots.Fix(fixed); !bytes.Equal(again, fixed) {
		t.Errorf("a second Fix changes\n%.2000s\nto\n%.2000s", fixed, again)
	}
	findings, slow := robots.Lint(data), slowParse(data, false)
	checkLinesStay(t, data, fixed, findings)
	checkNoNewProblem(t, data, fixed, findings, left)
	for _, p := range dialects {
		changes, _ := checkChangesAreReal(t, p, data, fixed)
		was, now := p.Parse(data), p.Parse(fixed)
		check := func(agent, url string) {
			before, after := was.Group(agent).Allowed(url), now.Group(agent).Allowed(url)
			mayClose := p == google || slices.Contains(warnedAgents(findings), agent) && before && !after && slow.leak(agent, url).Line != 0
			if after && !before || before && !after && !mayClose {
				t.Fatalf("%v: %s for %s goes from %v to %v when\n%.2000s\nbecomes\n%.2000s", p.Dialect, url, agent, before, after, data, fixed)
			}
		}
		for _, c := range changes {
			for _, agent := range c.Agents {
				check(agent, c.URL)
			}
		}
		for _, agent := range append(was.Agents(), "*") {
			if before, after := fmt.Sprint(was.Group(agent).CrawlDelay()), fmt.Sprint(now.Group(agent).CrawlDelay()); p == rfc && before != after {
				t.Fatalf("the delay for %s goes from %s to %s when\n%.2000s\nbecomes\n%.2000s", agent, before, after, data, fixed)
			}
			for _, url := range urls {
				if was.Group(agent).Allowed(url) != now.Group(agent).Allowed(url) {
					check(agent, url)
				}
			}
		}
	}
	return left
}

// checkNoNewProblem checks that each Warning and blocked-* finding of a fixed file was there before.
func checkNoNewProblem(t *testing.T, data, fixed []byte, before, after []robots.Finding) {
	t.Helper()
	if len(only(before, robots.NotRobots)) > 0 {
		t.Errorf("this is no robots.txt, and was changed:\n%.2000s", data)
	}
	count := map[string]int{}
	for i, f := range slices.Concat(before, after) {
		if f.Severity == robots.Info && !strings.HasPrefix(string(f.Check), "blocked-") {
			continue
		}
		agents := f.Agents
		if len(agents) == 0 {
			agents = []string{""}
		}
		for _, agent := range agents {
			key := string(f.Check) + " " + strings.ToLower(agent)
			if i < len(before) {
				count[key]++
			} else if count[key]--; count[key] < 0 {
				t.Fatalf("%v is new when\n%.2000s\nbecomes\n%.2000s", f, data, fixed)
			}
		}
	}
}

// checkAlso checks that following all advice at once keeps the site open, and comes to an end.
func checkAlso(t *testing.T, data []byte) {
	t.Helper()
	var all robots.Fixer
	for _, c := range robots.Checks() {
		all.Also = append(all.Also, c.ID)
	}
	fixed, _ := all.Fix(data)
	if bytes.Equal(fixed, data) {
		return
	}
	if again, _ := all.Fix(fixed); !bytes.Equal(again, fixed) {
		t.Errorf("a second Fix changes\n%.2000q\nto\n%.2000q", fixed, again)
	}
	for _, p := range dialects {
		for _, name := range []string{"Googlebot", "bingbot", "*"} {
			if p.Parse(data).Crawler(name).Allowed("/") && !p.Parse(fixed).Crawler(name).Allowed("/") {
				t.Errorf("%v: the home page closes to %s when\n%.2000q\nbecomes\n%.2000q", p.Dialect, name, data, fixed)
			}
		}
	}
}

// checkLinesStay checks that each line with no fault of spelling is still there, in order.
func checkLinesStay(t *testing.T, data, fixed []byte, findings []robots.Finding) {
	t.Helper()
	respelt := map[int]bool{}
	for _, f := range slices.Concat(only(findings, robots.Syntax), only(findings, robots.GoogleDiffers)) {
		respelt[f.Line] = true
	}
	rest := fixed
	ends := append(lineEnd.FindAllIndex(data, -1), []int{0, len(data)})
	for i, start := 0, 0; i < len(ends); i, start = i+1, ends[i][1] {
		line := data[start:ends[i][1]]
		for _, c := range []byte("\uFEFF") {
			if i == 0 {
				line = bytes.TrimPrefix(line, []byte{c})
			}
		}
		if _, after, ok := bytes.Cut(rest, line); ok && !respelt[i+1] {
			rest = after
		} else if !respelt[i+1] {
			t.Fatalf("line %d is lost when\n%.2000q\nbecomes\n%.2000q", i+1, data, fixed)
		}
	}
}

// longFallback returns a file with more rules under "*" than Fix copies, and groups that disallow nothing.
func (w world) longFallback() []byte {
	star := "User-agent: *\n" + w.pick("", "", "", "Crawl-delay: 2\n")
	for range 6 + w.IntN(4) {
		star += w.pick(w.rule(), "Disallow: /"+w.pick(w.letters...)+w.pick(w.letters...)+w.pick(w.letters...)+"\n") +
			w.pick("", "", "", "", "", "", "", "", "", "", "", "User-agent: *\n")
	}
	groups := []string{star + "Disallow: /z" + w.pick("\n", " # robots:ignore missing-disallow\n")}
	for _, name := range []string{"foo", w.pick("bar", "Googlebot", "foo\nUser-agent: bar")} {
		allow := strings.Replace(w.rule(), "Disallow", "Allow", 1)
		groups = append(groups, "User-agent: "+name+"\n"+w.pick("", "", "Crawl-delay: 2\n")+w.pick("Allow: /\n", "Disallow:\n", allow))
	}
	w.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	return []byte(strings.Join(groups, ""))
}

func TestFixAgainstBruteForce(t *testing.T) {
	inWorlds(t, func(t *testing.T, w world) {
		for _, data := range [][]byte{w.file(), w.longFallback()} {
			for _, f := range only(checkFix(t, data, w.paths), robots.MissingDisallow) {
				if strings.Contains(f.Message, "too complex") {
					t.Errorf("%v in\n%s", f, data)
				}
			}
		}
	})
}
