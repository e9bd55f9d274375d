// Fetch is a tool for an AI agent. Given a URL, it prints as JSON either the
// page and what the site says about its use, or why it was not fetched. With no
// URL it runs offline, against a site that it serves itself. It keeps each site's
// rules and last visit in the user's cache folder, so that runs in a row are polite too.
// Runs at the same moment share no pace: for that, serve them from one process.
//
// It fetches from any address. Before a model may choose the URL, give the
// Transport a Base whose dialer refuses those of your own network.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/robots/robots/robotshttp"
)

const userAgent = "ExampleAgent/1.0 (+https://example.com/agent)"

func main() {
	if len(os.Args) == 1 {
		demo()
		return
	} else if len(os.Args) > 2 {
		log.Fatal("usage: fetch [URL]")
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		log.Fatal(err)
	}
	if r := run(filepath.Join(dir, "example-agent"), os.Args[1]); !show(r) || r.Refused != "" || r.Failed != "" {
		os.Exit(1)
	}
}

// run is fetch with a cache that lasts from one run to the next, in a folder.
func run(dir, address string) result {
	cache, name := new(robotshttp.Cache), filepath.Join(dir, "robots.cache")
	load := func() {
		if saved, err := os.ReadFile(name); err == nil {
			if err := cache.Load(bytes.NewReader(saved)); err != nil {
				log.Print(err)
			}
		}
	}
	load()
	r := fetch(context.Background(), cache, address)
	load() // to keep what another run has saved meanwhile
	var saved bytes.Buffer
	if err := errors.Join(cache.Save(&saved), os.MkdirAll(dir, 0o700), os.WriteFile(name, saved.Bytes(), 0o600)); err != nil {
		log.Print(err)
	}
	return r
}

func show(r result) (ok bool) { return json.NewEncoder(os.Stdout).Encode(r) == nil }

type result struct {
	Refused string    `json:"refused,omitempty"`
	Line    string    `json:"line,omitempty"` // of robots.txt, with its owner's comment
	RetryAt time.Time `json:"retryAt,omitzero"`
	Failed  string    `json:"failed,omitempty"`

	Status     int    `json:"status,omitempty"`
	RetryAfter string `json:"retryAfter,omitempty"` // as the site sent it
	Text       string `json:"text,omitempty"`       // the first 100 kB

	RobotsStatus int               `json:"robotsStatus,omitempty"` // a 403 here often means that the site wants no agents
	Signals      map[string]string `json:"signals,omitempty"`
	Usage        map[string]string `json:"usage,omitempty"`
	Licenses     []string          `json:"licenses,omitempty"`
}

func fetch(ctx context.Context, cache *robotshttp.Cache, address string) result {
	// An agent has a user waiting, so it would rather be told to come back.
	transport := &robotshttp.Transport{UserAgent: userAgent, Cache: cache, MaxWait: 5 * time.Second, Timeout: 30 * time.Second}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return result{Failed: err.Error()}
	}
	resp, err := (&http.Client{Transport: transport}).Do(req)
	if err != nil {
		return explain(ctx, transport, err)
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(io.LimitReader(resp.Body, 100_000))
	if err != nil {
		return result{Failed: err.Error()}
	}

	address = resp.Request.URL.String() // a redirect may have led to another site, with other wishes
	fetched, err := transport.GetCopy(ctx, address)
	if err != nil {
		return explain(ctx, transport, err)
	}
	group := fetched.Group()
	r := result{
		Status: resp.StatusCode, RetryAfter: resp.Header.Get("Retry-After"), Text: string(text),
		RobotsStatus: fetched.Status, Signals: group.ContentSignals(address), Usage: group.ContentUsage(address),
	}
	for _, license := range group.Records("License") {
		r.Licenses = append(r.Licenses, license.Value)
	}
	return r
}

// explain tells a refusal from a failure.
func explain(ctx context.Context, transport *robotshttp.Transport, err error) result {
	var (
		failed      *url.Error
		disallowed  *robotshttp.DisallowedError
		unreachable *robotshttp.UnreachableError
		tooSoon     *robotshttp.TooSoonError
	)
	switch {
	case errors.As(err, &disallowed) && errors.As(err, &failed):
		fetched, _ := transport.GetCopy(ctx, failed.URL) // of the hop that was refused, so it is in the cache
		return result{Refused: disallowed.Decision.String(), Line: fetched.File.Line(disallowed.Decision.Rule.Line)}
	case errors.As(err, &unreachable):
		return result{Refused: unreachable.Error(), RetryAt: unreachable.RetryAt, RobotsStatus: unreachable.Status}
	case errors.As(err, &tooSoon):
		return result{Refused: tooSoon.Error(), RetryAt: tooSoon.RetryAt}
	}
	return result{Failed: err.Error()}
}
