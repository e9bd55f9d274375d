package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/report"
)

func setupLint(a *app, flags *flag.FlagSet) func([]string) (bool, error) {
	format := choice(flags, "format", "text", "output `format`", report.Formats...)
	var failOn robots.Severity
	flags.TextVar(&failOn, "fail-on", robots.Warning, "exit 1 for a finding of this `severity` or worse: info, warning, error")
	withInfos := flags.Bool("info", false, "show infos as text too, and do not just count them")
	disabled := checksFlag(flags, "disable", "leave out the findings of this `check`")
	raised := checksFlag(flags, "error", "make every finding of this `check` an error")
	sites := listsFlag(flags, "sites", "lint the robots.txt of each host or address in this `list`: lines or CSV")
	sites.Sites = true
	fetches := flags.Int("jobs", 16, "fetch at most this `number` of sites at once")

	return func(args []string) (found bool, err error) {
		const mostFetches = 256
		listed := len(sites.names) > 0
		switch {
		case len(args) == 0 && !listed:
			return false, errors.New("lint needs a robots.txt; see robots lint -h")
		case *fetches < 1 || *fetches > mostFetches:
			return false, fmt.Errorf("-jobs must be from 1 to %d", mostFetches)
		}
		if err := checkStdinOnce(slices.Concat(args, sites.names)...); err != nil {
			return false, err
		}
		workers := runtime.GOMAXPROCS(0)
		if listed || slices.ContainsFunc(args, isAddress) {
			workers = *fetches
		}
		out := report.NewFindings(a.out, *format, *withInfos || failOn == robots.Info)
		var tally report.SourceTally
		for j := range a.lintAll(a.lintJobs(args, sites), workers, a.progressBeside(*format)) {
			if err := a.out.Err(); err != nil {
				return false, err
			}
			if j.err != nil {
				a.notef("%v", j.err)
				out.Fail(cmp.Or(j.name, j.arg), j.err)
				tally.Unread++
				continue
			}
			if j.note != "" {
				a.notef("%s", j.note)
			}
			findings, failed := slices.DeleteFunc(j.findings, func(f robots.Finding) bool { return slices.Contains(*disabled, f.Check) }), false
			for i, f := range findings {
				if slices.Contains(*raised, f.Check) {
					findings[i].Severity = robots.Error
				}
				failed = failed || findings[i].Severity >= failOn
			}
			switch {
			case j.absent():
				tally.Absent++
			case failed:
				tally.Failed++
			default:
				tally.Passed++
			}
			out.Add(report.Input{Name: j.name, Data: j.data, Findings: findings, HTTPStatus: j.status, Listed: listed})
		}
		if out.End(); listed {
			a.notef("%v", tally)
		}
		if tally.Unread > 0 {
			return false, errReported
		}
		return tally.Failed > 0 || tally.Absent > 0 && failOn == robots.Info, nil
	}
}

// listChecks ends the help of the commands that take checks by name.
func listChecks(w io.Writer) {
	fmt.Fprint(w, "\nChecks:\n")
	for _, c := range robots.Checks() {
		fmt.Fprintf(w, "  %-20s%s\n", c.ID, c.Summary)
	}
}
