// Package corpus supplies robots.txt files to tests and benchmarks: real ones,
// generated ones, and ones built to be as slow as possible.
package corpus

import (
	"archive/zip"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Env is the variable that names a folder of outside data. Tests that need
// the data are skipped without it.
const Env = "ROBOTS_TESTDATA"

// A Site is a robots.txt and some links to ask it about.
type Site struct {
	Name  string
	Data  []byte
	Links []string
}

// Path returns the path of a file of outside data, or skips the test.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	if !Available() {
		tb.Skip(Env + " is not set")
	}
	return filepath.Join(os.Getenv(Env), name)
}

// Real returns the real files in order of name, or skips the test.
func Real(tb testing.TB) []Site {
	tb.Helper()
	Path(tb, "")
	sites, err := readSites()
	if err != nil {
		tb.Fatal(err)
	}
	return sites
}

// Sites returns the real files if they are there, and generated ones if not or with -short.
func Sites(tb testing.TB) []Site {
	tb.Helper()
	if !Available() || testing.Short() {
		return Generated(600)
	}
	return Real(tb)
}

// readSites reads sites.zip, which holds robots/HOST with links/HOST, and recent/NAME.
var readSites = sync.OnceValues(func() ([]Site, error) {
	archive, err := zip.OpenReader(filepath.Join(os.Getenv(Env), "sites.zip"))
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	names, err := fs.Glob(archive, "r*/*")
	if err != nil {
		return nil, err
	}
	sites := make([]Site, len(names))
	for i, name := range names {
		data, err := fs.ReadFile(archive, name)
		if err != nil {
			return nil, err
		}
		sites[i] = Site{Name: name, Data: data}
		if path.Dir(name) == "robots" {
			links, err := fs.ReadFile(archive, "links/"+path.Base(name))
			if err != nil {
				return nil, err
			}
			sites[i].Links = strings.FieldsFunc(string(links), func(r rune) bool { return r == '\n' })
		}
	}
	return sites, nil
})

// Available reports whether the outside data is there.
func Available() bool { return os.Getenv(Env) != "" }
