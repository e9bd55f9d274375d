package robots

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
)

// A Dialect is a way to read robots.txt. A value other than those below is
// taken as RFC9309.
type Dialect int

const (
	// RFC9309 follows the RFC and, where that is silent, the owner's plain
	// meaning. It reads 2 MiB by default.
	RFC9309 Dialect = iota

	// Google gives the verdicts of Google's open-source parser, quirks
	// included. It reads 500 KiB by default.
	Google
)

// String returns "rfc9309" or "google".
func (d Dialect) String() string {
	if d == Google {
		return "google"
	}
	return "rfc9309"
}

// MarshalText returns the same as String.
func (d Dialect) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads "rfc9309" or "google", in any case.
func (d *Dialect) UnmarshalText(text []byte) error {
	for _, known := range []Dialect{RFC9309, Google} {
		if strings.EqualFold(string(text), known.String()) {
			*d = known
			return nil
		}
	}
	return fmt.Errorf("%q is not one of rfc9309, google", text)
}

func (d Dialect) internal() dialect.Dialect {
	if d == Google {
		return dialect.Google
	}
	return dialect.RFC
}

// DefaultMaxBytes is how much of a file [Parse], [Read] and [Lint] look at.
const DefaultMaxBytes = lines.DefaultMaxBytes

// A Parser holds the options for reading a file. The zero value is what
// [Parse] and [Read] use.
type Parser struct {
	Dialect Dialect

	// MaxBytes is how much of the input is read. Zero or less means the
	// dialect's default, and more than 256 MiB means 256 MiB. A line that the
	// limit cuts is dropped, since half a rule is a different rule.
	MaxBytes int
}

// Robots is a parsed robots.txt. Only unmarshalling changes it, and it is safe for
// concurrent use. A nil or zero Robots is an empty file, which allows everything.
//
// It holds one copy of the file's text. The strings that it returns are copies
// in turn, but for those of [Robots.Text] and of a [Decision]. It can be stored
// with encoding/json or encoding/gob, and reads back whole. In a struct that is
// stored, give it a field name: if it is embedded, it alone is written.
type Robots struct {
	file *group.File
}

// Parse reads a robots.txt. It never fails: a line that it cannot read is
// skipped (RFC 9309, 2.3.1.5), and [Lint] tells which. The result keeps no
// reference to data.
func Parse(data []byte) *Robots { return Parser{}.Parse(data) }

// Read is [Parse] for a stream. It stops reading at the size limit. If r
// fails, Read returns its error and no Robots, never a shorter file.
func Read(r io.Reader) (*Robots, error) { return Parser{}.Read(r) }

// Parse is like the function [Parse], with p's options.
func (p Parser) Parse(data []byte) *Robots {
	var both struct { // in one allocation
		robots Robots
		file   group.File
	}
	both.file.Parse(data, p.Dialect.internal(), p.limit())
	both.robots.file = &both.file
	return &both.robots
}

// Read is like the function [Read], with p's options.
func (p Parser) Read(r io.Reader) (*Robots, error) {
	if r == nil {
		return nil, errors.New("robots: Read of a nil reader")
	}
	buf := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buf)
	buf.Reset()
	if _, err := buf.ReadFrom(io.LimitReader(r, int64(p.limit())+1)); err != nil {
		return nil, err
	}
	return p.Parse(buf.Bytes()), nil
}

var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (p Parser) limit() int { return lines.Limit(p.Dialect.internal(), p.MaxBytes) }

// Dialect returns the dialect in which the file was read.
func (r *Robots) Dialect() Dialect { return Dialect(r.orEmpty().Table.Dialect) }

// Text returns what was parsed: the whole lines within the size limit, decoded
// if they were UTF-16. It is the site's own text, so escape it before you show it.
func (r *Robots) Text() string { return r.orEmpty().Table.Text }

// Line returns line n of [Robots.Text], counted as in a [Rule], with its comment
// and without its line end. It returns "" if there is no such line.
func (r *Robots) Line(n int) string {
	t := &r.orEmpty().Table
	if n < 1 || n > int(t.Len()) {
		return ""
	}
	return strings.Clone(t.Line(int32(n)).Text)
}

// Truncated reports whether the input was longer than the size limit.
func (r *Robots) Truncated() bool { return r.orEmpty().Truncated }

// Size estimates, on the high side, the bytes of memory that r holds once a
// crawler has used it. Each further crawler that r names can add an index of
// its own. Size is for caches, and reads every rule.
func (r *Robots) Size() int { return r.orEmpty().Size() }

func (r *Robots) orEmpty() *group.File {
	if r == nil || r.file == nil {
		return &group.Empty
	}
	return r.file
}
