package robots_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
)

func TestFix(t *testing.T) {
	const star = "User-agent: *\nDisallow: /go/\n"
	rules := func(n int) string { return numbered("Disallow: /%d/\n", n) }
	// Fix adds what is between « and ». Where it replaces text, that is between ‹ and ›.
	for name, c := range map[string]struct{ text, left string }{
		"above Allow: /":      {text: star + "User-agent: a\n«Disallow: /go/\n»# all\nAllow: / # yes\n"},
		"above Disallow:":     {text: star + "User-agent: a\n«Disallow: /go/\n»Disallow:\n"},
		"after the last rule": {text: "User-agent: a\nDisallow: /x\n«Disallow: /go/\n»\n# rest\n" + star},
		"after a delay":       {text: star + "User-agent: a\nCrawl-delay: 1\n«Disallow: /go/\n»\nSitemap: https://example.com/s\n"},
		"no last line end":    {text: star + "User-agent: a\nDisallow: /x«\nDisallow: /go/\n»"},
		"CRLF and a mark":     {text: "\uFEFFUser-agent: *\r\nDisallow: /go/\r\nUser-agent: a\r\n«Disallow: /go/\r\n»Allow: /\r\n"},
		"CR":                  {text: "User-agent: *\rDisallow: /go/\rUser-agent: a\r«Disallow: /go/\r»Allow: /\r"},
		"with its exception only": {text: star + "Allow: /go/ok\nAllow: /other\nDisallow: /x\nAllow: /x/ok\n" +
			"User-agent: a\nDisallow: /x\n«Disallow: /go/\nAllow: /go/ok\n»"},
		"an exception that is closed again": {text: star + "Allow: /go/a\nDisallow: /go/a/b\n" +
			"User-agent: a\nDisallow: /go/a/b$\n«Disallow: /go/\nAllow: /go/a\nDisallow: /go/a/b\n»"},
		"every spelling": {text: "User-agent: *\nDisallow: /*+\nDisallow: /*%2b\nDisallow: /*+\n" +
			"User-agent: a\n«Disallow: /*+\nDisallow: /*%2b\n»Allow: /\n"},
		"a shared group":       {text: star + "\n«User-agent: a\nDisallow: /go/\n\n»# ads\nUser-agent: AdsBot-Google\nUser-agent: a\nAllow: /\n"},
		"a shared first group": {text: "\uFEFF# title\r\n«User-agent: a\r\nDisallow: /go/\r\n\r\n»User-agent: *\r\nUser-agent: a\r\nAllow: /\r\n" + star},
		"a shared first line":  {text: "\uFEFF«User-agent: a\rDisallow: /go/\r\r»User-agent: *\rUser-agent: a\rAllow: /\r" + star},
		"silenced": {text: star + "Disallow: /a # robots:ignore missing-disallow\nDisalow: /go/b # robots:ignore syntax missing-disallow\n" +
			"User-agent: a # robots:ignore missing-disallow\nAllow: /\nUser-agent: b\n«Disallow: /go/\n»Allow: /\n"},
		"spelling": {text: "‹user agent :›«User-agent: »*\n  ‹Disalow: ›«Disallow: »/a  # x\n‹Disallow\t›«Disallow: »/b\ndisallow:‹\u00A0›« »/c\nDisalloe: /d\n",
			left: `write "Disallow:"`},
		"spaces that would open a URL for Google": {text: "User-agent: *\nDisallow: /a\nAllow:\u00A0/a/b\n", left: "no-break"},
		"an exception that would override": {text: star + "Allow: /go/a/b\nDisallow: /x\nUser-agent: a\nDisallow: /*c\n«Disallow: /x\n»",
			left: "would override one of this group's own"},
		"an exception that would open a URL for Google": {text: star + "Allow: /go/a\nUser-agent: a1\nAllow: /\nUser-agent: a2\nDisallow: /go\n",
			left: "for Google's parser"},
		"an Allow that a copy would cancel": {text: "User-agent: *\nDisallow: /a*\nUser-agent: a\nAllow: /a\n", left: "would cancel an Allow"},
		"a silenced line stays so": {text: "User-agent: *\n# robots:ignore invalid-pattern\nDisallow: /a$b\n" +
			"User-agent: a\n«Disallow: /a$b # robots:ignore invalid-pattern\n»Allow: /\n"},
		"two records on a line": {text: "Useragent: * Disallow: /a\n", left: "one record from a line"},
		"a long blanket":        {text: "User-agent: *\nDisallow: /a\nUser-agent: a\nAllow: /*\n", left: `write that as "Allow: /"`},
		"no room":               {text: star + "User-agent: a\nAllow: /\n#" + strings.Repeat("x", 500<<10-60), left: "over 500 KiB"},
		"scripts stay allowed":  {text: "User-agent: *\nDisallow: /wp-includes/\nUser-agent: Googlebot\nAllow: /*.js$\n«Disallow: /wp-includes/\nAllow: /wp-includes/*.js$\nAllow: /wp-includes/*.js?\nAllow: /wp-includes/*.css?\n»"},
		"wherever a wildcard Allow meets the rule": {text: "User-agent: *\nDisallow: /journal/\nUser-agent: a\nAllow: */amp/\n" +
			"«Disallow: /journal/\nAllow: /journal/amp/\nAllow: /journal/*/amp/\n»"},
		"a narrower Allow that would override": {text: "User-agent: *\nDisallow: /library/\nUser-agent: a\nAllow: /*.js$\nDisallow: /*secret\n", left: "wildcard Allows"},
		"one that nobody could read":           {text: "User-agent: *\nDisallow: /*?session=\nUser-agent: a\nAllow: /*.js\n", left: "wildcard Allows"},
		"a gap that a comment explains":        {text: star + "Disallow: /tickets\nUser-agent: a # Allow /tickets\nDisallow: /x\n«Disallow: /go/\n»"},
		"link previews stay":                   {text: "User-agent: *\nDisallow: /images/\nUser-agent: Twitterbot\nDisallow:\n"},
		"another record is not copied":         {text: "User-agent: *\nDisallowAITraining: /blog/\nUser-agent: Googlebot\nAllow: /\n", left: "is no rule"},
		"assets are not closed":                {text: star + "Disallow: /assets/\nUser-agent: Googlebot\n«Disallow: /go/\n»Allow: /\n"},
		"nor a theme":                          {text: star + "Disallow: /themes/\nDisallow: /typo3conf/\nUser-agent: Slurp\n«Disallow: /go/\n»Allow: /\n"},
		"nor a sitemap": {text: star + "Disallow: /api/\nUser-agent: Googlebot\n«Disallow: /go/\n»Allow: /\nSitemap: https://example.com/api/s.xml\n",
			left: "keep a search engine from a sitemap"},
		"nor the home page":     {text: "User-agent: *\nDisallow: /$\nUser-agent: Googlebot\nAllow: /\n", left: "keep a search engine from the home page"},
		"a fault is not copied": {text: star + "Disallow: /a/:id\nUser-agent: a\n«Disallow: /go/\n»Allow: /\n", left: "has a fault to correct first"},
		"nor a raw space":       {text: "User-agent: *\nDisallow: /a b\nUser-agent: a\n«Disallow: /a%20b\n»Allow: /\n", left: "raw space"},
		"a reason for each rule": {text: "User-agent: *\nDisallow: /a\nDisallow: /b\nDisallow: /c/:id\nUser-agent: a\nAllow: /*\n",
			left: `"Allow: /" (for line 2-3); and because the rule, or an Allow that belongs with it, has a fault to correct first (for line 4)`},
		"five lines are copied": {text: "User-agent: *\n" + rules(5) + "User-agent: a\n«" + rules(5) + "»Allow: /\n"},
		"six are not":           {text: "User-agent: *\n«User-agent: Sogou web spider\n»" + rules(6) + "User-agent: Sogou web spider\nAllow: /\n"},
		"in each block of * that matters": {text: "User-agent: *\nAllow: /\nUser-agent: a\nDisallow:\nUser-agent: *\n«User-agent: a\n»" + rules(6) +
			"User-agent: *\n«User-agent: a\n»Disallow: /go/\n"},
		"less the assets":           {text: "User-agent: *\n«User-agent: bingbot\n»Disallow: /css/\n" + rules(6) + "User-agent: bingbot\n«Allow: /css/\n»Allow: /\n"},
		"with its own delay":        {text: "User-agent: *\n«User-agent: a\n»" + rules(6) + "User-agent: a\nCrawl-delay: 1\n"},
		"but not with another":      {text: "User-agent: *\nCrawl-delay: 9\n" + rules(6) + "User-agent: a\n«" + rules(6) + "»Allow: /\n"},
		"nor with its own Disallow": {text: "User-agent: *\n" + rules(6) + "User-agent: a\nDisallow: /x\n«" + rules(6) + "»"},
		"nor if it reads one group": {text: "User-agent: *\n" + rules(6) + "User-agent: MojeekBot\n«" + rules(6) + "»Allow: /\n"},
		"one long copy serves many": {text: "User-agent: *\nCrawl-delay: 9\n" + rules(6) + "«User-agent: a\nUser-agent: b\n" + rules(6) + "\n»" +
			"User-agent: a\nAllow: /\nUser-agent: b\nAllow: /\n"},
		"a new group hides no Disallow": {text: star + "User-agent: AdsBot-Google\nUser-agent: a\nDisallow: /x\n«\nUser-agent: a\nDisallow: /go/\n»\n# end\n"},
		"half a repair hides no gap": {text: "User-agent: *\n" + numbered("Disallow: /a%d/:id\n", 3) + rules(4) + "User-agent: a\nDisallow: /x\n",
			left: "would seem left out on purpose"},
		"rules in a web page": {text: "<html>\n" + star + "User-agent: a\nAllow: /\n", left: "because the file is not a plain robots.txt"},
		"UTF-16":              {text: string(utf16(star + "User-agent: a\nAllow: /\n")), left: "because the file is UTF-16"},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := dropBetween(c.text, "«", "»", "‹", "›"), dropBetween(c.text, "‹", "›", "«", "»")
			fixed, left := robots.Fix([]byte(before))
			equal(t, "fixed", string(fixed), after)
			warnings := ""
			for _, f := range left {
				if f.Severity >= robots.Warning {
					warnings += f.Message
				}
			}
			if !strings.Contains(warnings, c.left) || c.left == "" && warnings != "" {
				t.Errorf("left %q; want %q", warnings, c.left)
			}
			checkFix(t, []byte(before), nil)
		})
	}
}

func TestFixer(t *testing.T) {
	const star, open = "User-agent: *\nDisallow: /go/\n", "Allow: /\n"
	for name, c := range map[string]struct {
		fixer      robots.Fixer
		text, left string
	}{
		"a name": {robots.Fixer{Agents: []string{"FOOBOT/1.0"}}, star + "User-agent: FooBot\n«Disallow: /go/\n»" + open + "User-agent: b\n" + open, "only other agents"},
		"a purpose": {robots.Fixer{Agents: []string{"@ai-training"}},
			star + "«User-agent: GPTBot\nDisallow: /go/\n\n»User-agent: Googlebot\nUser-agent: GPTBot\n" + open, "only other agents"},
		"no such purpose":  {robots.Fixer{Agents: []string{"@ai"}}, star + "User-agent: GPTBot\n" + open, "only other agents"},
		"not an exemption": {robots.Fixer{Agents: []string{"@preview"}}, star + "User-agent: Twitterbot\n" + open, "probably meant"},
		"a rule that starts to work is copied": {robots.Fixer{Also: []robots.Check{robots.InvalidPattern}},
			"User-agent: *\nDisallow: «/»go/\nUser-agent: a\n«Disallow: /go/\n»" + open, ""},
		"only the checks asked for": {robots.Fixer{Also: []robots.Check{robots.DeadRule}}, star + "‹Disallow: /go/\n›Disallow: a\n", "invalid-pattern"},
		"two edits that together would shut the site": {robots.Fixer{Also: []robots.Check{robots.Syntax}},
			"User-ag‹net›«ent»: *\nDisalloe: /\n", "would keep Googlebot from the home page"},
	} {
		before, after := dropBetween(c.text, "«", "»", "‹", "›"), dropBetween(c.text, "‹", "›", "«", "»")
		fixed, left := c.fixer.Fix([]byte(before))
		equal(t, name, string(fixed), after)
		if got := fmt.Sprint(left); !strings.Contains(got, c.left) || c.left == "" && left != nil {
			t.Errorf("%s: left %s; want %q", name, got, c.left)
		}
	}
}

// dropBetween removes what is between two marks, and the other marks alone.
func dropBetween(s, start, end string, others ...string) (out string) {
	for s != "" {
		var kept string
		kept, s, _ = strings.Cut(s, start)
		_, s, _ = strings.Cut(s, end)
		out += kept
	}
	return strings.NewReplacer(others[0], "", others[1], "").Replace(out)
}

func TestDiff(t *testing.T) {
	const star = "User-agent: *\n"
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"same meaning":     {star + "Disallow: /a\nDisallow: /a/b\n", star + "Disallow: /%61*\nUser-agent: x\nDisallow: /a\n", nil},
		"a group gained":   {star + "Disallow: /a\n", star + "Disallow: /a\nUser-agent: x\nUser-agent: y\nAllow: /\n", []string{"[x y] /a true"}},
		"a group lost":     {star + "Disallow: /a\nUser-agent: x\nDisallow: /b\n", star + "Disallow: /a\n", []string{"[x] /b true", "[x] /a false"}},
		"two exceptions":   {star + "Disallow: /\n", star + "Disallow: /\nAllow: /a\nAllow: /*.css$\n", []string{"[*] /a true", "[*] /x.css true"}},
		"only by rank":     {star + "Disallow: /a\nAllow: /*b\n", star + "Disallow: /a**\nAllow: /*b\n", []string{"[*] /ab false"}},
		"from no file yet": {"", star + "Disallow: /\n", []string{"[*] / false"}},
	} {
		changes, err := robots.Diff(parse(c.before), parse(c.after))
		var got []string
		for _, c := range changes {
			got = append(got, fmt.Sprint(c.Agents, " ", c.URL, " ", c.After.Allowed))
		}
		equal(t, name, got, c.want)
		equal(t, name, err, nil)
	}
}

func TestDiffErrors(t *testing.T) {
	data := []byte("User-agent: *\nDisallow: /\n")
	if _, err := robots.Diff(rfc.Parse(data), google.Parse(data)); err == nil {
		t.Error("no error for two dialects")
	}
	if changes, err := robots.Diff(nil, google.Parse(data)); len(changes) != 1 || err != nil {
		t.Errorf("from nil: got %v, %v; want one change", changes, err)
	}
	for _, name := range []string{"shared_and_own", "two_letters"} { // too much output; too much work
		if changes, err := robots.Diff(nil, robots.Parse(corpus.WorstNamed(t, name))); !errors.Is(err, robots.ErrAnalysisLimit) || len(changes) == 0 {
			t.Errorf("%s: got %d changes and %v; want some, and the limit", name, len(changes), err)
		}
	}
}

func TestFixKeepsWordPressAssetsOpen(t *testing.T) {
	assets := []string{"/wp-content/themes/a/b.css?ver=6", "/wp-content/themes/a/b.js?ver=6", "/wp-includes/js/a.js?ver=6", "/wp-includes/css/dist/a.css?ver=6"}
	for _, rule := range []string{"/*?", "/wp-", "/wp-includes/", "/wp-includes/css/", "/wp-content/themes/"} {
		for _, allow := range []string{"/", "/*.js$", "/*.css$", "/*.js"} {
			fixed, left := robots.Fix([]byte("User-agent: *\nDisallow: /wp-admin/\nDisallow: " + rule + "\nUser-agent: Googlebot\nAllow: " + allow + "\n"))
			g := robots.Parse(fixed).Group("Googlebot")
			if i := slices.IndexFunc(assets, func(url string) bool { return !g.Allowed(url) }); i >= 0 || g.Allowed("/wp-admin/") || warnedAgents(left) != nil {
				t.Errorf("got %q and %v", fixed, left)
			}
		}
	}
}

func TestFixLeavesABlockThatLacksItsRule(t *testing.T) {
	const text = "User-agent: *\nDisallow: /admin/\nUser-agent: GPTBot\n"
	fixed, left := robots.Fix([]byte(text))
	if string(fixed) != text || len(left) != 1 || !strings.Contains(left[0].Message, "would hide") {
		t.Errorf("got %q and %v", fixed, left)
	}
	for _, more := range []string{"User-agent: Googlebot\n", "Content-Signal: ai-train=yes\n"} {
		_, left := robots.Fix([]byte(text + more))
		equal(t, "left with "+more, left, nil)
	}
}
