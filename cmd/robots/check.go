package main

import (
	"errors"
	"flag"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/report"
	"github.com/robots/robots/internal/urllist"
)

func setupCheck(a *app, flags *flag.FlagSet) func([]string) (bool, error) {
	agents := agentsFlag(flags, "ask about the crawler with this `name`, User-Agent header or @purpose; may be repeated (default every named agent, and * for an unnamed one)")
	want := choice(flags, "want", "", "exit 1 unless every `verdict` is this one", "allow", "disallow")
	onlyUnwanted := flags.Bool("unwanted", false, "show only the verdicts that fail -want")
	lists := listsFlag(flags, "urls", "check the URLs in this `list`: lines, CSV or a sitemap, as a file, an address or -")
	parser := dialectFlag(flags)
	format := choice(flags, "format", "text", "output `format`", report.VerdictFormats...)

	return func(args []string) (unwanted bool, err error) {
		switch {
		case len(args) == 0:
			return false, errors.New("check needs a robots.txt and URLs; see robots check -h")
		case *onlyUnwanted && *want == "":
			return false, errors.New("-unwanted needs -want allow or -want disallow")
		}
		urls, err := a.urls(args[0], args[1:], lists)
		if err != nil {
			return false, err
		}
		file, err := a.parse(args[0], *parser)
		if err != nil {
			return false, err
		}
		c := checker{want: *want, onlyUnwanted: *onlyUnwanted, agents: *agents, w: a.out, progress: a.progressBeside(*format)}
		if len(c.agents) == 0 {
			c.agents = agent.Everyone(file.Agents())
		}
		var names []string
		for _, chosen := range c.agents {
			names, c.groups = append(names, chosen.Name), append(c.groups, file.Crawler(chosen.Name))
			c.excused = append(c.excused, *want == "disallow" && chosen.Excused())
			if doubt := chosen.Doubt(file.Agents); doubt != "" {
				a.notef("%s, so it is checked as an unnamed agent", doubt)
			} else if chosen.IgnoresFile() {
				a.notef("%s is documented to ignore robots.txt, so no rule keeps it out", robots.Token(chosen.Name))
			}
		}
		c.out = report.NewVerdicts(a.out, *format, names)
		err = c.checkAll(urls)
		if c.out.End(); err == nil && len(lists.names) > 0 {
			a.notef("%s", c.tally.Summary(*want)) // not on standard output, where programs expect only verdicts
		}
		return c.tally.Unwanted > 0, err
	}
}

// A checker asks some agents' groups about URLs.
type checker struct {
	want         string
	onlyUnwanted bool
	agents       []agent.Choice
	groups       []*robots.Group // for each agent
	excused      []bool          // for each agent: no verdict of its own is unwanted
	w            *report.Writer
	out          *report.Verdicts
	progress     *report.Progress
	tally        report.URLTally
}

func (c *checker) checkAll(urls urllist.Entries) error {
	const urlsPerUpdate = 1024
	defer c.progress.Clear()
	for url, err := range urls {
		if err == nil {
			err = c.check(url)
		}
		if err != nil {
			return err
		}
		if c.progress != nil && c.tally.Total%urlsPerUpdate == 0 {
			_ = c.w.Flush() // so that the line comes last; an error stays for the next write to find
			c.progress.Set(c.tally.Summary(c.want))
		}
	}
	return nil
}

func (c *checker) check(url urllist.Entry) error {
	allowedFor, failed := 0, false
	for i, g := range c.groups {
		d, err := url.Decide(g)
		if err != nil {
			return err
		}
		if d.Allowed {
			allowedFor++
		}
		unwanted := c.want != "" && d.Allowed != (c.want == "allow") && !c.excused[i]
		if failed = failed || unwanted; unwanted || !c.onlyUnwanted {
			if c.w.Terminal {
				c.progress.Clear()
			}
			if err := c.out.Add(url.Text, i, d); err != nil {
				return err
			}
		}
	}
	if c.tally.Add(allowedFor, len(c.groups)); failed {
		c.tally.Unwanted++
	}
	return nil
}

// progressBeside returns the Progress to show beside output in a format. On a
// terminal it would erase the last row of JSON, whose line is still open.
func (a *app) progressBeside(format string) *report.Progress {
	if a.out.Terminal && (format == "json" || format == "sarif") {
		return nil
	}
	return a.newProgress()
}

func dialectFlag(flags *flag.FlagSet) *robots.Parser {
	p := new(robots.Parser)
	flags.TextVar(&p.Dialect, "dialect", robots.RFC9309, "the `dialect` to read in: rfc9309, google")
	return p
}
