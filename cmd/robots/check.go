package main

import (
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/printable"
)

func setupCheck(a *app, flags *flag.FlagSet) func([]string) (bool, error) {
	var agents []string
	flags.Func("agent", "ask about the crawler with this `name` or User-Agent header; may be repeated (default every named agent, and * for an unnamed one)",
		func(name string) error {
			agents = append(agents, name)
			_, err := agent.Expand(name)
			return err
		})
	want := choice(flags, "want", "", "exit 1 unless every `verdict` is this one", "allow", "disallow")
	dialect := dialectFlag(flags)
	format := choice(flags, "format", "text", "output `format`", "text", "json")

	return func(args []string) (unwanted bool, err error) {
		if len(args) == 0 {
			return false, errors.New("check needs a robots.txt and URLs; see robots check -h")
		}
		urls, err := a.urls(args[0], args[1:])
		if err != nil {
			return false, err
		}
		file, err := a.parse(args[0], dialect())
		if err != nil {
			return false, err
		}
		if len(agents) == 0 {
			agents = append(file.Agents(), agent.Any)
		}
		groups := make([]*robots.Group, len(agents))
		for i, name := range agents {
			token := robots.Token(name) // which Google's dialect would not look for in a header
			groups[i] = file.Crawler(token)
			if meant := agent.Meant(token); meant != "" && !agent.Same(groups[i].Decide("/").Group, token) {
				a.notef("%q looks like a misspelling of %s, and is checked as an unnamed agent", token, meant)
			}
		}
		show := a.verdictLines(agents)
		if *format == "json" {
			array := jsonArray[verdict]{app: a}
			defer array.end()
			show = func(url string, i int, d robots.Decision) { array.add(verdict{url, agents[i], d}) }
		}
		for url, err := range urls {
			if err != nil {
				return false, err
			}
			for i, g := range groups {
				d := g.Decide(url)
				show(url, i, d)
				unwanted = unwanted || *want != "" && d.Allowed != (*want == "allow")
			}
		}
		return unwanted, nil
	}
}

func dialectFlag(flags *flag.FlagSet) func() robots.Parser {
	name := choice(flags, "dialect", robots.RFC9309.String(), "the `dialect` to read in", robots.RFC9309.String(), robots.Google.String())
	return func() robots.Parser {
		if *name == robots.Google.String() {
			return robots.Parser{Dialect: robots.Google}
		}
		return robots.Parser{}
	}
}

// A verdict is a row of JSON output.
type verdict struct {
	URL   string `json:"url"`
	Agent string `json:"agent"`
	robots.Decision
}

// verdictLines returns a function that outputs the row for a URL and the ith agent.
func (a *app) verdictLines(agents []string) func(url string, i int, d robots.Decision) {
	names, width := make([]string, len(agents)), 0
	for i, name := range agents {
		names[i] = agentLabel(name)
		width = min(max(width, len(names[i])), 24)
	}
	// Long lists repeat a few decisions, and wording one costs more than reaching it.
	type key struct {
		agent, line, bypassed int
		reason                robots.Reason
	}
	type row struct{ before, after string }
	rows := map[key]row{}
	return func(url string, i int, d robots.Decision) {
		k := key{i, d.Rule.Line, d.Bypassed.Line, d.Reason}
		r, ok := rows[k]
		if !ok {
			if len(rows) > 10000 {
				clear(rows)
			}
			word := a.paint(red, "disallowed")
			if d.Allowed {
				word = a.paint(green, "allowed") + "   "
			}
			_, grounds, _ := strings.Cut(d.String(), " ")
			r = row{fmt.Sprintf("%s  %-*s  ", word, width, names[i]), "  " + grounds + "\n"}
			rows[k] = r
		}
		a.out.WriteString(r.before)
		a.out.WriteString(printable.String(url))
		a.out.WriteString(r.after)
	}
}

func agentLabel(name string) string {
	if name == agent.Any {
		return "* (unnamed)"
	}
	return printable.Short(name)
}
