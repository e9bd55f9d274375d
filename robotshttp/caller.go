package robotshttp

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
)

// A caller is whoever asks a Cache for rules: a Transport, or the Cache's own user.
type caller struct {
	name
	base     http.RoundTripper
	minDelay time.Duration
}

// A name is what a crawler calls itself.
type name struct {
	header string // its User-Agent
	token  string // Transport.Token, which is usually empty
}

// key returns the product token in lower case. Names with the same key are the same agent.
func (n name) key() string { return agent.Key(robots.Token(cmp.Or(n.token, n.header))) }

// validate refuses a header that net/http would refuse. The fetch that it
// failed would otherwise count against the site, for all callers with this key.
func (n name) validate() error {
	if strings.ContainsFunc(n.header, func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7F }) {
		return fmt.Errorf("robotshttp: the User-Agent %q has a control character", n.header)
	}
	return nil
}

// roundTrip calls base, and forgives and refuses what http.Client does.
func roundTrip(base http.RoundTripper, req *http.Request) (*http.Response, error) {
	if base == nil {
		base = http.DefaultTransport
	}
	resp, err := base.RoundTrip(req)
	switch {
	case err != nil:
		return nil, err
	case resp == nil:
		return nil, errors.New("robotshttp: Base returned neither a response nor an error")
	}
	if err := fillBody(resp, req.Method); err != nil {
		return nil, err
	}
	return resp, nil
}

// fillBody gives a response with a nil Body an empty one, unless it should have had more.
func fillBody(resp *http.Response, method string) error {
	if resp.Body == nil && resp.ContentLength > 0 && method != http.MethodHead {
		return errors.New("robotshttp: the response has a length but no body")
	}
	if resp.Body == nil {
		resp.Body = http.NoBody
	}
	return nil
}
