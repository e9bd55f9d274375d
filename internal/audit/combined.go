package audit

import (
	"bytes"
	"errors"
	"strconv"
	"time"
)

var (
	errFormat   = errors.New("it is neither in the combined log format nor a JSON object on a line of its own")
	errTime     = errors.New("its time is not like [" + logTime + "]")
	errCommon   = errors.New("it has no User-Agent; set the server to log in the combined format")
	errCutShort = errors.New("it ends inside a quoted field")
)

// A combinedParser reads the combined log format of Apache and nginx:
//
//	example.com:443 192.0.2.1 - user [01/Mar/2026:10:00:00 +0000] "GET /a HTTP/1.1" 200 512 "referer" "user agent"
//
// The virtual host at the start is optional, and more fields may follow at the end.
type combinedParser struct {
	// Neighbouring lines are mostly from the same minute, which is then parsed once.
	minuteText [len(logTime)]byte
	minute     timestamp
}

func (p *combinedParser) parse(line []byte, r *request) error {
	// The client chooses the user field, and may put brackets or a whole date in it. But
	// servers escape any quote there, so the real time is the one that a quote follows.
	const timeEnd = `] "`
	end := indexTimeEnd(line)
	start := end - len(logTime)
	if start < 1 || line[start-1] != '[' {
		if end >= 0 {
			return errTime
		}
		return errFormat
	}
	if !p.parseTime([len(logTime)]byte(line[start:end]), &r.time) {
		return errTime
	}
	r.host, r.client = hostAndClient(line[:start-1])

	requestLine, rest, err := cutQuoted(line[end+len(timeEnd)-1:])
	if err != nil {
		return err
	}
	r.target = unescape(targetOf(requestLine))
	if _, rest, err = cutQuoted(rest); err != nil { // the referer
		return err
	}
	if r.userAgent, rest, err = cutQuoted(rest); err != nil {
		return err
	}
	if len(rest) > 0 && bytes.IndexByte(rest, '\r') >= 0 {
		return errBareCR
	}
	return nil
}

// indexTimeEnd is bytes.Index for `] "`. Looking for the quote first is faster.
func indexTimeEnd(line []byte) int {
	if i := bytes.IndexByte(line, '"'); i >= 2 && line[i-2] == ']' && line[i-1] == ' ' {
		return i - 2
	}
	return bytes.Index(line, []byte(`] "`))
}

func (p *combinedParser) parseTime(text [len(logTime)]byte, t *timestamp) bool {
	const secondsAt = len("02/Jan/2006:15:04:")
	tens, ones := text[secondsAt]-'0', text[secondsAt+1]-'0'
	if text[secondsAt], text[secondsAt+1] = '0', '0'; text != p.minuteText {
		minute, err := time.Parse(logTime, string(text[:]))
		if err != nil {
			return false
		}
		p.minuteText, p.minute = text, timestampOf(minute)
	}
	seconds := int64(tens*10 + ones)
	*t = timestamp{p.minute.utc + seconds, p.minute.local + seconds}
	return tens < 6 && ones < 10
}

// hostAndClient reads the fields before the time. The client is the last word
// before the ident field, which is "-", and a single word before that is the host.
func hostAndClient(fields []byte) (host, client []byte) {
	if i := bytes.IndexByte(fields, ' '); i >= 0 && bytes.HasPrefix(fields[i:], []byte(" - ")) {
		return nil, fields[:i]
	}
	fields, _, _ = bytes.Cut(fields, []byte(" - "))
	i := bytes.LastIndexByte(fields, ' ')
	if i > 0 && !bytes.ContainsAny(fields[:i], " ,") { // not the prefix of syslog, nor a list of proxies
		host = fields[:i]
	}
	return host, fields[i+1:]
}

// cutQuoted returns the next field in quotes, still escaped, and what follows it.
func cutQuoted(s []byte) (field, rest []byte, err error) {
	start := bytes.IndexByte(s, '"') + 1
	if start == 0 {
		return nil, nil, errCommon
	}
	for end := start; ; end++ {
		i := bytes.IndexByte(s[end:], '"')
		if i < 0 {
			return nil, nil, errCutShort
		}
		end += i
		backslashes := 0
		for s[end-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return s[start:end], s[end+1:], nil
		}
	}
}

// unescape undoes the \xHH of nginx and the \" and \\ of Apache, which are all Go's escapes too.
func unescape(field []byte) []byte {
	if bytes.IndexByte(field, '\\') >= 0 {
		if text, err := strconv.Unquote(`"` + string(field) + `"`); err == nil {
			return []byte(text)
		}
	}
	return field
}
