package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/robots/robots/internal/urlarg"
)

var errNoURL = errors.New("no URL to check; give them as arguments or on standard input")

// urls returns the URLs to check against a source: args, or else the lines of standard input.
func (a *app) urls(source string, args []string) (iter.Seq2[string, error], error) {
	if len(args) == 0 || len(args) == 1 && args[0] == "-" {
		if f, _ := a.stdin.(*os.File); len(args) == 0 && (source == "-" || isDevice(f)) {
			return nil, errNoURL
		}
		return a.stdinURLs, checkStdinOnce(source, "-")
	}
	for _, arg := range args {
		if err := urlarg.Check(arg); err != nil {
			return nil, err
		}
	}
	return func(yield func(string, error) bool) {
		for i := 0; i < len(args) && yield(args[i], nil); {
			i++
		}
	}, nil
}

// stdinURLs yields a URL a line, less blank lines and comments. An error ends it.
func (a *app) stdinURLs(yield func(string, error) bool) {
	const maxLine = 1 << 20
	s := bufio.NewScanner(transform.NewReader(a.stdin, unicode.BOMOverride(transform.Nop)))
	s.Buffer(make([]byte, 64<<10), maxLine)
	s.Split(scanLines)
	n, count := 1, 0
	for ; s.Scan(); n++ {
		url := strings.TrimSpace(s.Text())
		if url == "" || url[0] == '#' {
			continue
		}
		if err := urlarg.Check(url); err != nil {
			yield("", fmt.Errorf("standard input, line %d: %w", n, err))
			return
		}
		if count++; !yield(url, nil) {
			return
		}
	}
	switch err := s.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		yield("", fmt.Errorf("standard input, line %d: longer than 1 MiB", n))
	case err != nil:
		yield("", fmt.Errorf("standard input: %w", err))
	case count == 0:
		yield("", errNoURL)
	}
}

// scanLines is bufio.ScanLines where a bare CR ends a line too.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	advance, line, err = bufio.ScanLines(data, atEOF)
	searched := line
	if advance == 0 { // a CR at the very end may be half of a CRLF
		searched = data[:max(len(data)-1, 0)]
	}
	if i := bytes.IndexByte(searched, '\r'); i >= 0 {
		return i + 1, data[:i], nil
	}
	return advance, line, err
}
