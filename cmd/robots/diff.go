package main

import (
	"errors"
	"flag"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/report"
)

func setupDiff(a *app, flags *flag.FlagSet) func([]string) (bool, error) {
	parser := dialectFlag(flags)
	format := choice(flags, "format", "text", "output `format`", "text", "json")

	return func(args []string) (differs bool, err error) {
		if len(args) != 2 {
			return false, errors.New("diff needs two files, the old and the new; see robots diff -h")
		}
		if err := checkStdinOnce(args...); err != nil {
			return false, err
		}
		var files [2]*robots.Robots
		for i, arg := range args {
			if files[i], err = a.parse(arg, *parser); err != nil {
				return false, err
			}
		}
		changes, err := robots.Diff(files[0], files[1])
		report.Changes(a.out, *format, changes)
		if errors.Is(err, robots.ErrAnalysisLimit) {
			err = errors.New("the files are too complex or too different to compare in full, so there may be more changes")
		}
		return len(changes) > 0, err
	}
}
