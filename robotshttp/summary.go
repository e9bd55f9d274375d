package robotshttp

import (
	"context"
	"errors"
	"net"
	"reflect"
	"strings"
)

const (
	maxErrorText = 256
	summaryBytes = 512 + 4*maxErrorText
)

// A summary is what the cache keeps of an error. The error itself can refer to
// anything that a server sent: a TLS error holds the whole chain of certificates.
type summary struct {
	text    string
	timeout bool
	cause   error // the innermost error, if it is known to be small
}

func (s *summary) Error() string { return s.text }
func (s *summary) Timeout() bool { return s.timeout }
func (s *summary) Unwrap() error { return s.cause }

func summarize(err error) error {
	return &summary{shorten(err.Error()), isTimeout(err), smallCause(err)}
}

// smallCause returns what callers most often look for with errors.Is and
// errors.As: a DNS error, an error number, or a value made by errors.New.
func smallCause(err error) error {
	var dns *net.DNSError
	if errors.As(err, &dns) {
		small := *dns
		small.UnwrapErr, small.Err, small.Name = nil, shorten(dns.Err), shorten(dns.Name)
		return &small
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return context.DeadlineExceeded
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	v := reflect.ValueOf(err)
	if v.CanInt() || v.CanUint() || v.Type() == reflect.TypeOf(errPaused) && len(err.Error()) <= maxErrorText {
		return err
	}
	return nil
}

func shorten(text string) string {
	if len(text) > maxErrorText {
		return strings.ToValidUTF8(text[:maxErrorText], "") + "…"
	}
	return strings.Clone(text)
}

func isTimeout(err error) bool {
	var timeout interface{ Timeout() bool }
	return errors.Is(err, context.DeadlineExceeded) || errors.As(err, &timeout) && timeout.Timeout()
}
