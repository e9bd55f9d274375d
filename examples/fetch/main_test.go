package main

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func Example() {
	demo()
	// Output:
	// {"status":200,"text":"It rained.","robotsStatus":200,"signals":{"ai-input":"yes","ai-train":"no","search":"yes"},"usage":{"train-ai":"n"},"licenses":["https://example.com/license.xml"]}
	// {"refused":"disallowed by line 6 (Disallow: /members/) in the * group","line":"Disallow: /members/ # ask us for an API key"}
}

func TestRobotsStatus(t *testing.T) {
	for status, wantRefusal := range map[int]bool{403: false, 404: false, 503: true} {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
		defer site.Close()
		if r := run(t.TempDir(), site.URL); r.RobotsStatus != status || (r.Refused != "") != wantRefusal || r.RetryAt.IsZero() == wantRefusal {
			t.Errorf("%d: got %+v", status, r)
		}
	}
}

func TestTheNextRunKeepsAPause(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/robots.txt" {
			w.Header().Set("Retry-After", "600")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}))
	defer site.Close()
	dir := t.TempDir()
	if first, second := run(dir, site.URL), run(dir, site.URL); first.RetryAfter != "600" || second.Status != 0 || second.RetryAt.IsZero() {
		t.Errorf("got %+v, then %+v", first, second)
	}
}
