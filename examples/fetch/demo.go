package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/robots/robots/robotshttp"
)

const demoRobots = `License: https://example.com/license.xml

User-agent: *
Content-Signal: search=yes, ai-input=yes, ai-train=no
Content-Usage: train-ai=n
Disallow: /members/ # ask us for an API key
`

func demo() {
	mux := http.NewServeMux()
	mux.HandleFunc("/robots.txt", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, demoRobots) })
	mux.HandleFunc("/news", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "It rained.") })
	mux.Handle("/archive", http.RedirectHandler("/members/archive", http.StatusFound))
	site := httptest.NewServer(mux)
	defer site.Close()
	for _, path := range []string{"/news", "/archive"} {
		show(fetch(context.Background(), new(robotshttp.Cache), site.URL+path))
	}
}
