package robotshttp

import (
	"net/http"
	"net/url"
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

// lifetime returns how long the answer is good for, if it says.
func (a answer) lifetime(otherwise time.Duration) time.Duration {
	for directive := range strings.SplitSeq(strings.ToLower(strings.Join(a.header.Values("Cache-Control"), ",")), ",") {
		if value, ok := strings.CutPrefix(strings.TrimSpace(directive), "max-age="); ok {
			if d, ok := seconds(strings.Trim(value, `"`)); ok {
				return max(d, minLifetime)
			}
		}
	}
	return otherwise
}

// unreachable returns the error for some failures in a row, of which a is the last.
func (a answer) unreachable(u *url.URL, cause error, failures int) *UnreachableError {
	wait := min(firstBackOff<<min(failures-1, 10), maxBackOff)
	retryAfter := a.header.Get("Retry-After")
	if d, ok := seconds(retryAfter); ok {
		wait = max(wait, d)
	} else if t, err := http.ParseTime(retryAfter); err == nil {
		wait = max(wait, min(time.Until(t), maxLifetime))
	}
	e := &UnreachableError{URL: u.Redacted(), Err: cause, RetryAt: time.Now().Add(wait)}
	if a.status/100 != 2 {
		e.Status = a.status
	}
	return e
}

// seconds reads a header's count of seconds, up to maxLifetime.
func seconds(s string) (time.Duration, bool) {
	n, err := strconv.ParseUint(s, 10, 64) // n is 0 for bad syntax, and the largest for overflow
	return time.Duration(min(n, uint64(maxLifetime/time.Second))) * time.Second, err == nil || n > 0
}
