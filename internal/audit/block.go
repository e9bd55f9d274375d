package audit

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync"
)

const (
	blockSize = 256 << 10
	maxLine   = 256 << 10
)

var (
	errTooLong = errors.New("it is longer than 256 KiB")
	errBinary  = errors.New("it is not text; unpack the file first, unless it is gzip")
	errBareCR  = errors.New("the lines end in CR alone; convert them to LF")
)

// A block is some whole lines of a log, and what parsing them gave.
type block struct {
	text    bytes.Buffer
	parsing sync.WaitGroup

	requests          []request
	lines, unreadable int64 // blank lines count, for the sake of line numbers
	firstUnreadable   int64 // from 1
	cause             error // of that line
}

// fill reads blockSize bytes and the rest of the last line. Of a line that is
// too long, it keeps just enough to show that. At the end it returns io.EOF.
func (b *block) fill(log *bufio.Reader) error {
	b.text.Reset()
	b.text.Grow(blockSize + 2*log.Size())
	if _, err := io.CopyN(&b.text, log, blockSize); err != nil {
		return err
	}
	for {
		rest, err := log.ReadSlice('\n')
		if b.text.Len() <= blockSize+maxLine {
			b.text.Write(rest)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

func (b *block) parse() {
	b.requests, b.lines, b.unreadable = b.requests[:0], 0, 0
	var combined combinedParser
	for whole := range bytes.Lines(b.text.Bytes()) {
		b.lines++
		var r request
		var err error
		switch line := bytes.TrimSpace(whole); {
		case len(whole) > maxLine:
			err = errTooLong
		case len(line) == 0:
			continue
		case line[0] == '{':
			err = parseJSON(line, &r)
		default:
			err = combined.parse(line, &r)
		}
		if err == nil {
			b.requests = append(b.requests, r)
		} else if b.unreadable++; b.unreadable == 1 {
			b.firstUnreadable, b.cause = b.lines, rootCause(whole, err)
		}
	}
}

// rootCause looks for a fault of the whole file that would explain a parser's error.
func rootCause(line []byte, err error) error {
	switch {
	case bytes.ContainsFunc(line, func(c rune) bool { return c < '\t' }):
		return errBinary
	case bytes.ContainsRune(bytes.TrimSpace(line), '\r'):
		return errBareCR
	}
	return err
}
