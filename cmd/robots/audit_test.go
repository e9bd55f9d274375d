package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

const (
	sampleLogs = "../../testdata/logs/"
	shopLog    = sampleLogs + "shop.log"
)

func accessLine(day int, target, userAgent string) string {
	when := time.Date(2026, 3, day, 10, 0, 0, 0, time.UTC).Format("02/Jan/2006:15:04:05 -0700")
	return fmt.Sprintf(`192.0.2.1 - - [%s] "GET %s HTTP/1.1" 200 1 "-" "%s"`+"\n", when, target, userAgent)
}

func TestAuditDocs(t *testing.T) {
	t.Chdir("../..")
	page, err := os.ReadFile("docs/audit.md")
	if err != nil {
		t.Fatal(err)
	}
	_, block, _ := strings.Cut(string(page), "```text\n$ robots ")
	block, _, _ = strings.Cut(block, "```")
	command, want, _ := strings.Cut(block, "\n")
	equal(t, command, robotsWith("", strings.Fields(command)...), result{Status: 1, Stdout: want})
}

func TestAuditJSON(t *testing.T) {
	type counts struct{ Fetches, Disallowed, Leaked, Forged int }
	type crawler struct {
		Agent, Purpose                      string
		Fetches, Disallowed, Leaked, Forged int
		Days                                []counts
	}
	type output struct {
		Lines, Unreadable, Skipped int
		Crawlers                   []crawler
	}
	r := robotsWith("junk\n"+accessLine(5, "/go/", "Scrapy/2.11"), "audit", "-format", "json", "-since", "2026-03-03",
		"-ranges", "Googlebot="+sampleLogs+"ranges.json", shop, shopLog, writeTemp(t, "just-rotated.log", ""), "-")
	r.expect(t, 1, `"rules":[{"kind":"leaked","rule":{"allow":false,"pattern":"/go/","line":2},"group":"Googlebot","fetches":4,"first":"2026-03-03"`)
	equal(t, "output", decode[output](t, r), output{30, 1, 15, []crawler{
		{"Googlebot", "search", 7, 0, 4, 1, []counts{{5, 0, 4, 0}, {1, 0, 0, 1}, {1, 0, 0, 0}}},
		{"Scrapy", "", 2, 2, 0, 0, []counts{{2, 2, 0, 0}}},
		{"GPTBot", "ai-training", 1, 0, 0, 0, []counts{{1, 0, 0, 0}}},
	}})
}

func TestAuditText(t *testing.T) {
	audit := func(log string, flags ...string) result {
		return robotsWith(log, append([]string{"audit", shop}, flags...)...)
	}
	audit(accessLine(1, "/", "FooBot")).expect(t, 0, "No crawler broke a rule")
	audit(accessLine(1, "/go/", "-")).expect(t, 0, "No request came from a crawler")
	audit(accessLine(1, "/go/", "Applebot")).expect(t, 1, "once on 2026-03-01, because it obeys the Googlebot group, which lacks line 2")
	audit(accessLine(1, "/go/", "Perplexity-User")).expect(t, 0, "Exempt", "because it is documented to ignore line 2")
	audit(accessLine(1, "/", "FooBot")+"x\n").expect(t, 0, "1 line was unreadable. The first is <stdin>, line 2: it is neither")
	audit(accessLine(1, "/go/", "FooBot"), "-ranges", "FooBot="+writeTemp(t, "r", "10.0.0.0/8")).expect(t, 0, "not a proxy's")
	audit("", sampleLogs+"caddy.jsonl").expect(t, 1, "choose one with -host: example.com, other.example.")

	var long, crowd string
	for day := 1; day <= 90; day++ {
		long += accessLine(day, "/", "FooBot")
		crowd += accessLine(1, "/", fmt.Sprintf("Foo%dBot", day))
	}
	audit(long+strings.Repeat(accessLine(1, "/go/", "FooBot"), 1000)+accessLine(3, "/go/", "FooBot")).expect(t, 1,
		"2026-03-01 to 2026-05-29, 2 days a bar", "  █▁"+strings.Repeat("·", 43)+"\n", "1,001 times in 3 days")
	audit(crowd).expect(t, 0, "and 80 more that kept to the rules")
}

func TestAuditDoesNotAdviseClosingAGapThatIsMeant(t *testing.T) {
	file := writeTemp(t, "robots.txt", "User-agent: *\nDisallow: /images/\nDisallow: /_next/\n\nUser-agent: Twitterbot\nDisallow:\n\n"+
		"User-agent: FooBot # robots:ignore missing-disallow\nAllow: /\n\nUser-agent: Googlebot\nAllow: /\n")
	for _, c := range []struct {
		agent, url string
		meant      bool
	}{{"Twitterbot", "/images/a", true}, {"FooBot", "/images/a", true}, {"Googlebot", "/_next/a.js", true}, {"Googlebot", "/images/a", false}} {
		r := robotsWith(accessLine(1, c.url, c.agent), "audit", file)
		if c.meant {
			r.expect(t, 0, "That gap may be meant")
		} else {
			r.expect(t, 1, "because its group lacks")
		}
		if strings.Contains(r.Stdout, "robots fix") == c.meant {
			t.Errorf("%s on %s: wrong advice in\n%s", c.agent, c.url, r.Stdout)
		}
	}
}

func TestAuditCannotPassByAccident(t *testing.T) {
	log := accessLine(1, "/", "Googlebot")
	robotsWith(log, "audit", writeTemp(t, "robots.txt", "<html><body>hi</body></html>")).expect(t, 2, "not-robots", "no fetch could break")
	robotsWith(log, "audit", shop, "-ranges", "Google="+writeTemp(t, "r", "10.0.0.0/8")).expect(t, 2, "such as Googlebot")
}

func TestAuditKeepsTextAsText(t *testing.T) {
	log := "a\x1b[2J\u202e " + accessLine(1, `/go/\x1b[2J`+"\u202e\x9b", "FooBot\x1b[2J") + "b " + accessLine(1, "/", "BarBot") + "{\x1b\n"
	for _, format := range []string{"text", "json"} {
		r := robotsWith(log, "audit", "-format", format, shop)
		if r.expect(t, 1, "/go/%1B[2J%E2%80%AE"); strings.ContainsAny(r.Stdout, "\x1b\u202e\ufffd") {
			t.Errorf("raw text in %q", r.Stdout)
		}
	}
}

func TestAuditTrouble(t *testing.T) {
	paths := strings.NewReplacer("SHOP", shop, "LOG", shopLog, "VHOSTS", sampleLogs+"apache-vhost.log")
	for args, cause := range map[string]string{
		"": "needs a robots.txt", "-": "needs a robots.txt", "SHOP": "the log is empty", "- -": "only once", "SHOP LOG none.log": "none.log",
		"SHOP LOG SHOP": "shop.txt has no readable line: line 1: it is neither", "SHOP .": "read .",
		"-since 03/01/2026 SHOP LOG": "such as 2026-03-01", "-since 2030-01-01 SHOP LOG": "older than -since",
		"-host a.example SHOP LOG": "does not record hosts", "-host a.example SHOP VHOSTS": "the log has example.com, other.example",
		"-host a -host b SHOP LOG": "one host", "-ranges LOG SHOP LOG": "name and a file", "-ranges @search=LOG SHOP LOG": "name and a file",
		"-ranges Googelbot=LOG SHOP LOG": "misspelling of Googlebot", "-ranges Googlebot=SHOP SHOP LOG": "not an IP address",
		"-ranges Googlebot=https://example.com/a.json SHOP LOG": "no look-ups",
	} {
		words := strings.Fields(args)
		for i := range words {
			words[i] = paths.Replace(words[i])
		}
		r := robotsWith("", append([]string{"audit"}, words...)...)
		if r.expect(t, 2, cause); r.Stdout != "" || strings.Count(r.Stderr, "\n") != 1 {
			t.Errorf("%s: got %+v; want one line of error", args, r)
		}
	}
}
