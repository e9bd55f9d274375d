package robotshttp

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// An answer is a response to GET /robots.txt, read and closed.
type answer struct {
	status  int
	address string
	header  http.Header
	body    []byte // decoded; empty unless the status is 2xx
	validators
}

// readAnswer reads a response by RFC 9309, 2.3.1. An error means unreachable.
// It calls reserve with each amount of memory that it is about to take.
func readAnswer(resp *http.Response, limit int, reserve func(bytes int) error) (a answer, err error) {
	a = answer{status: resp.StatusCode, header: resp.Header}
	switch class := a.status / 100; {
	case a.status == http.StatusPartialContent && !isWholeRange(a.header.Get("Content-Range")):
		err = errors.New("only a part of it was sent")
	case class == 2:
		a.body, err = readBody(resp, limit, reserve)
	case class != 3 && class != 4, a.status == http.StatusTooManyRequests, a.notModified():
		err = fmt.Errorf("status %d", a.status)
	}
	return a, err
}

func isWholeRange(contentRange string) bool {
	var last, length int64
	_, err := fmt.Sscanf(contentRange, "bytes 0-%d/%d", &last, &length)
	return err == nil && last == length-1
}

func (a answer) notModified() bool { return a.status == http.StatusNotModified }

func (a answer) isRedirect() bool { return a.status/100 == 3 && !a.notModified() }

// unreachable returns the error for some failures in a row, of which a is the last.
func (a answer) unreachable(u *url.URL, cause error, failures int) *UnreachableError {
	asked, _ := retryAfter(a.header)
	e := &UnreachableError{URL: u.Redacted(), Err: cause, RetryAt: time.Now().Add(max(asked, backOff(failures)))}
	if a.status/100 != 2 {
		e.Status = a.status
	}
	return e
}

// validators let the server at a URL say that a copy is still good.
type validators struct{ url, etag, lastModified string }

// validatorsOf returns those of a response, unless they are too long to be worth keeping.
func validatorsOf(address string, h http.Header) validators {
	v := validators{address, h.Get("ETag"), h.Get("Last-Modified")}
	if len(v.url)+len(v.etag)+len(v.lastModified) > 2<<10 {
		return validators{}
	}
	return validators{v.url, strings.Clone(v.etag), strings.Clone(v.lastModified)}
}
