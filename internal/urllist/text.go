package urllist

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/robots/robots/internal/gunzip"
)

// decode returns the text of a list as UTF-8, with LF for every line end.
func decode(r io.Reader, fetched bool) (io.Reader, error) {
	r, err := gunzip.Reader(bufio.NewReaderSize(r, sampleSize))
	if err != nil {
		return nil, err
	}
	if fetched {
		r = &sizeLimit{r: r}
	}
	return &lineEnds{r: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}, nil
}

// lineEnds turns CRLF and CR into LF.
type lineEnds struct {
	r       io.Reader
	afterCR bool // the last read ended with a CR, which may be half of a CRLF
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if !l.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !l.afterCR {
			kept = append(kept, c)
		}
		l.afterCR = c == '\r'
	}
	return len(kept), err
}

// maxPiece bounds a line, a row of a table or an XML token, each of which is held whole.
const maxPiece = 1 << 20

var errTooLong = errors.New("longer than 1 MiB")

// A budgetReader fails once maxPiece bytes have been read since the last call
// of renew. encoding/csv and encoding/xml have no limit of their own.
type budgetReader struct {
	r     io.Reader
	spent int
}

func (b *budgetReader) renew() { b.spent = 0 }

func (b *budgetReader) Read(p []byte) (int, error) {
	if b.spent >= maxPiece {
		return 0, errTooLong
	}
	n, err := b.r.Read(p)
	b.spent += n
	return n, err
}
