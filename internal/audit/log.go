package audit

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxLine = 256 << 10

var (
	errTooLong = errors.New("it is longer than 256 KiB")
	errBinary  = errors.New("it is not text; unpack the file first, unless it is gzip")
)

// Read adds a log, which may be compressed with gzip. The format is told line by
// line. It is an error if the log has lines and none is readable.
func (a *Audit) Read(name string, log io.Reader) error {
	text, err := decode(log)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var (
		parser          combinedParser
		r               request
		readable        bool
		firstUnreadable error
	)
	for number := int64(1); ; number++ {
		line, err := nextLine(text)
		switch {
		case err == nil && len(line) == 0:
			continue
		case err == nil && line[0] == '{':
			err = parseJSON(line, &r)
		case err == nil:
			err = parser.parse(line, &r)
		case errors.Is(err, io.EOF) && !readable && firstUnreadable != nil:
			return fmt.Errorf("%s has no readable line: %w", name, firstUnreadable)
		case errors.Is(err, io.EOF):
			return nil
		case !errors.Is(err, errTooLong):
			return fmt.Errorf("%s: line %d: %w", name, number, err)
		}
		a.totals.Lines++
		if err == nil {
			if readable, err = true, a.add(&r); err != nil {
				return err
			}
			continue
		}
		if a.totals.Unreadable++; firstUnreadable == nil {
			if bytes.ContainsFunc(line, func(c rune) bool { return c < '\t' }) {
				err = errBinary
			}
			firstUnreadable = fmt.Errorf("line %d: %w", number, err)
			a.totals.FirstUnreadable = cmp.Or(a.totals.FirstUnreadable, fmt.Sprintf("%s, %v", name, firstUnreadable))
		}
	}
}

// decode returns the text of a log. An error in peeking comes back at the next read.
func decode(log io.Reader) (*bufio.Reader, error) {
	text := bufio.NewReaderSize(log, maxLine)
	if start, _ := text.Peek(2); string(start) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(text)
		if err != nil {
			return nil, err
		}
		text = bufio.NewReaderSize(unzipped, maxLine)
	}
	// The transformer copies everything twice, so a log that starts with ASCII goes round it.
	if start, _ := text.Peek(1); len(start) == 1 && start[0] > '~' {
		text = bufio.NewReaderSize(transform.NewReader(text, unicode.BOMOverride(transform.Nop)), maxLine)
	}
	return text, nil
}

// nextLine returns a line without the space round it. It skips one that is too long, and returns errTooLong.
func nextLine(text *bufio.Reader) ([]byte, error) {
	line, err := text.ReadSlice('\n')
	if err == nil || errors.Is(err, io.EOF) && len(line) > 0 {
		return bytes.TrimSpace(line), nil
	}
	if !errors.Is(err, bufio.ErrBufferFull) {
		return nil, err
	}
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = text.ReadSlice('\n')
	}
	if err == nil || errors.Is(err, io.EOF) {
		err = errTooLong
	}
	return nil, err
}
