package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/report"
	"github.com/robots/robots/internal/urlarg"
	"github.com/robots/robots/robotshttp"
)

// A source is a robots.txt, read to just past the size limit.
type source struct {
	name   string
	data   []byte
	note   string // what the user should know of it
	absent bool   // the site has no file
}

func (a *app) read(arg string) (source, error) {
	if isAddress(arg) {
		return fetch(arg)
	}
	name, r := "<stdin>", a.stdin
	if arg != "-" {
		f, err := os.Open(arg)
		if errors.Is(err, os.ErrNotExist) && !strings.ContainsAny(arg[:min(len(arg), 1)], "/?") && urlarg.Check(arg) == nil {
			err = fmt.Errorf(`%w; for an address, start with "https://"`, err)
		}
		if err != nil {
			return source{}, err
		}
		defer f.Close()
		name, r = arg, f
	}
	data, err := io.ReadAll(io.LimitReader(r, robots.DefaultMaxBytes+1))
	return source{name: name, data: data}, err
}

func isAddress(arg string) bool {
	scheme, _, ok := strings.Cut(strings.ToLower(arg), "://")
	return ok && (scheme == "http" || scheme == "https")
}

// fetch gets the text file that an address names, or else the robots.txt of its site.
func fetch(address string) (source, error) {
	u, err := url.Parse(address)
	if err != nil {
		u = new(url.URL) // Origin will do, or say why not
	}
	if u.User != nil {
		return source{}, errors.New("crawlers send no credentials; save the file and give its path")
	}
	var note string
	if path.Ext(u.Path) != ".txt" {
		if address, err = robotshttp.Origin(address); err != nil {
			return source{}, err
		}
		if len(u.Path) > len("/") {
			note = fmt.Sprintf("%s is not a .txt file, so reading %s", u.Path, address)
		}
	}
	cache := robotshttp.Cache{UserAgent: "robots-cli (+" + report.Home + ")"}
	resp, err := cache.Fetch(context.Background(), address)
	if err != nil {
		return source{}, err
	}
	s := source{address, resp.Body, note, resp.Status/100 != 2}
	if s.absent {
		what := fmt.Sprint("answered ", resp.Status)
		if resp.Status/100 == 3 {
			what = "redirects to nowhere"
		}
		s.note = fmt.Sprintf("%s %s, which crawlers take as no rules: everything is allowed", address, what)
	}
	return s, nil
}

// parse reads a source for its verdicts, and points out why they may not be
// what its owner meant.
func (a *app) parse(arg string, p robots.Parser) (*robots.Robots, error) {
	s, err := a.read(arg)
	if err != nil {
		return nil, err
	}
	return a.parseSource(s, p), nil
}

func (a *app) parseSource(s source, p robots.Parser) *robots.Robots {
	if s.note != "" {
		a.notef("%s", s.note)
	}
	for _, f := range robots.Lint(s.data) {
		if f.Severity == robots.Error {
			a.notef("%s; robots lint may find more", report.Line(s.name, f))
			break
		}
	}
	return p.Parse(s.data)
}

func checkStdinOnce(args ...string) error {
	seen := false
	for _, arg := range args {
		if arg == "-" && seen {
			return errors.New("standard input can be read only once")
		}
		seen = seen || arg == "-"
	}
	return nil
}
