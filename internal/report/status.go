package report

import (
	"errors"
	"fmt"
	"net/url"

	"github.com/robots/robots/robotshttp"
)

// A status says what came of reading an input.
type status struct {
	State state `json:"status,omitempty"`
	HTTP  int   `json:"httpStatus,omitempty"`
}

type state string

const (
	stateOK          state = "ok"
	stateAbsent      state = "absent"      // crawlers may fetch everything (RFC 9309, 2.3.1.3)
	stateUnreachable state = "unreachable" // crawlers may fetch nothing (2.3.1.4)
	stateUnreadable  state = "unreadable"  // a file that cannot be opened, or a bad address
)

// Absent reports whether the input's site answered that it has no robots.txt.
func (in Input) Absent() bool { return in.HTTPStatus/100 > 2 }

// StatusText says how the input's site answered, in words that can follow its name.
func (in Input) StatusText() string {
	const meaning = ", which crawlers take as no rules: everything is allowed"
	switch {
	case in.HTTPStatus == 0:
		return "was read"
	case in.HTTPStatus/100 == 3:
		return "redirects to nowhere" + meaning
	case in.Absent():
		return fmt.Sprint("answered ", in.HTTPStatus, meaning)
	}
	return fmt.Sprint("answered ", in.HTTPStatus)
}

func (in Input) status() status {
	if in.Absent() {
		return status{stateAbsent, in.HTTPStatus}
	}
	return status{stateOK, in.HTTPStatus}
}

func failure(err error) status {
	if unreachable := new(robotshttp.UnreachableError); errors.As(err, &unreachable) {
		return status{stateUnreachable, unreachable.Status}
	}
	return status{State: stateUnreadable}
}

func withoutCredentials(name string) string {
	if u, err := url.Parse(name); err == nil && u.User != nil {
		u.User = nil
		return u.String()
	}
	return name
}
