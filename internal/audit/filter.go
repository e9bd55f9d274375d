package audit

import (
	"bytes"
	"errors"
	"strings"
)

// A Host picks the lines of one site, on any port. The zero value picks all.
type Host string

// Set reads a host, or the address of a site.
func (h *Host) Set(text string) error {
	if _, rest, ok := strings.Cut(text, "://"); ok {
		text = rest
	}
	text, _, _ = strings.Cut(strings.TrimSpace(text), "/")
	name := Host(bytes.ToLower(hostname([]byte(text))))
	switch {
	case name == "":
		return errors.New("give a host such as example.com")
	case *h != "":
		return errors.New("give one host, since a robots.txt is for one site")
	}
	*h = name
	return nil
}

func (h Host) admits(logged []byte) bool {
	return h == "" || bytes.EqualFold(hostname(logged), []byte(h))
}

// A Since picks the lines from a time on. The zero value picks all.
type Since struct {
	start          timestamp
	isSet, hasZone bool
}

// Set reads a date or a time. One with no zone is by the log's own clock.
func (s *Since) Set(text string) error {
	if s.start, s.hasZone, s.isSet = parseTime(strings.TrimSpace(text)); !s.isSet {
		return errors.New("give a date or time such as 2026-03-01, 2026-03-01T14:30 or 2026-03-01T14:30:00+01:00")
	}
	return nil
}

func (s Since) admits(t timestamp) bool {
	if s.hasZone {
		return t.utc >= s.start.utc
	}
	return !s.isSet || t.local >= s.start.local
}
