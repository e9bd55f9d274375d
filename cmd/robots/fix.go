package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/report"
)

func setupFix(a *app, flags *flag.FlagSet) func([]string) (bool, error) {
	write := flags.Bool("w", false, "replace the file, and print nothing")
	patch := flags.Bool("diff", false, `print a patch for "git apply"`)
	agents := agentsFlag(flags, "close only the leaks of the crawler with this `name` or @purpose; may be repeated")
	also := checksFlag(flags, "also", "follow the advice of this `check` too, though it changes verdicts")

	return func(args []string) (warningsLeft bool, err error) {
		switch {
		case len(args) != 1:
			return false, errors.New("fix needs one file; see robots fix -h")
		case *write && *patch:
			return false, errors.New("use -w or -diff, not both")
		case isAddress(args[0]), *write && args[0] == "-":
			return false, errors.New("fix needs a file on disk; save it first")
		}
		s, err := a.read(args[0])
		if err != nil {
			return false, err
		}
		if len(s.data) > robots.DefaultMaxBytes {
			return false, fmt.Errorf("%s is over 2 MiB, too large to fix", s.name)
		}
		fixer, file := robots.Fixer{Also: *also}, robots.Parse(s.data)
		for _, c := range *agents {
			fixer.Agents = append(fixer.Agents, c.Name)
			if doubt := c.Doubt(file.Agents); doubt != "" {
				return false, errors.New(doubt)
			}
		}
		fixed, left := fixer.Fix(s.data)
		switch {
		case *patch:
			name, folder := report.PatchName(args[0])
			a.out.Verbatim(report.Patch(name, s.data, fixed))
			if folder != "." && !bytes.Equal(s.data, fixed) {
				a.notef("%s is outside the current folder, so apply the patch in %s", s.name, folder)
			}
		case !*write:
			a.out.Verbatim(fixed)
		case !bytes.Equal(s.data, fixed):
			if err := replaceFile(s.name, fixed); err != nil {
				return false, fmt.Errorf("%s is unchanged: %w", s.name, err)
			}
		}
		for _, f := range left {
			if f.Severity >= robots.Warning {
				a.notef("%s", report.Line(s.name, f))
				warningsLeft = true
			}
		}
		return warningsLeft, nil
	}
}

// replaceFile gives a file, or the target of a link, new content. Readers see
// the old or the new in whole, and a failure leaves the old.
func replaceFile(name string, data []byte) error {
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	// Writing in place would reach every name, but a failure could leave half a file.
	if n := linkCount(name, info); n > 1 {
		return fmt.Errorf("it has %d hard links, and replacing it would leave the others with the old text; "+
			"run fix without -w, and copy the output over the file", n)
	}
	tmp, err := os.CreateTemp(filepath.Dir(name), ".robots-*")
	if err != nil {
		return err
	}
	defer os.Remove(tmp.Name())
	keepOwner(tmp, info)
	_, err = tmp.Write(data)
	if err := cmp.Or(err, tmp.Chmod(info.Mode()), tmp.Sync(), tmp.Close()); err != nil {
		return err
	}
	return os.Rename(tmp.Name(), name)
}
