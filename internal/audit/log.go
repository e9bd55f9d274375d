package audit

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/robots/robots/internal/gunzip"
)

// Read adds a log, which may be compressed with gzip. The format is told line by
// line. It is an error if the log has lines and none is readable.
func (a *Audit) Read(name string, log io.Reader) error {
	text, err := decode(log)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var lines, readable int64
	var firstUnreadable string
	err = parseBlocks(text, func(b *block) error {
		if b.unreadable > 0 && firstUnreadable == "" {
			firstUnreadable = fmt.Sprintf("line %d: %v", lines+b.firstUnreadable, b.cause)
			a.totals.FirstUnreadable = cmp.Or(a.totals.FirstUnreadable, name+", "+firstUnreadable)
		}
		lines += b.lines
		readable += int64(len(b.requests))
		a.totals.Lines += int64(len(b.requests)) + b.unreadable
		a.totals.Unreadable += b.unreadable
		for i := range b.requests {
			if err := a.add(&b.requests[i]); err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	case readable == 0 && firstUnreadable != "":
		return fmt.Errorf("%s has no readable line: %s", name, firstUnreadable)
	}
	return nil
}

// decode returns the text of a log. An error in peeking comes back at the next read.
func decode(log io.Reader) (*bufio.Reader, error) {
	log, err := gunzip.Reader(log)
	if err != nil {
		return nil, err
	}
	text := bufio.NewReader(log)
	// The transformer copies everything twice, so a log that starts with ASCII goes round it.
	if start, _ := text.Peek(1); len(start) == 1 && start[0] > '~' {
		text = bufio.NewReader(transform.NewReader(text, unicode.BOMOverride(transform.Nop)))
	}
	return text, nil
}

// parseBlocks parses a few blocks of text at once, and calls use for each in
// the log's order, so that the result is the same on any number of cores.
func parseBlocks(text *bufio.Reader, use func(*block) error) error {
	ahead := 2 * min(runtime.GOMAXPROCS(0), 8)
	var queue []*block
	next := new(block)
	for atEnd := false; !atEnd; {
		err := next.fill(text)
		if atEnd = errors.Is(err, io.EOF); err != nil && !atEnd {
			return err
		}
		next.parsing.Go(next.parse)
		queue, next = append(queue, next), new(block)
		for len(queue) > ahead || atEnd && len(queue) > 0 {
			next, queue = queue[0], queue[1:] // the oldest, whose memory is then used again
			next.parsing.Wait()
			if err := use(next); err != nil {
				return err
			}
		}
	}
	return nil
}
