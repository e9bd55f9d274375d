package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/printable"
)

func setupDiff(a *app, flags *flag.FlagSet) func([]string) (bool, error) {
	dialect := dialectFlag(flags)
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
			if files[i], err = a.parse(arg, dialect()); err != nil {
				return false, err
			}
		}
		changes, err := robots.Diff(files[0], files[1])
		if *format == "json" {
			array := jsonArray[robots.Change]{app: a}
			for _, c := range changes {
				array.add(c)
			}
			array.end()
		} else {
			a.showChanges(changes)
		}
		if errors.Is(err, robots.ErrAnalysisLimit) {
			err = errors.New("the files are too complex or too different to compare in full, so there may be more changes")
		}
		return len(changes) > 0, err
	}
}

func (a *app) showChanges(changes []robots.Change) {
	var agents []string
	for _, c := range changes {
		if !slices.Equal(agents, c.Agents) {
			agents = c.Agents
			fmt.Fprintf(a.out, "For %s:\n", agentList(agents))
		}
		verb := a.paint(red, "loses")
		if c.After.Allowed {
			verb = a.paint(green, "gains")
		}
		fmt.Fprintf(a.out, "  %s %s\n      was %v\n      now %v\n", verb, printable.String(c.URL), c.Before, c.After)
	}
}
