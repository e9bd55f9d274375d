// Command robots checks, lints, fixes, tests and compares robots.txt files, and
// audits access logs against them. Run "robots -h" for its usage.
package main

import (
	"bufio"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/report"
)

// Exit statuses.
const (
	exitFine    = 0
	exitFound   = 1 // a finding, a difference, or a verdict other than -want
	exitTrouble = 2
)

// A command is one of the subcommands. Its setup declares its flags and
// returns what runs it, which reports whether it found something.
type command struct {
	name, args, summary string
	setup               func(*app, *flag.FlagSet) func(args []string) (found bool, err error)
}

var commands = []command{
	{"check", "SOURCE [URL...]", "Say which agents may fetch each URL, and why. URLs may also come from -urls or standard input.", setupCheck},
	{"lint", "[SOURCE...]", "Find mistakes, such as a Disallow under * that named groups miss. -sites takes a list of sites.", setupLint},
	{"fix", "FILE", "Print the file with the missing rules copied in and its spelling repaired.", setupFix},
	{"test", "SOURCE POLICY", "Prove that a robots.txt does what a policy says, for every URL.", setupTest},
	{"diff", "OLD NEW", "Show which agents gain or lose which URLs.", setupDiff},
	{"audit", "SOURCE LOG...", "Show from access logs which crawlers broke the rules, and which got in by a missing one.", setupAudit},
}

// An app is one run of the program.
type app struct {
	stdin  io.Reader
	out    *report.Writer
	stderr io.Writer
}

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	outFile, _ := stdout.(*os.File)
	a := &app{stdin, &report.Writer{Writer: bufio.NewWriterSize(stdout, 64<<10), Terminal: isDevice(outFile)}, stderr}
	found, err := a.dispatch(args)
	if err = cmp.Or(err, a.out.Flush()); err != nil {
		if !errors.Is(err, errReported) {
			a.notef("%v", err)
		}
		return exitTrouble
	}
	if found {
		return exitFound
	}
	return exitFine
}

// isDevice reports whether f, which may be nil, is a terminal or the null device.
func isDevice(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// errReported is trouble whose cause has been printed already.
var errReported = errors.New("reported")

func (a *app) dispatch(args []string) (found bool, err error) {
	if len(args) == 0 {
		usage(a.stderr)
		return false, errReported
	}
	name := args[0]
	switch strings.TrimLeft(name, "-") {
	case "h", "help":
		if len(args) > 1 && find(args[1]) >= 0 {
			return a.dispatch([]string{args[1], "-h"})
		}
		usage(a.out)
		return false, nil
	case "version":
		fmt.Fprintln(a.out, "robots", version())
		return false, nil
	}
	i := find(name)
	if i < 0 {
		return false, fmt.Errorf("unknown command %q; robots -h lists them", name)
	}
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	start := commands[i].setup(a, flags)
	args, err = parseAnywhere(flags, args[1:])
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprintf(a.out, "Usage: robots %s [flags] %s\n\n%s\n\n", name, commands[i].args, commands[i].summary)
		flags.SetOutput(a.out)
		flags.PrintDefaults()
		if name == "lint" || name == "fix" {
			listChecks(a.out)
		}
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("%w; see robots %s -h", err, name)
	}
	return start(args)
}

func find(name string) int {
	return slices.IndexFunc(commands, func(c command) bool { return c.name == name })
}

func usage(w io.Writer) {
	fmt.Fprint(w, "Usage: robots COMMAND [flags] ARGUMENTS\n\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  robots %s %s\n      %s\n", c.name, c.args, c.summary)
	}
	fmt.Fprint(w, `
SOURCE, OLD and NEW are a file, "-" for standard input, or an http(s) address.
Exit status: 0 fine; 1 a finding, a difference or an unwanted verdict; 2 trouble.
"robots COMMAND -h" lists a command's flags, and "robots -version" prints the version.
`)
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	return cmp.Or(info.Main.Version, "(devel)") + " " + info.GoVersion
}

// notef prints a line on standard error, after what has been output so far.
func (a *app) notef(format string, args ...any) {
	_ = a.out.Flush() // its error stays for run to find
	fmt.Fprintln(a.stderr, "robots:", printable.String(fmt.Sprintf(format, args...)))
}
