package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
)

func Example() {
	main()
	// Output:
	// (the site serves its robots.txt)
	// fetched /
	// fetched /blog/
	// restarting
	// skipped /private/ - disallowed by line 2 (Disallow: /private/) in the * group
	// skipped /old - disallowed by line 2 (Disallow: /private/) in the * group
	// fetched /blog/first
}

func TestRunsGetPastABusyPageAndADamagedCache(t *testing.T) {
	var reached atomic.Bool
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, `<a href="/busy"></a><a href="/last"></a>`)
		case "/busy":
			w.WriteHeader(http.StatusServiceUnavailable)
		case "/last":
			reached.Store(true)
		}
	}))
	defer site.Close()
	dir := t.TempDir()
	for range 2 {
		if err := errors.Join(run(site.URL, dir, 10), os.Truncate(filepath.Join(dir, "robots.cache"), 30)); err != nil {
			t.Fatal(err)
		}
	}
	if !reached.Load() {
		t.Error("the last page was never fetched")
	}
}
