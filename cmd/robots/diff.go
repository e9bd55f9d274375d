package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"slices"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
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
		var (
			sources [2]source
			files   [2]*robots.Robots
		)
		for i, arg := range args {
			if sources[i], err = a.read(arg); err != nil {
				return false, err
			}
			a.noteFaults(sources[i])
			files[i] = parser.Parse(sources[i].data)
		}
		changes, err := robots.Diff(files[0], files[1])
		report.Changes(a.out, *format, changes)
		if errors.Is(err, robots.ErrAnalysisLimit) {
			err = errors.New("the files are too complex or too different to compare in full, so there may be more changes")
		}
		sameText := len(sources[0].data) <= robots.DefaultMaxBytes && bytes.Equal(sources[0].data, sources[1].data)
		if i := slices.IndexFunc(files[:], (*robots.Robots).Truncated); i >= 0 && !sameText && err == nil {
			err = fmt.Errorf("%s is over the limit of %d KiB, and the rest was not compared",
				sources[i].name, lines.Limit(dialect.Dialect(parser.Dialect), 0)>>10)
			if len(changes) > 0 { // they differ, whatever the rest holds
				a.notef("%v", err)
				return true, nil
			}
		}
		return len(changes) > 0, err
	}
}
