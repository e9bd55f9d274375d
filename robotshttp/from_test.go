package robotshttp_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/robotshttp"
)

// meaning names what some rules and their error come to.
func meaning(file *robots.Robots, err error) string {
	switch g := file.Group(bot); {
	case err != nil && g.Allowed("/"):
		return "an error with rules that allow"
	case err != nil:
		return outcome(err)
	case g.Allowed("/private"):
		return "no rules"
	}
	return "rules"
}

func TestFromResponseAgreesWithTheFetch(t *testing.T) {
	for status := 99; status < 700; status++ {
		want := meaning(new(web).answer(status, rules).cache().Get(t.Context(), page))
		equal(t, http.StatusText(status), meaning(robotshttp.FromResponse(respond(status, rules))), want) //nolint:bodyclose // it is a string
	}
}

func TestFromStatus(t *testing.T) {
	for want, statuses := range map[string][]int{
		"rules":       {200, 203},
		"no rules":    {400, 401, 403, 404, 410},
		"unreachable": {0, 100, 206, 301, 304, 429, 500, 503, 999},
	} {
		for _, status := range statuses {
			equal(t, http.StatusText(status), meaning(robotshttp.FromStatus(status, []byte(rules))), want)
		}
	}
	file, _ := robotshttp.FromStatus(200, make([]byte, robots.DefaultMaxBytes+1))
	equal(t, "truncated", file.Truncated(), true)
}

//nolint:bodyclose // the bodies are strings
func TestFromResponse(t *testing.T) {
	brokenOff := io.NopCloser(io.MultiReader(strings.NewReader("User-agent: *\n"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	for name, resp := range map[string]*http.Response{
		"none":         nil,
		"not followed": respond(301, "", "Location", "https://www.example.com/robots.txt"),
		"broken off":   {StatusCode: 200, Body: brokenOff},
		"undecodable":  respond(200, rules, "Content-Encoding", "br"),
		"body lost":    {StatusCode: 200, ContentLength: 9},
		"read already": {StatusCode: 200, ContentLength: 9, Body: io.NopCloser(strings.NewReader(""))},
		"HEAD":         {StatusCode: 200, Request: httptest.NewRequest(http.MethodHead, "/robots.txt", nil)},
	} {
		equal(t, name, meaning(robotshttp.FromResponse(resp)), "unreachable")
	}
	equal(t, "no body", meaning(robotshttp.FromResponse(&http.Response{StatusCode: 200})), "no rules")

	busy := respond(503, "", "Retry-After", "7200")
	busy.Request = httptest.NewRequest(http.MethodGet, "https://me:secret@example.com/robots.txt", nil)
	_, err := robotshttp.FromResponse(busy)
	var unreachable *robotshttp.UnreachableError
	if !errors.As(err, &unreachable) || unreachable.Status != 503 || time.Until(unreachable.RetryAt) < time.Hour ||
		unreachable.URL != "https://me:xxxxx@example.com/robots.txt" {
		t.Errorf("got %#v", err)
	}
}

func TestRulesThatComeWithAnErrorAreTheCallersOwn(t *testing.T) {
	file, _ := robotshttp.FromStatus(503, nil)
	equal(t, "error", json.Unmarshal([]byte(`{"version":1,"dialect":"rfc9309","text":""}`), file), nil)
	equal(t, "the next caller's", meaning(robotshttp.FromStatus(503, nil)), "unreachable")
}
