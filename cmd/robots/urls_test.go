package main

import (
	"encoding/csv"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/robots/robots/internal/report"
)

const (
	noPDFs  = "User-agent: *\nDisallow: /*.pdf$\n"
	sitemap = "<urlset><url><loc>https://example.com/</loc></url><url><loc>https://example.com/a.pdf</loc></url></urlset>"
)

func TestListsGiveTheSameVerdicts(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, sitemap) }))
	defer server.Close()
	for _, list := range []string{
		writeTemp(t, "urls.txt", "https://example.com/\nhttps://example.com/a.pdf\n"),
		writeTemp(t, "crawl.csv", "https://example.com/,2026-01-01\nhttps://example.com/a.pdf,2026-01-01\n"),
		writeTemp(t, "sitemap.xml", sitemap),
		server.URL + "/sitemap.xml",
	} {
		equal(t, list, robotsWith(noPDFs, "check", "-", "-want", "allow", "-unwanted", "-urls", list), result{1,
			"disallowed  * (unnamed)  https://example.com/a.pdf  by line 2 (Disallow: /*.pdf$) in the * group\n",
			"robots: 2 URLs: 1 allowed, 1 disallowed; 1 failed -want allow\n"})
	}
	list := writeTemp(t, "sitemap.xml", sitemap)
	robotsWith("/b\n", "check", shop, "/a", "-urls", list, "-urls", "-").expect(t, 0, "4 URLs: 4 allowed")
	equal(t, "nothing unwanted", robotsWith("/a", "check", shop, "-want", "allow", "-unwanted", "-format", "json").Stdout, "[]\n")
}

func TestNoFalsePass(t *testing.T) {
	const row = "https://example.com/a.pdf,2026-01-01\n"
	check := []string{"check", "-want", "allow", writeTemp(t, "robots.txt", noPDFs)}
	robotsWith(row, check...).expect(t, 2, "line 1", `or a row with the cell "https://example.com/a.pdf"`, "-column 1")
	robotsWith(row, append(check, "-column", "1")...).expect(t, 1, "a.pdf  by line 2")
	robotsWith(row, append(check, "-column", "0")...).expect(t, 0, "a.pdf,2026-01-01  no rule")
	robotsWith("URL,Date\n"+row, check...).expect(t, 1, "a.pdf  by line 2")
	robotsWith(sitemap, check...).expect(t, 1, "a.pdf  by line 2")
	robotsWith("", append(check, writeTemp(t, "sitemap.xml", sitemap))...).expect(t, 2, "sitemap.xml is a file; put -urls")
}

func TestVerdictFormats(t *testing.T) {
	const file = "User-agent: *\nDisallow: /a,\"b\";=1+1\n"
	urls := []string{`/a,"b";=1+1`, "-x.example/", `/\é` + "\x1b", "/plain"}
	args := append([]string{"-agent", "=cmd/1 (compatible; Bot/1)", "--", "-"}, urls...)

	rows, err := csv.NewReader(strings.NewReader(robotsWith(file, append([]string{"check", "-format", "csv"}, args...)...).Stdout)).ReadAll()
	const agent, noRule = "'=cmd/1 (compatible; Bot/1)", "allowed: no rule in the * group matches"
	equal(t, "error", err, nil)
	equal(t, "CSV", rows, [][]string{
		{"url", "agent", "verdict", "line", "rule", "group", "explanation"},
		{`/a,"b";'=1+1`, agent, "disallowed", "2", `Disallow: /a,"b";'=1+1`, "*", `disallowed by line 2 (Disallow: /a,"b";'=1+1) in the * group`},
		{"'-x.example/", agent, "allowed", "", "", "*", noRule},
		{`/\é\x1b`, agent, "allowed", "", "", "*", noRule},
		{"/plain", agent, "allowed", "", "", "*", noRule},
	})

	var got []string
	for _, v := range decode[[]report.Verdict](t, robotsWith(file, append([]string{"check", "-format", "json"}, args...)...)) {
		got = append(got, v.URL)
	}
	equal(t, "JSON", got, urls)
}

func TestStopsWhenOutputFails(t *testing.T) {
	_, closed := io.Pipe()
	closed.Close()
	for _, format := range report.VerdictFormats {
		list := strings.NewReader(strings.Repeat("/a\n", 1e6))
		var stderr strings.Builder
		status := run([]string{"check", "-format", format, shop}, list, closed, &stderr)
		result{status, "", stderr.String()}.expect(t, 2, "closed pipe")
		equal(t, format+": most of the list is unread", list.Len() > 2e6, true)
	}
}
