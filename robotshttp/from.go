package robotshttp

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/pattern"
)

// FromResponse returns the rules of an answer to GET /robots.txt, for a caller
// that fetches the file for itself. It takes the answer as the package's own
// fetch does: a 2xx has its rules, a 4xx other than 429 has none, and anything
// else means that the file is unreachable. So does a redirect that the caller
// has not followed, or a nil response, which is what a failed request leaves.
// A 3xx with no Location leads nowhere, and counts as 404.
//
// The error is an [UnreachableError], and with it come rules that disallow
// everything. The body must be unread. FromResponse reads it up to the size
// limit, and does not close it.
func FromResponse(resp *http.Response) (*robots.Robots, error) {
	address := &url.URL{Path: pattern.RobotsTxt}
	if resp == nil {
		return disallowAll(), answer{}.unreachable(address, errors.New("there was no response"), 1)
	}
	if resp.Request != nil && resp.Request.URL != nil {
		address = resp.Request.URL
	}
	var a answer
	err := fillBody(resp, http.MethodGet)
	if err == nil {
		a, err = readAnswer(resp, robots.DefaultMaxBytes, func(int) error { return nil })
	}
	switch {
	case err != nil:
	case a.isRedirect() && a.header.Get("Location") != "":
		err = errNotFollowed
	case a.status/100 == 2 && resp.Request != nil && resp.Request.Method == http.MethodHead:
		err = errors.New("it was asked for with HEAD, so its text was not sent")
	default:
		return robots.Parse(a.body), nil
	}
	return disallowAll(), a.unreachable(address, err, 1)
}

var errNotFollowed = errors.New("it redirects, and that was not followed to its end")

// FromStatus is [FromResponse] for a status and a body. With no header to go by,
// it takes any 3xx for a redirect that was not followed, and a 206 for a part.
func FromStatus(status int, body []byte) (*robots.Robots, error) {
	if a := (answer{status: status}); a.isRedirect() {
		return disallowAll(), a.unreachable(&url.URL{Path: pattern.RobotsTxt}, errNotFollowed, 1)
	}
	return FromResponse(&http.Response{StatusCode: status, ContentLength: int64(len(body)), Body: io.NopCloser(bytes.NewReader(body))})
}
