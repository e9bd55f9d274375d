package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A fetch is one line of the log. Its day is by the log's own clock.
type fetch struct{ day, target, userAgent string }

// readLog calls add for each line that is not blank, with nil if it is unreadable.
func readLog(log io.Reader, add func(number int, f *fetch)) error {
	r := bufio.NewReaderSize(transform.NewReader(log, unicode.BOMOverride(transform.Nop)), 256<<10)
	for number := 1; ; number++ {
		line, err := r.ReadSlice('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			add(number, parseLine(string(line)))
		}
		for errors.Is(err, bufio.ErrBufferFull) { // skip the rest of a huge line
			_, err = r.ReadSlice('\n')
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// parseLine reads: host ident user [time] "request" status size "referer" "user agent".
func parseLine(line string) *fetch {
	_, line, _ = strings.Cut(line, "[")
	date, _, _ := strings.Cut(line, ":")
	day, err := time.Parse("02/Jan/2006", date)
	request, line, _ := cutQuoted(line)
	_, line, _ = cutQuoted(line)
	userAgent, line, ok := cutQuoted(line)
	words := strings.Fields(request)
	if err != nil || !ok || len(words) < 2 || strings.Contains(strings.TrimSpace(line), "\r") {
		return nil
	}
	target := words[1]
	if target[0] == '/' { // so that "//a" is not taken for a host
		target = "//host" + target
	}
	return &fetch{day.Format(time.DateOnly), target, userAgent}
}

// cutQuoted returns the next field in quotes. Both servers escape bytes much as Go does.
func cutQuoted(s string) (field, rest string, ok bool) {
	s = s[max(strings.IndexByte(s, '"'), 0):]
	quoted, err := strconv.QuotedPrefix(s)
	if err != nil {
		return "", "", false
	}
	field, err = strconv.Unquote(quoted)
	return field, s[len(quoted):], err == nil
}
