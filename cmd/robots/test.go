package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/report"
)

func setupTest(a *app, flags *flag.FlagSet) func([]string) (bool, error) {
	format := choice(flags, "format", "text", "output `format`", report.Formats...)
	parser := dialectFlag(flags)

	return func(args []string) (broken bool, err error) {
		if len(args) != 2 || isAddress(args[1]) {
			return false, errors.New("test needs a robots.txt, and a policy on disk; see robots test -h")
		}
		if err := checkStdinOnce(args...); err != nil {
			return false, err
		}
		policy, err := a.read(args[1])
		var s source
		var violations []robots.Violation
		if err == nil {
			s, err = a.read(args[0])
		}
		if err == nil {
			violations, err = a.prove(policy, s, parser)
		}
		report.Violations(a.out, *format, report.Input{Name: cmp.Or(policy.name, args[1]), Data: policy.data}, s.name, violations, err)
		return len(violations) > 0, err
	}
}

// prove holds a robots.txt to a policy.
func (a *app) prove(policy, s source, parser *robots.Parser) ([]robots.Violation, error) {
	p, err := robots.ParsePolicy(policy.data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", policy.name, err)
	}
	file := parser.Parse(s.data)
	violations, err := p.Check(file)
	if err != nil {
		return violations, fmt.Errorf("%s against %s: %w", policy.name, s.name, err)
	}
	a.noteFaults(s) // a proof about a UTF-16 file, say, tells little of what Google will do
	if unbound := p.Unbound(file); len(unbound) > 0 {
		a.notef("no rule keeps out crawlers that are documented to ignore robots.txt: %s", strings.Join(unbound, ", "))
	}
	return violations, nil
}
