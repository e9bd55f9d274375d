package robots_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
)

func violations(t *testing.T, policy string, file *robots.Robots) []robots.Violation {
	t.Helper()
	p, err := robots.ParsePolicy([]byte(policy))
	if err != nil {
		t.Fatalf("%v in\n%s", err, policy)
	}
	found, err := p.Check(file)
	if err != nil {
		t.Fatalf("%v for\n%s", err, policy)
	}
	return found
}

func TestPolicy(t *testing.T) {
	const star = "User-agent: *\nDisallow: /go/\n"
	const oneURL = `; the "$" means this one URL only, so leave it off if you mean all that start so`
	for _, c := range []struct {
		file, policy string
		want         []string // line, agents, URL and remedy
	}{
		{star, "disallow * /go/*\nallow * / /blog/* /go", nil},
		{star, "allow * /*\ndisallow * /go/*", nil},
		{star, "disallow * /go*", []string{`1 [*] /go add "Disallow: /go" to the group at line 1`}},
		{star, "allow * /*.pdf", []string{`1 [*] /go/x.pdf add "Allow: /*.pdf$" to the group at line 1`}},
		{star, "disallow * /", []string{`1 [*] / add "Disallow: /$" to the group at line 1` + oneURL}},
		{shop, "disallow * /go/a/*", []string{`1 [Googlebot] /go/a/ add "Disallow: /go/" to the group at line 4`}},
		{shop, "disallow Applebot,Googlebot /go/*", []string{`1 [Applebot Googlebot] /go/ add "Disallow: /go/" to the group at line 4`}},
		{shop, "disallow * /go/*\nallow Googlebot /go/*", nil},
		{shop, "disallow Googlebot /*", []string{`1 [Googlebot] / replace line 5 with "Disallow: /"`}},
		// No remedy may drop a rule that decides other URLs, or lose to it.
		{"User-agent: *\nDisallow: /checkout/\n", "allow * /*.css", []string{`1 [*] /checkout/x.css add "Allow: /checkout/*.css$" to the group at line 1`}},
		{"User-agent: *\nDisallow: /\nAllow: /products/\n", "disallow * /*?*", []string{`1 [*] /products/? add "Disallow: /products/*?" to the group at line 1`}},
		{"User-agent: *\nDisallow: /*.pdf$\n", "allow * /a/*", []string{`1 [*] /a/x.pdf add "Allow: /a/*.pdf$" to the group at line 1`}},
		{"User-agent: *\nDisallow: /*/print/\n", "allow * /*.js", []string{`1 [*] /x/print/x.js "Allow: /*.js$" would lose to line 2, which decides other URLs too; narrow that line, or write a longer rule`}},
		{"User-agent: *\nDisallow: /includes/\n", "allow Googlebot /*.css", []string{`1 [Googlebot] /includes/x.css add a group: "User-agent: Googlebot" and "Allow: /includes/*.css$", and copy in the rules of the group at line 1, which will no longer apply`}},
		{star, "allow Googlebot /g*", []string{`1 [Googlebot] /go/ add a group: "User-agent: Googlebot" and "Allow: /g", and copy in the rules of the group at line 1, which will no longer apply, except line 2`}},
		// No remedy may shut others out.
		{"User-agent: *\nCrawl-delay: 5\n", "disallow GPTBot /*", []string{`1 [GPTBot] / add a group: "User-agent: GPTBot" and "Disallow: /"; put it above line 1, since the group there has no rule to end it and would share the new ones`}},
		{star, "disallow GPTBot,CCBot /*", []string{`1 [GPTBot CCBot] / add a group that names these agents, with "Disallow: /"`}},
		{star, "disallow GPTBot /a", []string{`1 [GPTBot] /a add a group: "User-agent: GPTBot" and "Disallow: /a$", and copy in the rules of the group at line 1, which will no longer apply` + oneURL}},
		{"User-agent: a\nUser-agent: b\nDisallow:\n", "disallow b /*", []string{`1 [b] / take b out of the group at line 2, which others share, and into a copy that lets "Disallow: /" decide`}},
		// Crawlers that do not read all of the file.
		{star, "allow @search /\ndisallow * /go/*", nil},
		{star, "allow AdsBot-Google /\ndisallow * /go/*", []string{`2 [AdsBot-Google] /go/ add a group: "User-agent: AdsBot-Google" and "Disallow: /go/"`}},
		{"User-agent: Perplexity-User\n" + star, "disallow * /go/*", nil},
		{star, "disallow Perplexity-User /go/*", []string{`1 [Perplexity-User] /go/ this crawler obeys no group, so leave it out`}},
		{"User-agent: *\nDisallow: /\n", "disallow * /*", nil}, // but for /robots.txt
		{"User-agent: *\nDisallow: /*/admin\n", "disallow * /?to=/admin", nil},
	} {
		var got []string
		for _, v := range violations(t, c.policy, parse(c.file)) {
			got = append(got, fmt.Sprint(v.Line, " ", v.Agents, " ", v.URL, " ", v.Remedy))
		}
		equal(t, c.policy, got, c.want)
	}
}

func TestPolicyAsPeopleWriteIt(t *testing.T) {
	want := violations(t, "\ndisallow Googlebot,Applebot /go/* /a\n", parse(shop))
	for _, text := range []string{
		"\uFEFF# ours\r\nDisallow:\tGooglebot , Applebot\u00A0/go/*, /a$ # why\r\n",
		"\rdisallow Googlebot, Applebot https://example.com/go/* example.com/a#top",
		string(utf16("\ndisallow Googlebot,Applebot /go/* /a\n")),
	} {
		equal(t, text, violations(t, text, parse(shop)), want)
	}
	equal(t, "violations", len(want), 2)
}

func TestPolicyCannotPassByAccident(t *testing.T) {
	for text, want := range map[string]string{
		"": "empty", "# allow * /\n": "empty", "<html>": `line 1: "<html>" is neither`, "\nDisallow: /go/": "line 2: it needs agents",
		"disallow *": "needs agents and then paths", "allow /a /b": "needs agents", "block * /": "neither allow nor disallow",
		"disallow @ai /*": "not a purpose", "disallow ai-training /*": `write "@ai-training"`, "disallow GPTBott /*": "misspelling of GPTBot",
		"disallow a,,b /": "not a crawler's token", "disallow Google* /": "not a crawler's token", "disallow a b /": "commas between agents",
		"disallow * go/*": "neither a URL nor a path", "allow * /a,/b": "several paths", "allow * /robots.txt": "proves nothing",
		"allow * https://example.com*": "in the host", "allow * https://example.com*.pdf": "in the host",
		"disallow a /go/*\nallow * /*":                           "line 1: later lines override",
		"allow * /\ndisallow @search /a*\nallow @search /a /a*$": "line 2: later lines override",
		"allow a,b /x\ndisallow a /x\ndisallow b /*":             "line 1: later lines override",
		"allow * /" + strings.Repeat("a", 5000):                  "over 4 KiB",
		strings.Repeat("allow * /\n", 30000):                     "over 256 KiB",
	} {
		if _, err := robots.ParsePolicy([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v; want %q", text, err, want)
		}
	}
	p, _ := robots.ParsePolicy([]byte("allow ExampleBto /*"))
	for file, want := range map[string]string{
		"<!DOCTYPE html>\n<p>Hello": "a web page", "Not Found": "no line of this text", "User-agent: ExampleBot\nDisallow: /": `misspelling of "ExampleBot"`,
	} {
		if _, err := p.Check(parse(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v; want %q", file, err, want)
		}
	}
	for name, want := range map[string]string{"Google": "Googlebot", "bing": "bingbot", "OpenAI": "GPTBot", "AdsBot": "AdsBot-Google", "All": `"*"`} {
		p, _ := robots.ParsePolicy([]byte("allow " + name + " /"))
		if _, err := p.Check(parse(shop)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", name, err, want)
		}
	}
	for _, p := range []*robots.Policy{nil, {}} {
		if _, err := p.Check(nil); err == nil || p.Unbound(nil) != nil {
			t.Errorf("%#v passes", p)
		}
	}
	p, _ = robots.ParsePolicy([]byte(numbered("disallow * /*/%d/*\n", 200)))
	if _, err := p.Check(robots.Parse(corpus.WorstNamed(t, "shared_and_own"))); !errors.Is(err, robots.ErrAnalysisLimit) {
		t.Errorf("past the budget: got %v", err)
	}
}

func TestUnbound(t *testing.T) {
	p, _ := robots.ParsePolicy([]byte("allow @monitor /\ndisallow Google-CWS /b\ndisallow * /a"))
	equal(t, "unbound", p.Unbound(parse("User-agent: Perplexity-User\nDisallow: /\n")), []string{"Perplexity-User", "Google-CWS"})
}

func TestStoriesHavePolicies(t *testing.T) {
	sample := func(name string) []byte { return readFile(t, "testdata/samples/"+name) }
	equal(t, "before", len(violations(t, string(sample("affiliate.policy")), robots.Parse(sample("affiliate.txt")))), 13)
	equal(t, "after", violations(t, string(sample("affiliate.policy")), robots.Parse(sample("affiliate-mended.txt"))), nil)
	fixed, _ := robots.Fix(sample("news.txt"))
	equal(t, "before", violations(t, string(sample("news.policy")), robots.Parse(sample("news.txt")))[0].URL, "/carrots")
	equal(t, "after", violations(t, string(sample("news.policy")), robots.Parse(fixed)), nil)
}

// A slowClaim is a line of a policy with one path.
type slowClaim struct {
	allow        bool
	agents, path string
}

// covers reports whether c is about an agent and a path in the form that the RFC compares.
func (c slowClaim) covers(slow slowFile, agent, url string) bool {
	alone := slowFile{slow.google, map[string][]slowRule{"*": slow.rules(robots.Rule{Pattern: c.path + "$", Line: 1})}}
	return (c.agents == "*" || slices.Contains(strings.Split(c.agents, ","), agent)) && alone.decide("*", url).Line != 0
}

func TestPolicyAgainstBruteForce(t *testing.T) {
	inWorlds(t, func(t *testing.T, w world) {
		data, p := []byte(strings.ReplaceAll(string(w.file()), "AdsBot-Google", "baz")), dialects[w.IntN(2)]
		claims, text := make([]slowClaim, 1+w.IntN(3)), ""
		for i := range claims {
			_, path, _ := strings.Cut(strings.TrimRight(w.rule(), "$\n"), " ")
			if strings.Contains(path, "?") && !strings.Contains(path, "*") { // one URL, whose other spellings are not meant
				path += "*"
			}
			claims[i] = slowClaim{w.IntN(2) == 0, w.pick("*", "*", "foo", "bar,other"), path}
			text += fmt.Sprintln(map[bool]string{true: "allow", false: "disallow"}[claims[i].allow], claims[i].agents, path)
		}
		policy, err := robots.ParsePolicy([]byte(text))
		slow := slowParse(data, p == google)
		// holding returns the line that holds for an agent and a URL, or 0.
		holding := func(slow slowFile, agent, url string) int {
			for i, c := range slices.Backward(claims) {
				if c.covers(slow, agent, url) {
					return i + 1
				}
			}
			return 0
		}
		agents := append(p.Parse(data).Agents(), "*")
		for _, c := range claims {
			agents = append(agents, strings.Split(c.agents, ",")...)
		}
		agents = slices.Compact(slices.Sorted(slices.Values(agents)))
		paths := w.paths[:min(len(w.paths), 400)]
		if err != nil {
			for _, url := range paths {
				for _, agent := range agents {
					if strings.HasPrefix(err.Error(), fmt.Sprintf("line %d:", holding(slowFile{}, agent, url))) {
						t.Fatalf("%v, but it holds for %s and %s in\n%s", err, agent, url, text)
					}
				}
			}
			return
		}
		found, err := policy.Check(p.Parse(data))
		if err != nil {
			t.Fatal(err)
		}
		reported := map[string]bool{}
		for _, v := range found {
			for _, agent := range v.Agents {
				reported[fmt.Sprint(v.Line, agent)] = true
				if allowed := slow.decide(agent, v.URL).allows(); holding(slow, agent, v.URL) != v.Line || allowed == claims[v.Line-1].allow || allowed != v.Decision.Allowed {
					t.Fatalf("%v: %+v is not so for %s in\n%s\nand\n%s", p.Dialect, v, agent, text, data)
				}
			}
		}
		for _, url := range paths {
			for _, agent := range agents {
				if line := holding(slow, agent, url); line > 0 && slow.decide(agent, url).allows() != claims[line-1].allow && !reported[fmt.Sprint(line, agent)] {
					t.Fatalf("%v: missed that %s breaks line %d for %s in\n%s\nand\n%s", p.Dialect, url, line, agent, text, data)
				}
			}
		}
	})
}

// FuzzPolicy checks that an error has its line and is fit to print, and that every violation is real.
func FuzzPolicy(f *testing.F) {
	for _, name := range []string{"affiliate", "news"} {
		f.Add(readFile(f, "testdata/samples/"+name+".policy"), readFile(f, "testdata/samples/"+name+".txt"))
	}
	f.Add([]byte("allow @search,a https://example.com/*.pdf$ //a?b=%2F\ndisallow a /x*"), []byte(shop))
	errorForm := regexp.MustCompile(`^(line \d+:|the policy is) \PC*$`)
	f.Fuzz(func(t *testing.T, text, data []byte) {
		policy, err := robots.ParsePolicy(text)
		if err != nil {
			if !errorForm.MatchString(err.Error()) {
				t.Errorf("got the error %q", err)
			}
			return
		}
		for _, p := range dialects {
			file := p.Parse(data)
			found, _ := policy.Check(file)
			for _, v := range found {
				for _, agent := range v.Agents {
					if file.Crawler(agent).Allowed(v.URL) != v.Decision.Allowed {
						t.Errorf("%v: %+v is not so for %s", p.Dialect, v, agent)
					}
				}
			}
		}
	})
}
