package audit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A jsonLine has the fields of all three formats. Those of nginx are chosen by
// its owner, who mostly names them after the variables that they hold.
type jsonLine struct {
	// Caddy
	TS      jsonTime    `json:"ts"`
	Logger  string      `json:"logger"`
	Request jsonRequest `json:"request"` // also nginx's

	// Cloudflare
	EdgeStartTimestamp     jsonTime
	ClientIP               string
	ClientRequestHost      string
	ClientRequestURI       string
	ClientRequestUserAgent *string

	// nginx
	TimeISO8601   jsonTime `json:"time_iso8601"`
	TimeLocal     jsonTime `json:"time_local"`
	Msec          jsonTime `json:"msec"`
	Time          jsonTime `json:"time"`
	Timestamp     jsonTime `json:"timestamp"`
	AtTimestamp   jsonTime `json:"@timestamp"`
	RemoteAddr    string   `json:"remote_addr"`
	Host          string   `json:"host"`
	HTTPHost      string   `json:"http_host"`
	ServerName    string   `json:"server_name"`
	RequestURI    string   `json:"request_uri"`
	URI           string   `json:"uri"`
	Args          string   `json:"args"`
	HTTPUserAgent *string  `json:"http_user_agent"`
	UserAgent     *string  `json:"user_agent"`
}

// A jsonRequest is Caddy's object, or nginx's request line.
type jsonRequest struct {
	caddyRequest
	line *string
}

type caddyRequest struct {
	ClientIP string `json:"client_ip"` // as a trusted proxy gave it
	RemoteIP string `json:"remote_ip"`
	Host     string `json:"host"`
	URI      string `json:"uri"`
	Headers  *struct {
		UserAgent [1]string `json:"User-Agent"`
	} `json:"headers"`
}

func (r *jsonRequest) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &r.line)
	}
	return json.Unmarshal(data, &r.caddyRequest)
}

// A jsonTime is a number or a string, not yet parsed.
type jsonTime string

func (t *jsonTime) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || string(data) == "null" {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = jsonTime(data)
	return nil
}

func (t jsonTime) parse() (timestamp, bool) {
	n, err := strconv.ParseFloat(string(t), 64)
	if err != nil {
		parsed, _, ok := parseTime(string(t))
		return parsed, ok
	}
	// The unit is the one that puts the time between 1973 and the year 5138.
	for _, perSecond := range []float64{1, 1e3, 1e6, 1e9} {
		if seconds := n / perSecond; seconds >= 1e8 && seconds < 1e11 {
			return timestamp{int64(seconds), int64(seconds)}, true
		}
	}
	return timestamp{}, false
}

var (
	errNotAccess   = errors.New("it is one of Caddy's own messages, not an entry of its access log")
	errNoTarget    = errors.New("it has no URL in request, request_uri or ClientRequestURI")
	errNoUserAgent = errors.New("it has no User-Agent in request.headers, http_user_agent or ClientRequestUserAgent")
	errNoTime      = errors.New("it has no readable time in ts, time_iso8601, time_local or EdgeStartTimestamp")
)

// parseJSON reads a line of Caddy, Cloudflare or nginx.
func parseJSON(line []byte, r *request) error {
	var j jsonLine
	// A field of an unexpected type is left empty, and matters only if it is missed below.
	if err := json.Unmarshal(line, &j); err != nil && !errors.As(err, new(*json.UnmarshalTypeError)) {
		return fmt.Errorf("it is not a whole JSON object (nginx needs escape=json): %w", err)
	}
	// Caddy logs a request that fails twice: once more as an error.
	if j.TS != "" && j.Logger != "" && !strings.HasPrefix(j.Logger, "http.log.access") {
		return errNotAccess
	}
	target, ok := j.target()
	if !ok {
		return errNoTarget
	}
	userAgent := cmp.Or(j.ClientRequestUserAgent, j.HTTPUserAgent, j.UserAgent)
	if headers := j.Request.Headers; headers != nil {
		userAgent = &headers.UserAgent[0]
	}
	if userAgent == nil {
		return errNoUserAgent
	}
	when, ok := cmp.Or(j.EdgeStartTimestamp, j.TimeISO8601, j.TimeLocal, j.TS, j.AtTimestamp, j.Timestamp, j.Time, j.Msec).parse()
	if !ok {
		return errNoTime
	}
	*r = request{
		time:      when,
		host:      []byte(cmp.Or(j.Request.Host, j.ClientRequestHost, j.Host, j.HTTPHost, j.ServerName)),
		client:    []byte(cmp.Or(j.Request.ClientIP, j.Request.RemoteIP, j.ClientIP, j.RemoteAddr)),
		target:    target,
		userAgent: []byte(*userAgent),
	}
	return nil
}

func (j *jsonLine) target() ([]byte, bool) {
	switch uri := cmp.Or(j.Request.URI, j.ClientRequestURI, j.RequestURI); {
	case uri != "":
		return []byte(uri), true
	case j.Request.line != nil:
		return targetOf([]byte(*j.Request.line)), true
	case j.Args != "" && !strings.Contains(j.URI, "?"):
		return []byte(j.URI + "?" + j.Args), j.URI != ""
	}
	return []byte(j.URI), j.URI != ""
}
