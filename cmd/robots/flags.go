package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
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

// agentsFlag declares -agent.
func agentsFlag(flags *flag.FlagSet, usage string) *[]agent.Choice {
	var chosen []agent.Choice
	flags.Func("agent", usage, func(name string) error {
		more, err := agent.Expand(name)
		chosen = append(chosen, more...)
		return err
	})
	return &chosen
}

// checksFlag declares a flag that takes the IDs of checks, with commas between or by being repeated.
func checksFlag(flags *flag.FlagSet, name, usage string) *[]robots.Check {
	var ids []robots.Check
	flags.Func(name, usage+"; may be repeated", func(list string) error {
		for word := range strings.SplitSeq(list, ",") {
			id := robots.Check(strings.ToLower(strings.TrimSpace(word)))
			if !slices.ContainsFunc(robots.Checks(), func(c robots.CheckInfo) bool { return c.ID == id }) {
				return fmt.Errorf("there is no check named %q", word)
			}
			ids = append(ids, id)
		}
		return nil
	})
	return &ids
}
