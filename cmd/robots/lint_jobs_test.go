package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/robots/robots/internal/report"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestEverySiteHasAStatus(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if status, err := strconv.Atoi(strings.TrimSuffix(path.Base(r.URL.Path), ".txt")); err == nil {
			w.WriteHeader(status)
			return
		}
		_, _ = io.WriteString(w, leaky)
	})
	list := strings.ReplaceAll("Rank,Site\n1,S/200.txt\n2,S/403.txt\n3,S/404.txt\n4,oops\n5,S/503.txt\n6,S\n7,S/page\n", ",S/", ","+site+"/")
	list = strings.Replace(list, ",S\n", ","+site+"\n", 1)
	type status struct {
		Status     string
		HTTPStatus int
	}
	type row struct {
		File, Check string
		Status      status
	}
	rowsOf := func(r result) (rows []row) {
		statuses := decode[[]status](t, r)
		for i, f := range decode[[]struct{ File, Check string }](t, r) {
			rows = append(rows, row{strings.TrimPrefix(f.File, site), f.Check, statuses[i]})
		}
		return rows
	}
	want := []row{
		{"/200.txt", "source", status{"ok", 200}}, {"/403.txt", "source", status{"absent", 403}}, {"/404.txt", "source", status{"absent", 404}},
		{"standard input", "source", status{"unreadable", 0}}, {"/503.txt", "source", status{"unreachable", 503}},
		{"/robots.txt", "source", status{"ok", 200}}, {"/robots.txt", "missing-disallow", status{}},
	}
	r := robotsWith(list, "lint", "-sites", "-", "-format", "json")
	r.expect(t, 2, `line 5: "oops" is neither`, "robots: 6 sources: 1 passed, 1 failed, 2 absent, 2 could not be read\n")
	equal(t, "JSON", rowsOf(r), want)
	equal(t, "JSON for arguments", rowsOf(robotsWith("", "lint", "-format", "json", site+"/200.txt", site+"/404.txt", site+"/503.txt")), []row{want[2], want[4]})

	type artifact struct {
		Location   struct{ URI string }
		Properties status
	}
	got := map[string]status{}
	for _, a := range decode[struct {
		Runs [1]struct{ Artifacts []artifact }
	}](t, robotsWith(list, "lint", "-sites", "-", "-format", "sarif")).Runs[0].Artifacts {
		got[strings.TrimPrefix(a.Location.URI, site)] = a.Properties
	}
	for _, row := range want[:6] {
		equal(t, "SARIF for "+row.File, got[strings.ReplaceAll(row.File, " ", "%20")], row.Status)
	}

	robotsWith(site+"/404.txt", "lint", "-sites", "-").expect(t, 0, "1 absent")
	robotsWith(site, "lint", "-sites", "-").expect(t, 1, "/robots.txt:3: warning")
	robotsWith("", "lint", "-sites", "-").expect(t, 2, "no site")
	robotsWith(strings.TrimPrefix(site, "http://"), "lint", "-sites", "-").expect(t, 2, strings.Replace(site, "http", "https", 1)+"/robots.txt is unreachable")
	robotsWith("", "lint", "-format", "json", "-sites", "none.csv").expect(t, 2, `{"file":"none.csv","check":"source","severity":"error"`)
	withPassword := strings.Replace(site, "//", "//me:secret@", 1)
	r = robotsWith(withPassword, "lint", "-format", "json", withPassword, "-sites", "-")
	equal(t, "shows a password", strings.Contains(r.Stdout+r.Stderr, "secret"), false)
}

func numberedSites(site string, n int) (list string) {
	for i := range n {
		list += fmt.Sprintf("%s/%d.txt\n", site, i)
	}
	return list
}

func TestFetchesAreBounded(t *testing.T) {
	const jobs = 5
	var active atomic.Int64
	full := make(chan struct{})
	release := sync.OnceFunc(func() { close(full) })
	site := serve(t, func(http.ResponseWriter, *http.Request) {
		defer active.Add(-1)
		switch n := active.Add(1); {
		case n > jobs:
			t.Errorf("%d fetches at once", n)
		case n == jobs:
			release()
		}
		<-full // so fewer at once would time out
	})
	robotsWith(numberedSites(site, 200), "lint", "-sites", "-", "-jobs", strconv.Itoa(jobs)).expect(t, 0, "200 passed")
}

func TestLintStopsWhenOutputFails(t *testing.T) {
	var fetches atomic.Int64
	site := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		fetches.Add(1)
		_, _ = io.WriteString(w, leaky)
	})
	_, closed := io.Pipe()
	closed.Close()
	status := run([]string{"lint", "-jobs", "2", "-sites", "-"}, strings.NewReader(numberedSites(site, 2000)), closed, io.Discard)
	equal(t, "stopped early with status 2", status == 2 && fetches.Load() < 1000, true)
}

// A screen tells when it is first written to.
type screen struct {
	strings.Builder
	written func()
}

func (s *screen) Write(p []byte) (int, error) {
	s.written()
	return s.Builder.Write(p)
}

func TestProgressWhileASiteIsSlow(t *testing.T) {
	shown := make(chan struct{})
	site := serve(t, func(http.ResponseWriter, *http.Request) { <-shown })
	terminal := &screen{written: sync.OnceFunc(func() { close(shown) })}
	a := &app{out: &report.Writer{Writer: bufio.NewWriter(io.Discard)}}
	for j := range a.lintAll(slices.Values([]*lintJob{{arg: site}}), 1, report.NewProgress(terminal)) {
		equal(t, "error", j.err, nil)
	}
	const erase = "\r\x1b[K"
	if got := terminal.String(); !strings.HasPrefix(got, erase+"0 done; waiting for "+site) || !strings.HasSuffix(got, erase) {
		t.Errorf("the terminal got %q", got)
	}
}
