// Package urllist reads lists of URLs or of sites as people have them: one to
// a line, a column of a table, or a sitemap. It tells which from the content,
// and holds one entry at a time.
package urllist

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/urlarg"
)

// Options say how to read a list. The zero value suits most lists of URLs.
type Options struct {
	// Column is the name, or the number from 1, of the column to read. If it is
	// [WholeLines] the list is no table, and if it is empty the content decides.
	Column string

	// Sites makes the entries hosts or addresses, and not URLs or paths.
	Sites bool

	// UserAgent is sent when a list is fetched.
	UserAgent string
}

// WholeLines is the Column that takes each line for one entry, like awk's $0.
const WholeLines = "0"

// An Entry is a URL or a site, and where it stands.
type Entry struct {
	Text string
	List string
	Line int

	inIndex bool // it is the address of another sitemap

	// The separators at which Text may end, if its line is really a row of a table.
	// The likely ones are in every line at the start of the list.
	possible, likely string
}

// Entries yields the entries of a list. An error with an entry is about that
// entry alone, and more may follow. Any other error is the last thing yielded.
type Entries = iter.Seq2[Entry, error]

// Read returns the entries of a list, which may be gzipped, and in UTF-8 or in
// UTF-16 with a byte order mark. A list with no entry is an error, and so is a
// sitemap index. Errors start with the name.
func (o Options) Read(name string, r io.Reader) Entries {
	return func(yield func(Entry, error) bool) {
		const mostNamed = 5
		var sitemaps []string
		for e, err := range o.read(name, r, false) {
			switch {
			case !e.inIndex:
				if !yield(e, err) {
					return
				}
			case len(sitemaps) < mostNamed:
				sitemaps = append(sitemaps, printable.Short(e.Text))
			case len(sitemaps) == mostNamed:
				sitemaps = append(sitemaps, "and more")
			}
		}
		if sitemaps != nil {
			yield(Entry{}, fmt.Errorf("%s is a sitemap index; give its address, or else the sitemaps that it names: %s",
				name, strings.Join(sitemaps, ", ")))
		}
	}
}

// A list is one reading of one list.
type list struct {
	Options
	name    string
	fetched bool // so the limits of the sitemap protocol apply
	text    *bufio.Reader
	budget  *budgetReader
	yield   func(Entry, error) bool
	count   int
}

// errStopped unwinds a reader whose caller wants no more.
var errStopped = errors.New("stopped")

func (o Options) read(name string, r io.Reader, fetched bool) Entries {
	return func(yield func(Entry, error) bool) {
		l := list{Options: o, name: name, fetched: fetched, yield: yield}
		switch err := l.readAll(r); {
		case errors.Is(err, errStopped):
		case err != nil:
			yield(Entry{}, fmt.Errorf("%s: %w", name, err))
		case l.count == 0 && o.Sites:
			yield(Entry{}, fmt.Errorf("%s has no site in it", name))
		case l.count == 0:
			yield(Entry{}, fmt.Errorf("%s has %w", name, errNoURL))
		}
	}
}

var errNoURL = errors.New("no URL to check")

// sampleSize is how much of a list's start decides how it is read.
const sampleSize = 64 << 10

func (l *list) readAll(r io.Reader) error {
	r, err := decode(r, l.fetched)
	if err != nil {
		return err
	}
	l.budget = &budgetReader{r: r}
	l.text = bufio.NewReaderSize(l.budget, sampleSize)
	sample, err := l.text.Peek(sampleSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case bytes.HasPrefix(bytes.TrimSpace(sample), []byte("<")):
		return l.readSitemap()
	case bytes.HasPrefix(sample, []byte("PK\x03\x04")):
		return errors.New("it is a workbook or a zip archive; save the list as CSV")
	case err == nil: // the sample may end within a line
		sample = sample[:bytes.LastIndexByte(sample, '\n')+1]
	}
	t, err := l.findLayout(string(sample))
	switch {
	case err != nil:
		return err
	case t.separator == 0:
		return l.readLines(t, string(sample))
	}
	return l.readTable(t)
}

// add yields an entry, with an error if it is not what the list should hold.
func (l *list) add(e Entry) error {
	e.List = l.name
	err := l.check(e.Text)
	if l.count++; l.fetched && l.count > maxSitemapEntries {
		return errTooManyEntries
	}
	if err != nil {
		err = e.errorf("%w", err)
	}
	if !l.yield(e, err) {
		return errStopped
	}
	return nil
}

func (e Entry) errorf(format string, args ...any) error {
	return fmt.Errorf("%s, line %d: %w", e.List, e.Line, fmt.Errorf(format, args...))
}

func (o Options) check(s string) error {
	switch {
	case !isUTF8(s):
		// Its bytes would match no rule that has the same letters.
		return fmt.Errorf(`"%s" is not UTF-8; save the list as UTF-8`, printable.Short(s))
	case o.Sites:
		return urlarg.CheckSite(s)
	}
	return urlarg.Check(s)
}

// isUTF8 refuses NULs too, which are what UTF-16 with no byte order mark looks like.
func isUTF8(s string) bool { return utf8.ValidString(s) && strings.IndexByte(s, 0) < 0 }

// isEntry lets bad bytes pass, so that they are reported and not skipped as a title.
func (o Options) isEntry(s string) bool { return o.check(strings.ToValidUTF8(s, "_")) == nil }

// trim removes space, and the invisible characters that come with pasting text and joining files.
func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' })
}
