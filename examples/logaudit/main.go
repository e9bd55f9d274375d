// Logaudit reads an Apache or nginx log in the combined format against a
// robots.txt. For each day and crawler it counts the fetches that broke the
// crawler's rules, and those that slipped through a missing Disallow.
//
//	logaudit ROBOTS.TXT [ACCESS.LOG]
//
// With no log named, it reads standard input.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/robots/robots"
)

func main() {
	if err := run(os.Args[1:], os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "logaudit:", err)
		os.Exit(2)
	}
}

func run(args []string, log io.Reader, out io.Writer) error {
	if len(args) < 1 || len(args) > 2 {
		return errors.New("usage: logaudit ROBOTS.TXT [ACCESS.LOG]")
	}
	data, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	if len(args) == 2 {
		f, err := os.Open(args[1])
		if err != nil {
			return err
		}
		defer f.Close()
		log = f
	}
	a := audit{file: robots.Parse(data), counts: map[kind]int{}}
	if err := readLog(log, a.add); err != nil {
		return err
	}
	if a.lines > 0 && a.unreadable == a.lines {
		return errors.New("no line of the log is in the combined format; if it is compressed, pipe it through zcat")
	}
	a.report(out)
	return nil
}

// A kind is what fetches are counted by.
type kind struct {
	day, crawler string
	rule         robots.Rule
	slipped      bool // the rule is under "*" only, so the crawler was not bound by it
}

type audit struct {
	file                               *robots.Robots
	counts                             map[kind]int
	lines, unreadable, firstUnreadable int
}

func (a *audit) add(number int, f *fetch) {
	a.lines++
	if f == nil {
		a.unreadable++
		a.firstUnreadable = cmp.Or(a.firstUnreadable, number)
		return
	}
	crawler := robots.Token(f.userAgent)
	switch d := a.file.Crawler(crawler).Decide(f.target); {
	case crawler == "" || !strings.EqualFold(d.Group, crawler) && !isRobot(f.userAgent):
	case d.Leaks:
		a.counts[kind{f.day, crawler, d.Bypassed, true}]++
	case !d.Allowed && d.Reason == robots.RuleMatched:
		a.counts[kind{f.day, crawler, d.Rule, false}]++
	}
}

// isRobot tells crawlers from the browsers and apps that have tokens of their own.
func isRobot(userAgent string) bool {
	userAgent = strings.ToLower(userAgent)
	return slices.ContainsFunc([]string{"bot", "spider", "crawl", "http", "compatible"}, func(sign string) bool { return strings.Contains(userAgent, sign) })
}

func (a *audit) report(out io.Writer) {
	for _, k := range slices.SortedFunc(maps.Keys(a.counts), func(x, y kind) int {
		return cmp.Or(cmp.Compare(x.day, y.day), cmp.Compare(x.crawler, y.crawler), cmp.Compare(x.rule.Line, y.rule.Line))
	}) {
		how := "against"
		if k.slipped {
			how = "because its own group lacks"
		}
		fmt.Fprintf(out, "%s  %s made %s %s line %d (%v)\n", k.day, k.crawler, plural(a.counts[k], "fetch", "fetches"), how, k.rule.Line, k.rule)
	}
	if len(a.counts) == 0 {
		fmt.Fprintln(out, "No crawler broke a rule or slipped past one.")
	}
	fmt.Fprintf(out, "Read %s", plural(a.lines, "line", "lines"))
	if a.unreadable > 0 {
		fmt.Fprintf(out, ", of which %d could not be understood (first: line %d)", a.unreadable, a.firstUnreadable)
	}
	fmt.Fprintln(out, ".\nA User-Agent can be forged: check the address before you blame a crawler.")
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
