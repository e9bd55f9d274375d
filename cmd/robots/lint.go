package main

import (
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

	return func(args []string) (found bool, err error) {
		if len(args) == 0 {
			return false, errors.New("lint needs a robots.txt; see robots lint -h")
		}
		if err := checkStdinOnce(args...); err != nil {
			return false, err
		}
		out := report.NewFindings(a.out, *format, *withInfos || failOn == robots.Info)
		defer out.End()
		for next := range a.lintAll(args) {
			r := <-next
			if r.err != nil {
				a.notef("%v", r.err)
				out.Fail(r.arg, r.err)
				err = errReported
			} else if r.note != "" {
				a.notef("%s", r.note)
				found = found || r.absent && failOn == robots.Info
			}
			findings := slices.DeleteFunc(r.findings, func(f robots.Finding) bool { return slices.Contains(*disabled, f.Check) })
			for i, f := range findings {
				if slices.Contains(*raised, f.Check) {
					findings[i].Severity = robots.Error
				}
				found = found || findings[i].Severity >= failOn
			}
			out.Add(report.Input{Name: r.name, Data: r.data, Findings: findings})
		}
		return found, err
	}
}

// listChecks ends the help of the commands that take checks by name.
func listChecks(w io.Writer) {
	fmt.Fprint(w, "\nChecks:\n")
	for _, c := range robots.Checks() {
		fmt.Fprintf(w, "  %-20s%s\n", c.ID, c.Summary)
	}
}

type lintResult struct {
	arg string
	source
	findings []robots.Finding
	err      error
}

// lintAll lints sources on every core. The results come in order, and only a
// few are held at a time.
func (a *app) lintAll(args []string) <-chan chan lintResult {
	type job struct {
		arg    string
		result chan lintResult
	}
	workers := runtime.GOMAXPROCS(0)
	jobs, results := make(chan job, 16*workers), make(chan chan lintResult, 16*workers)
	for range workers {
		go func() {
			for j := range jobs {
				s, err := a.read(j.arg)
				j.result <- lintResult{j.arg, s, robots.Lint(s.data), err}
			}
		}()
	}
	go func() {
		defer close(jobs)
		defer close(results)
		for _, arg := range args {
			j := job{arg, make(chan lintResult, 1)}
			results <- j.result
			jobs <- j
		}
	}()
	return results
}
