package robotshttp

import (
	"errors"
	"fmt"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/printable"
)

var (
	// ErrDisallowed matches a [DisallowedError] and an [UnreachableError]: the
	// URL must not be fetched, and was not. A [TooSoonError] does not match,
	// since its URL may be fetched later.
	ErrDisallowed = errors.New("disallowed by robots.txt")

	// ErrUnreachable matches an [UnreachableError]: no rule is known to forbid
	// the URL, so it is worth trying later.
	ErrUnreachable = errors.New("robots.txt is unreachable")

	// ErrNoUserAgent means that there is no agent to choose a group by.
	ErrNoUserAgent = errors.New("robotshttp: no agent to check: set UserAgent, or the request's User-Agent header")

	errPaused = errors.New("the site has asked for a pause")
)

// A DisallowedError says that the site's rules forbid a URL.
type DisallowedError struct {
	Agent    string
	Decision robots.Decision
}

// Error returns the decision and its grounds.
func (e *DisallowedError) Error() string { return "robots.txt: " + e.Decision.String() }

// Is reports whether target is [ErrDisallowed].
func (e *DisallowedError) Is(target error) bool { return target == ErrDisallowed }

// An UnreachableError says that a robots.txt could not be had and there is no
// earlier copy, so its whole origin is disallowed for now (RFC 9309, 2.3.1.4).
type UnreachableError struct {
	URL     string    // of the robots.txt
	Status  int       // of the answer, if that is the cause
	Err     error     // the cause; callers that come after the fetch get a summary of it
	RetryAt time.Time // when it will be asked for again
}

// Error returns the address and the cause.
func (e *UnreachableError) Error() string {
	return printable.String(fmt.Sprintf("%s is unreachable (%v), so crawlers must fetch nothing from the site for now", e.URL, e.Err))
}

// Is reports whether target is [ErrDisallowed] or [ErrUnreachable].
func (e *UnreachableError) Is(target error) bool {
	return target == ErrDisallowed || target == ErrUnreachable
}

// Unwrap returns the cause.
func (e *UnreachableError) Unwrap() error { return e.Err }

// Timeout reports whether the cause is a time-out.
func (e *UnreachableError) Timeout() bool { return isTimeout(e.Err) }

// A TooSoonError says that a request's turn would come after its deadline or
// after [Transport.MaxWait]. The request was not sent.
type TooSoonError struct {
	Delay   time.Duration // between requests; zero if only a pause is in the way
	RetryAt time.Time     // when a turn is expected to be free
}

// Error returns the delay and the time to retry.
func (e *TooSoonError) Error() string {
	why := "the site has asked for a pause"
	if e.Delay > 0 {
		why = fmt.Sprintf("requests to the site are %v apart", e.Delay)
	}
	return fmt.Sprintf("%s, and the wait would be too long; retry at %s", why, e.RetryAt.Format(time.RFC3339))
}
