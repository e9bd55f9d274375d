package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/robots/robots/internal/urlarg"
	"github.com/robots/robots/internal/urllist"
)

// lists are the lists of URLs or of sites that a command was given.
type lists struct {
	names []string
	urllist.Options
}

// listsFlag declares a flag that takes a list, and -column.
func listsFlag(flags *flag.FlagSet, name, usage string) *lists {
	l := &lists{Options: urllist.Options{UserAgent: userAgent}}
	flags.Func(name, usage+"; may be repeated", func(name string) error {
		l.names = append(l.names, name)
		return nil
	})
	flags.StringVar(&l.Column, "column", "", "read the column with this `name` or number from a table; 0 takes whole lines (default by content)")
	return l
}

// entries returns the entries of each list in turn. Even those that come with an error name their list.
func (a *app) entries(l *lists) urllist.Entries {
	return func(yield func(urllist.Entry, error) bool) {
		for _, name := range l.names {
			for e, err := range a.openList(name, l.Options) {
				if e.List = cmp.Or(e.List, name); !yield(e, err) {
					return
				}
			}
		}
	}
}

func (a *app) openList(name string, o urllist.Options) urllist.Entries {
	switch {
	case name == "-":
		return o.Read("standard input", a.stdin)
	case isAddress(name):
		return o.Fetch(name)
	}
	return func(yield func(urllist.Entry, error) bool) {
		f, err := open(name)
		if err != nil {
			yield(urllist.Entry{}, err)
			return
		}
		defer f.Close()
		o.Read(name, f)(yield)
	}
}

// urls returns the URLs to check against a source: args, and then those of the
// lists. With "-" or with neither, it adds standard input to the lists.
func (a *app) urls(source string, args []string, l *lists) (urllist.Entries, error) {
	if len(args)+len(l.names) == 0 {
		if f, _ := a.stdin.(*os.File); source == "-" || isDevice(f) {
			return nil, errors.New("no URL to check; give them as arguments, with -urls or on standard input")
		}
		args = []string{"-"}
	}
	if slices.Equal(args, []string{"-"}) {
		args, l.names = nil, append(l.names, "-")
	}
	for _, arg := range args {
		// Taken for a URL, the path of a list would pass nearly any check.
		if info, err := os.Stat(arg); err == nil && !info.IsDir() {
			return nil, fmt.Errorf(`%s is a file; put -urls before it to check the URLs in it, or write a URL in full, from "https://"`, arg)
		}
		if err := urlarg.Check(arg); err != nil {
			return nil, err
		}
	}
	return func(yield func(urllist.Entry, error) bool) {
		for _, arg := range args {
			if !yield(urllist.Entry{Text: arg}, nil) {
				return
			}
		}
		a.entries(l)(yield)
	}, checkStdinOnce(append([]string{source}, l.names...)...)
}
