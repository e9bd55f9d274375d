package robotshttp

import (
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	minLifetime  = time.Minute
	maxLifetime  = 24 * time.Hour // RFC 9309, 2.4
	firstBackOff = 30 * time.Second
	maxBackOff   = time.Hour
)

// lifetime returns how long an answer is good for, if its header says (RFC 9111, 4.2).
func lifetime(h http.Header, otherwise time.Duration) time.Duration {
	d, ok := maxAge(h)
	if !ok && len(h["Expires"]) > 0 {
		// An Expires that is no date, such as "0", means that it has passed.
		d, _ = untilDate(h, "Expires")
	} else if !ok {
		return otherwise
	}
	age, _ := seconds(h.Get("Age"))
	return min(max(d-age, minLifetime), maxLifetime)
}

// maxAge returns the shortest life that Cache-Control gives.
func maxAge(h http.Header) (shortest time.Duration, found bool) {
	for _, directive := range listItems(h, "Cache-Control") {
		if directive == "no-cache" || directive == "no-store" {
			return 0, true
		}
		if value, ok := strings.CutPrefix(directive, "max-age="); ok {
			if d, ok := seconds(strings.Trim(value, `"`)); ok && (!found || d < shortest) {
				shortest, found = d, true
			}
		}
	}
	return shortest, found
}

// shortestLife returns how long a copy lasts at least, where requests are an
// interval apart. Fetches take no turn, so this keeps them to a tenth of the traffic.
func shortestLife(interval time.Duration) time.Duration { return 10 * min(interval, maxLifetime/10) }

// backOff returns the wait after some failures in a row.
func backOff(failures int) time.Duration { return min(firstBackOff<<min(failures-1, 10), maxBackOff) }

// retryAfter returns the wait that a header asks for, up to 24 hours.
func retryAfter(h http.Header) (time.Duration, bool) {
	d, ok := seconds(h.Get("Retry-After"))
	if !ok {
		d, ok = untilDate(h, "Retry-After")
	}
	return min(d, maxLifetime), ok
}

// untilDate returns the time left until the date in a field. It goes by the
// server's own clock, which may be wrong, if the header gives that.
func untilDate(h http.Header, field string) (time.Duration, bool) {
	then, err := http.ParseTime(h.Get(field))
	if err != nil {
		return 0, false
	}
	now, err := http.ParseTime(h.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(then.Sub(now), 0), true
}

// seconds reads a count of seconds. One that is too large is the largest (RFC 9111, 1.2.2).
func seconds(s string) (time.Duration, bool) {
	n, err := strconv.ParseUint(s, 10, 64) // n is 0 for bad syntax, and the largest for overflow
	return time.Duration(min(n, math.MaxInt32)) * time.Second, err == nil || n > 0
}

// listItems returns the items of a comma-separated field, from all its lines, in lower case.
func listItems(h http.Header, field string) (items []string) {
	for item := range strings.SplitSeq(strings.Join(h.Values(field), ","), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, strings.ToLower(item))
		}
	}
	return items
}
