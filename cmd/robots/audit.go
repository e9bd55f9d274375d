package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/audit"
	"github.com/robots/robots/internal/report"
)

func setupAudit(a *app, flags *flag.FlagSet) func([]string) (bool, error) {
	options := audit.Options{Ranges: audit.Ranges{}}
	flags.Func("host", "count only the requests to this `host`, in a log of several", options.Host.Set)
	flags.Func("since", "leave out the requests before this `time`, such as 2026-03-01 or 2026-03-01T14:30:00Z", options.Since.Set)
	flags.Func("ranges", "count a crawler's requests as forged unless they come from the addresses in its operator's file, given as `TOKEN=FILE`; may be repeated",
		func(arg string) error { return addRanges(options.Ranges, arg) })
	format := choice(flags, "format", "text", "output `format`", "text", "json")

	return func(args []string) (found bool, err error) {
		if f, _ := a.stdin.(*os.File); len(args) == 1 && args[0] != "-" && !isDevice(f) {
			args = append(args, "-")
		}
		if len(args) < 2 {
			return false, errors.New("audit needs a robots.txt and an access log; see robots audit -h")
		}
		if err := checkStdinOnce(args...); err != nil {
			return false, err
		}
		s, err := a.read(args[0])
		if err != nil {
			return false, err
		}
		linted := a.noteFaults(s)
		if linted.NotRobots {
			return false, fmt.Errorf("%s is no robots.txt, so no fetch could break its rules", s.name)
		}
		logs := audit.New(robots.Parse(s.data), linted.Findings, options)
		if err := a.readLogs(logs, args[1:]); err != nil {
			return false, err
		}
		result, err := logs.Result()
		if err != nil {
			return false, err
		}
		report.Audit(a.out, *format, result)
		return result.Found(), nil
	}
}

func addRanges(ranges audit.Ranges, arg string) error {
	token, name, ok := strings.Cut(arg, "=")
	switch meant := agent.Meant(token); {
	case !ok || token == "" || token == agent.Any || robots.Token(token) != token:
		return errors.New("give one crawler's name and a file, such as Googlebot=common-crawlers.json")
	case meant != "":
		return fmt.Errorf("%q looks like a misspelling of %s", token, meant)
	case isAddress(name):
		return errors.New("the audit makes no look-ups; download the file and give its path")
	}
	if err := agent.CheckVague(token); err != nil {
		return err
	}
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	return ranges.Add(token, f)
}

func (a *app) readLogs(logs *audit.Audit, names []string) error {
	meter := &logMeter{progress: a.newProgress()}
	defer meter.progress.Clear()
	for _, name := range names { // so that a wrong name stops the run before a long read
		if name == "-" {
			continue
		}
		info, err := os.Stat(name)
		if err != nil {
			return err
		}
		meter.total += info.Size()
	}
	read := func(name string) error {
		if name == "-" {
			meter.name, meter.log, meter.total = "<stdin>", a.stdin, 0
			return logs.Read(meter.name, meter)
		}
		f, err := os.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		meter.name, meter.log = filepath.Base(name), f
		return logs.Read(name, meter)
	}
	for _, name := range names {
		if err := read(name); err != nil {
			return err
		}
	}
	return nil
}

// A logMeter reads one log after another, and shows how far it has got in them all.
type logMeter struct {
	progress    *report.Progress
	name        string
	log         io.Reader
	done, total int64 // bytes; the total is zero if it is not known
}

func (m *logMeter) Read(p []byte) (int, error) {
	n, err := m.log.Read(p)
	if m.done += int64(n); m.progress != nil {
		text := fmt.Sprintf("Reading %s: %d MB", m.name, m.done/1e6)
		if m.total > 0 && m.done <= m.total {
			text += fmt.Sprintf(", %d%%", m.done*100/m.total)
		}
		m.progress.Set(text)
	}
	return n, err
}
