// Package record reads the values of the records that extend robots.txt.
package record

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/robots/robots/internal/lines"
)

// The keys of the records that have a meaning here.
const (
	CrawlDelay    = "Crawl-delay"
	RequestRate   = "Request-rate"
	VisitTime     = "Visit-time"
	ContentSignal = "Content-Signal"
	ContentUsage  = "Content-Usage"
	License       = "License"
)

// Is reports whether a key as written counts as name, in any case.
func Is(key, name string) bool {
	return len(key) >= len(name) && strings.EqualFold(key[:len(name)], name) && lines.IsEnding(key[len(name):])
}

var units = map[string]string{
	"": "s", "s": "s", "sec": "s", "secs": "s", "second": "s", "seconds": "s", "ms": "ms",
	"m": "m", "min": "m", "mins": "m", "minute": "m", "minutes": "m",
	"h": "h", "hour": "h", "hours": "h", "d": "d", "day": "d", "days": "d",
}

// Duration reads a length of time such as "10", "0.5", "1,5" or "10s". One too
// long to hold becomes the longest there is: its writer wanted no haste.
func Duration(s string) (time.Duration, bool) {
	rest := strings.TrimLeft(s, "0123456789.,")
	number := s[:len(s)-len(rest)]
	unit, known := units[strings.ToLower(strings.TrimSpace(rest))]
	whole, fraction, _ := strings.Cut(strings.Replace(number, ",", ".", 1), ".")
	ambiguous := strings.Contains(number, ",") && len(fraction) == 3 && strings.Trim(whole, "0") != "" // 1,000
	if !known || ambiguous || whole+fraction == "" || strings.ContainsAny(whole+fraction, ".,") {
		return 0, false
	}
	scale := time.Duration(1)
	if unit == "d" {
		unit, scale = "h", 24
	}
	d, err := time.ParseDuration(whole + "." + fraction + unit)
	if err != nil || d > math.MaxInt64/scale {
		return math.MaxInt64, true
	}
	return d * scale, true
}

// Rate reads "N/T", then perhaps a Window: N requests in the time T.
func Rate(s string) (requests int, per, from, until time.Duration, ok bool) {
	count, period, _ := strings.Cut(s, "/")
	requests, err := strconv.Atoi(strings.TrimSpace(count))
	period = strings.TrimSpace(period)
	if dash := strings.IndexByte(period, '-'); dash >= 0 {
		gap := strings.LastIndexAny(strings.TrimSpace(period[:dash]), " \t")
		if from, until, ok = Window(period[gap+1:]); !ok {
			return 0, 0, 0, 0, false
		}
		period = period[:gap+1]
	}
	if period != "" && period[0] > '9' { // "10/m"
		period = "1" + period
	}
	per, ok = Duration(period)
	return requests, per, from, until, ok && err == nil && requests > 0 && per > 0
}

// Window reads a part of the day, "0600-0845" or "06:00-08:45", as times since midnight.
func Window(s string) (from, until time.Duration, ok bool) {
	a, b, _ := strings.Cut(s, "-")
	from, okFrom := timeOfDay(a)
	until, okUntil := timeOfDay(b)
	return from, until, okFrom && okUntil
}

func timeOfDay(s string) (time.Duration, bool) {
	s = strings.Replace(strings.TrimSpace(s), ":", "", 1)
	n, err := strconv.ParseUint(s, 10, 16)
	ok := err == nil && len(s) >= 3 && n <= 2400 && n%100 < 60
	return time.Duration(n/100)*time.Hour + time.Duration(n%100)*time.Minute, ok
}

// A Signal is one "label=value" of a Content-Signal, in lower case.
type Signal struct{ Label, Value string }

// Signals reads "[/path] label=value, ...". It skips what it cannot read, and
// then ok is false.
func Signals(s string) (path string, signals []Signal, ok bool) {
	if gap := strings.IndexAny(s, " \t"); gap > 0 && (s[0] == '/' || s[0] == '*') {
		path, s = s[:gap], s[gap:]
	}
	ok = true
	for item := range strings.SplitSeq(strings.ToLower(s), ",") {
		label, value, _ := strings.Cut(item, "=")
		label, value = strings.TrimSpace(label), strings.TrimSpace(value)
		if label != "" && value != "" && !strings.ContainsAny(label+value, " \t=/") {
			signals = append(signals, Signal{label, value})
		} else if strings.TrimSpace(item) != "" {
			ok = false
		}
	}
	return path, signals, ok && len(signals) > 0
}
