package main

import (
	"errors"
	"flag"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/report"
)

func setupCheck(a *app, flags *flag.FlagSet) func([]string) (bool, error) {
	agents := agentsFlag(flags, "ask about the crawler with this `name`, User-Agent header or @purpose; may be repeated (default every named agent, and * for an unnamed one)")
	want := choice(flags, "want", "", "exit 1 unless every `verdict` is this one", "allow", "disallow")
	parser := dialectFlag(flags)
	format := choice(flags, "format", "text", "output `format`", "text", "json")

	return func(args []string) (unwanted bool, err error) {
		if len(args) == 0 {
			return false, errors.New("check needs a robots.txt and URLs; see robots check -h")
		}
		urls, err := a.urls(args[0], args[1:])
		if err != nil {
			return false, err
		}
		file, err := a.parse(args[0], *parser)
		if err != nil {
			return false, err
		}
		chosen := *agents
		if len(chosen) == 0 {
			chosen = agent.Everyone(file.Agents())
		}
		names, groups, excused := make([]string, len(chosen)), make([]*robots.Group, len(chosen)), make([]bool, len(chosen))
		for i, c := range chosen {
			names[i], groups[i], excused[i] = c.Name, file.Crawler(c.Name), *want == "disallow" && c.Excused()
			if doubt := c.Doubt(file.Agents); doubt != "" {
				a.notef("%s, so it is checked as an unnamed agent", doubt)
			} else if c.IgnoresFile() {
				a.notef("%s is documented to ignore robots.txt, so no rule keeps it out", robots.Token(c.Name))
			}
		}
		show, end := report.Verdicts(a.out, *format, names)
		defer end()
		for url, err := range urls {
			if err != nil {
				return false, err
			}
			for i, g := range groups {
				d := g.Decide(url)
				show(url, i, d)
				unwanted = unwanted || *want != "" && d.Allowed != (*want == "allow") && !excused[i]
			}
		}
		return unwanted, nil
	}
}

func dialectFlag(flags *flag.FlagSet) *robots.Parser {
	p := new(robots.Parser)
	flags.TextVar(&p.Dialect, "dialect", robots.RFC9309, "the `dialect` to read in: rfc9309, google")
	return p
}
