package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"
)

// parseAnywhere parses flags before, between and after the arguments, up to "--".
func parseAnywhere(flags *flag.FlagSet, args []string) (rest []string, err error) {
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if used := len(args) - flags.NArg(); flags.NArg() == 0 || used > 0 && args[used-1] == "--" {
			return append(rest, flags.Args()...), nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
	return rest, nil
}

// choice declares a flag that takes one of some words.
func choice(flags *flag.FlagSet, name, value, usage string, words ...string) *string {
	usage += ": " + strings.Join(words, ", ")
	if value != "" {
		usage += " (default " + value + ")"
	}
	flags.Func(name, usage, func(s string) error {
		if value = strings.ToLower(s); !slices.Contains(words, value) {
			return fmt.Errorf("use one of %s", strings.Join(words, ", "))
		}
		return nil
	})
	return &value
}
