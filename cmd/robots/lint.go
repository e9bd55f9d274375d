package main

import (
	"errors"
	"flag"
	"runtime"

	"github.com/robots/robots"
)

func setupLint(a *app, flags *flag.FlagSet) func([]string) (bool, error) {
	format := choice(flags, "format", "text", "output `format`", "text", "json", "sarif", "github")
	var failOn robots.Severity
	flags.TextVar(&failOn, "fail-on", robots.Warning, "exit 1 for a finding of this `severity` or worse: info, warning, error")

	return func(args []string) (found bool, err error) {
		if len(args) == 0 {
			return false, errors.New("lint needs a robots.txt; see robots lint -h")
		}
		if err := checkStdinOnce(args...); err != nil {
			return false, err
		}
		show, end := a.findingFormat(*format)
		defer end()
		for next := range a.lintAll(args) {
			r := <-next
			if r.err != nil {
				a.notef("%v", r.err)
				err = errReported
			} else if r.note != "" {
				a.notef("%s", r.note)
				found = found || r.absent && failOn == robots.Info
			}
			for _, f := range r.findings {
				show(r.name, f)
				found = found || f.Severity >= failOn
			}
		}
		return found, err
	}
}

type lintResult struct {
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
				j.result <- lintResult{s, robots.Lint(s.data), err}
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
