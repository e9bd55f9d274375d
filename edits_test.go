package robots_test

import (
	"bytes"
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/robots/robots"
)

func apply(data []byte, edits []robots.Edit) []byte {
	data = slices.Clone(data)
	for _, e := range slices.Backward(edits) {
		data = slices.Replace(data, e.Start, e.End, []byte(e.Text)...)
	}
	return data
}

func TestEdits(t *testing.T) {
	const star = "User-agent: *\n"
	// The edits of the first finding that has any add what is between « and », and remove what is between ‹ and ›.
	for _, text := range []string{
		star + "Disallow: /t\n‹Disallow: /t # again\n›Allow: /t/a\n",
		star + "Disallow: /t\n" + star + "Disallow:‹ /t›\nUser-agent: BadBot\nDisallow: /\n",
		star + "Disallow: /t\n# robots:ignore syntax\n‹Disallow: /t›\nDisallow: /u\n",
		star + "Disallow: /a\n‹DisallowAITraining: /blog/\n›User-agent: Googlebot\nDisallow: /a\n",
		star + "Disallow‹AITraining›:‹ /blog/›\nUser-agent: BadBot\nDisallow: /\n",
		star + "Disallow:‹ /›#/login\nUser-agent: BadBot\nDisallow: /\n",
		star + "Crawl-delay: 5\r\n«Disallow:\r\n»\r\nUser-agent: BadBot\nDisallow: /\n",
		"\uFEFF«User-agent: *\n»Crawl-delay: 1\nDisallow: /a\n",
		star + "‹\uFEFF›Disallow: /a\n‹\u200B›Disallow: /b\n",
		star + "Disallow: ‹https://www.example.com›/a\n",
		star + "Disallow: ‹https://blog.example.com›/a\nSitemap: https://blog.example.com/s.xml\n",
		star + "Disallow: «/»admin # x\n",
		star + "Disallow: /a‹, ›«\nDisallow: »/b\n",
		star + "Disallow: /orders/‹:id›«*»/edit\n",
		star + "Disallow: /orders/‹[id]›«*»\n",
		star + "Disallow: /orders/‹{id}›«*».pdf\n",
		star + "Disallow: /100%«25»-off\n",
		star + "Disallow: /my‹ ›«%20»files/\n",
		star + "Disallo‹e›«w»: /a\n",
		star + "Disallow‹=›«: »/a\n",
		star + "Disallow: ‹Disallow: ›/a\n",
		"User-agent: *‹ ›«\n»Disallow: /a‹ ›«\n»Allow: /a/b\n",
		"Sitemap«:» https://example.com/s.xml\n",
		"‹Video ›Sitemap: https://example.com/s.xml\n",
		"User-agent: AhrefsBot‹ ›«\nUser-agent: »SemrushBot\nDisallow: /\n",
		"User-agent: a‹,›«\nUser-agent:» b\nDisallow: /\n",
		"User-agent: Google‹‑›«-»Extended\nDisallow: /\n",
		"User-agent: ‹Mozilla/5.0 (compatible; ›YandexBot‹/3.0)›\nDisallow: /\n",
		"User-agent: anthropic-ai\n«User-agent: ClaudeBot\n»Disallow: /\n",
		star + "Content-Usage: train-ai=n‹o›\nAllow: /\n",
		star + "Content-Signal: /a ‹train-ai=n›«ai-train=no»\nAllow: /\n",
		star + "Content-Signal: search=yes, ai-train=no\nContent-Signal: /open/ ai-train=yes\nAllow: /\nUser-agent: a\nUser-agent: b\n" +
			"«Content-Signal: ai-train=no\nContent-Signal: /open/ ai-train=yes\n»Allow: /\n",
	} {
		before, after := []byte(dropBetween(text, "«", "»", "‹", "›")), dropBetween(text, "‹", "›", "«", "»")
		findings := robots.Lint(before)
		if i := slices.IndexFunc(findings, func(f robots.Finding) bool { return len(f.Edits) > 0 }); i < 0 {
			t.Errorf("no edits for %q in %v", before, findings)
		} else {
			equal(t, "edited", string(apply(before, findings[i].Edits)), after)
		}
		checkEdits(t, before, findings)
	}
}

// TestNoEdits has the mistakes whose obvious correction could harm the site.
func TestNoEdits(t *testing.T) {
	const star = "User-agent: *\n"
	const shuts = "would keep Googlebot from the home page"
	for text, want := range map[string]string{
		star + "Disallow: https://staging.example.com/\n":                                     "for staging.example.com use that host's own file",
		star + "Disallow: staging.example.com\n":                                              "use that host's own file",
		star + "Disallow: https://example.com/*\n":                                            "use that host's own file",
		star + "Disallow: https://old.example.com/blog/\n":                                    "use that host's own file",
		star + "Disallow: https://example.net/blog/\nSitemap: https://example.com/s.xml\n":    "use that host's own file",
		star + "Disallow: https://example.com/\nSitemap: https://example.com/s.xml\n":         shuts,
		star + "Disallow: /Sitemap: https://example.com/s.xml\n":                              `the block on "/" is lost too; the plain correction ` + shuts,
		star + "Disalloe: /\n":                                                                shuts,
		star + "Disallow:\u00A0/\n":                                                           shuts,
		star + "Disallow: /\nAllowAITraining: /\n":                                            shuts,
		"User-agent: * Disallow: /\n":                                                         shuts,
		"\u200B" + star + "Disallow: /\n":                                                     shuts,
		"Disallow: /\n":                                                                       shuts,
		"User-agent: Googelbot\nDisallow: /\n":                                                shuts,
		"User-agent: **\nDisallow: /\nUser-agent: Googlebot\nUser-agent: bingbot\nAllow: /\n": "keep unnamed crawlers from the home page",
		star + "Disallow: _next/\n":                                                           "keep Googlebot from scripts or styles",
		star + "Disallow: api/\nSitemap: https://example.com/api/s.xml\n":                     "keep Googlebot from a sitemap",
		star + "Disallow: /:locale/\n":                                                        "block every such page",
		star + "Disallow: /blog/[slug]\n":                                                     "block every such page",
		star + "Disallow: /a *\n":                                                             "is read as one path",
		star + "Disallow: / admin\n":                                                          "a space after",
		star + "Disallow: none\n":                                                             "nothing for no URL",
		string(utf16(star + "Disalow: /a\n")):                                                 "UTF-16",
	} {
		var messages string
		for _, f := range robots.Lint([]byte(text)) {
			if messages += f.Message; len(f.Edits) > 0 || strings.Contains(f.Message, `write "/"`) {
				t.Errorf("%q: got %v with %v", text, f, f.Edits)
			}
		}
		if !strings.Contains(messages, want) {
			t.Errorf("%q: got %q; want %q", text, messages, want)
		}
	}
}

var (
	editsPerFile = flag.Int("edits", 12, "how many findings' edits to try in each file")
	givesAdvice  = regexp.MustCompile(`; (write|remove|delete|leave out|put|give each|use plain|repeat that in) `)
	numbers      = regexp.MustCompile(`[0-9]+`)
)

// checkEdits holds the findings of a file to what [robots.Finding] promises of Edits. It returns how many it tried.
func checkEdits(t *testing.T, data []byte, findings []robots.Finding) (tried int) {
	t.Helper()
	var redundant []robots.Edit
	for _, f := range findings {
		if len(f.Edits) == 0 {
			if givesAdvice.MatchString(f.Message) && utf8.Valid(data) && !bytes.Contains(data, []byte("; ")) {
				t.Errorf("%v has no edits in\n%.2000q", f, data)
			}
			continue
		}
		if f.Check == robots.DeadRule {
			redundant = append(redundant, f.Edits...)
		}
		if tried < *editsPerFile {
			tried++
			checkEdit(t, data, findings, f)
		}
	}
	if len(redundant) > 0 {
		for _, p := range dialects {
			if changes, _ := robots.Diff(p.Parse(data), p.Parse(apply(data, redundant))); len(changes) > 0 {
				t.Errorf("%v: without all its redundant rules, %+v in\n%.2000q", p.Dialect, changes[0], data)
			}
		}
	}
	return tried
}

func checkEdit(t *testing.T, data []byte, findings []robots.Finding, f robots.Finding) {
	t.Helper()
	end := 0
	for _, e := range f.Edits {
		if e.Start < end || e.End < e.Start || e.End > len(data) {
			t.Fatalf("%v has the edits %v in\n%.2000q", f, f.Edits, data)
		}
		end = e.End
	}
	edited := apply(data, f.Edits)
	alike := func(all []robots.Finding) int {
		return len(slices.DeleteFunc(only(all, f.Check), func(g robots.Finding) bool {
			return numbers.ReplaceAllString(g.Message, "") != numbers.ReplaceAllString(f.Message, "")
		}))
	}
	if after := robots.Lint(edited); alike(after) >= alike(findings) && len(only(after, f.Check)) >= len(only(findings, f.Check)) {
		t.Errorf("%v is still there when\n%.2000q\nbecomes\n%.2000q", f, data, edited)
	}
	for _, p := range dialects {
		was, now := p.Parse(data), p.Parse(edited)
		for _, name := range []string{"Googlebot", "*"} {
			if was.Crawler(name).Allowed("/") && !now.Crawler(name).Allowed("/") {
				t.Errorf("%v: %v closes the home page to %s in\n%.2000q", p.Dialect, f, name, data)
			}
		}
		changes, _ := robots.Diff(was, now)
		for _, c := range changes {
			if !isAnnounced(f, c, p, data, edited) {
				t.Errorf("%v: %v also brings %+v when\n%.2000q\nbecomes\n%.2000q", p.Dialect, f, c, data, edited)
			}
		}
	}
}

// isAnnounced reports whether a finding's message accounts for a change that its edits make.
func isAnnounced(f robots.Finding, c robots.Change, p robots.Parser, data, edited []byte) bool {
	before := lineEnd.Split(string(data), -1)
	added := len(lineEnd.Split(string(edited), -1)) - len(before)
	byItsRule := c.Before.Rule.Line == f.Line || f.Line <= c.After.Rule.Line && c.After.Rule.Line <= f.Line+added
	named := strings.ToLower(f.Message + before[f.Line-1] + strings.Join(f.Agents, " "))
	forItsAgents := !slices.ContainsFunc(c.Agents, func(a string) bool { return !strings.Contains(named, strings.ToLower(a)) })
	switch f.Check {
	case robots.InvalidPattern:
		return byItsRule
	case robots.InvalidAgent, robots.RetiredAgent, robots.RuleOutsideGroup, robots.FusedGroups:
		return forItsAgents || p == google // which may cut a name short, or group the lines otherwise
	case robots.GoogleDiffers:
		return p == google || strings.Contains(f.Message, "in its place")
	case robots.Syntax, robots.Encoding:
		// A line that crawlers skipped now counts, and may start or end a group.
		return p == google || !strings.Contains(f.Message, "some crawlers")
	}
	return false
}

// messyLine returns a line with one of the mistakes that have edits.
func (w world) messyLine() string {
	path := "/" + w.pick(w.letters...)
	return w.pick(
		"Disallow: "+w.pick(w.letters...), "Disallow: "+path+", /z", "Disalow: "+w.pick("/", path), "Disalloe: "+w.pick("/", path),
		"Disallow:\u00A0"+w.pick("/", path), "\u200B"+strings.TrimSpace(w.rule()), "DisallowAITraining: "+w.pick("/", path), "AllowAITraining: /",
		"Disallow: /#/z", "Disallow: /", "Allow: /", "Disallow:", "Crawl-delay: 1", "Content-Signal: ai-train=no", "# robots:ignore syntax", "",
		"User-agent: "+w.pick("*", "**", "Googlebot", "Googelbot", "foo, bar", "anthropic-ai", "foo*", "* Disallow: "+w.pick("/", path)),
		"User-agnet: "+w.pick("*", "foo"), "User-agent: foo", "User-agent: *",
	) + w.pick("\n", "\n", "\n", "\r\n")
}

// messyFile returns a file with some such lines.
func (w world) messyFile() []byte {
	lines := strings.SplitAfter(string(w.file()), "\n")
	for range 1 + w.IntN(5) {
		i := w.IntN(len(lines))
		lines[i] = w.pick(w.messyLine(), w.messyLine()+lines[i], lines[i]+lines[i])
	}
	return []byte(strings.Join(lines, ""))
}

func TestEditsAgainstBruteForce(t *testing.T) {
	inWorlds(t, func(t *testing.T, w world) {
		data := w.messyFile()
		checkEdits(t, data, lintInFull(t, data))
		checkFix(t, data, nil)
		checkAlso(t, data)
	})
}
