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
	"github.com/robots/robots/internal/lint"
	"github.com/robots/robots/internal/report"
	"github.com/robots/robots/internal/urlarg"
	"github.com/robots/robots/robotshttp"
)

// A source is a robots.txt, read to just past the size limit.
type source struct {
	name   string
	data   []byte
	note   string // what the user should know of it
	status int    // of the answer, if it was fetched
}

// absent reports whether the site has no file.
func (s source) absent() bool { return report.Input{HTTPStatus: s.status}.Absent() }

func (a *app) read(arg string) (source, error) {
	if isAddress(arg) {
		return fetch(arg)
	}
	name, r := "<stdin>", a.stdin
	if arg != "-" {
		f, err := open(arg)
		if err != nil {
			return source{}, err
		}
		defer f.Close()
		name, r = arg, f
	}
	data, err := io.ReadAll(io.LimitReader(r, robots.DefaultMaxBytes+1))
	return source{name: name, data: data}, err
}

// open is os.Open, with a hint for an address that lacks its scheme.
func open(name string) (*os.File, error) {
	f, err := os.Open(name)
	if errors.Is(err, os.ErrNotExist) && !strings.ContainsAny(name[:min(len(name), 1)], "/?") && urlarg.Check(name) == nil {
		err = fmt.Errorf(`%w; for an address, start with "https://"`, err)
	}
	return f, err
}

func isAddress(arg string) bool {
	scheme, _, ok := strings.Cut(strings.ToLower(arg), "://")
	return ok && (scheme == "http" || scheme == "https")
}

const userAgent = "robots-cli (+" + report.Home + ")"

// locate returns an address that names a text file as it is, and for any other the robots.txt of its site.
func locate(address string) (file, note string, err error) {
	u, err := url.Parse(address)
	if err != nil {
		u = new(url.URL) // Origin will do, or say why not
	}
	if u.User != nil {
		return "", "", errors.New("crawlers send no credentials; save the file and give its path")
	}
	if path.Ext(u.Path) == ".txt" {
		return address, "", nil
	}
	if file, err = robotshttp.Origin(address); len(u.Path) > len("/") {
		note = fmt.Sprintf("%s is not a .txt file, so reading %s", u.Path, file)
	}
	return file, note, err
}

// fetch gets the file that an address stands for. If the site is at fault, the source still has its name.
func fetch(address string) (source, error) {
	address, note, err := locate(address)
	if err != nil {
		return source{}, err
	}
	cache := robotshttp.Cache{UserAgent: userAgent}
	resp, err := cache.Fetch(context.Background(), address)
	if err != nil {
		return source{name: address}, err
	}
	if answer := (report.Input{HTTPStatus: resp.Status}); answer.Absent() {
		note = address + " " + answer.StatusText()
	}
	return source{address, resp.Body, note, resp.Status}, nil
}

// parse reads a source for its verdicts, and points out why they may not be
// what its owner meant.
func (a *app) parse(arg string, p robots.Parser) (*robots.Robots, error) {
	s, err := a.read(arg)
	if err != nil {
		return nil, err
	}
	a.noteFaults(s)
	return p.Parse(s.data), nil
}

// noteFaults shows a source's note and its first error, and returns all that Lint found.
func (a *app) noteFaults(s source) *lint.Result {
	if s.note != "" {
		a.notef("%s", s.note)
	}
	linted := lint.Lint(s.data)
	for _, f := range linted.Findings {
		if f.Severity == lint.Error {
			first := robots.Finding{Check: robots.Check(f.Check), Severity: robots.Error, Line: int(f.Line), Message: f.Message}
			a.notef("%s; robots lint may find more", report.Line(s.name, first))
			break
		}
	}
	return linted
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
