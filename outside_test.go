package robots_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
)

// These tests use outside data, and are skipped without it.

func TestGoogleSuite(t *testing.T) {
	count := 0
	for dec := json.NewDecoder(bytes.NewReader(readFile(t, corpus.Path(t, "google-suite.jsonl")))); dec.More(); count++ {
		var c struct {
			Agent, URL      string
			Robots          []byte
			RFC9309, Google bool
		}
		if err := dec.Decode(&c); err != nil {
			t.Fatal(err)
		}
		expect(t, rfc, c.Robots, c.Agent, c.URL, c.RFC9309)
		expect(t, google, c.Robots, c.Agent, c.URL, c.Google)
	}
	equal(t, "expectations", count, 400)
}

func TestGoogleVerdicts(t *testing.T) {
	files := map[string][]byte{}
	for _, s := range corpus.Real(t) {
		files[s.Name] = s.Data
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(readFile(t, corpus.Path(t, "google-verdicts.jsonl.gz"))))
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for dec := json.NewDecoder(unzipped); dec.More(); {
		var c struct {
			File, Agent         string
			Allowed, Disallowed []string
		}
		if err := dec.Decode(&c); err != nil {
			t.Fatal(err)
		}
		g := google.Parse(files[c.File]).Group(c.Agent)
		for i, url := range slices.Concat(c.Allowed, c.Disallowed) {
			if count++; g.Allowed(url) != (i < len(c.Allowed)) {
				t.Errorf("%s, %s, %s: %v", c.File, c.Agent, url, g.Decide(url))
			}
		}
	}
	equal(t, "verdicts", count, 214907)
}

func TestRealFiles(t *testing.T) {
	var added []int // lines, for each file with a warning that Fix changes
	warned, mended, edits, total := 0, 0, 0, 0
	for _, s := range corpus.Sites(t) {
		findings := robots.Lint(s.Data)
		if len(only(findings, robots.AnalysisLimit)) > 0 {
			t.Errorf("%s reaches the analysis limit", s.Name)
		}
		checkLeaksAreReal(t, s.Data, findings)
		edits += checkEdits(t, s.Data, findings)
		checkAlso(t, s.Data)
		left := checkFix(t, s.Data, s.Links)
		if len(warnedAgents(findings)) > 0 {
			if warned++; len(warnedAgents(left)) == 0 {
				mended++
			}
			if fixed, _ := robots.Fix(s.Data); !bytes.Equal(fixed, s.Data) {
				lines := len(lineEnd.FindAll(fixed, -1)) - len(lineEnd.FindAll(s.Data, -1))
				added, total = append(added, lines), total+lines
			}
		}
		if t.Failed() {
			t.Fatal("in", s.Name)
		}
	}
	if mended == 0 || edits == 0 {
		t.Fatalf("%d files were mended, and %d edits tried", mended, edits)
	}
	slices.Sort(added)
	median := added[len(added)/2]
	t.Logf("Fix mends %d of %d files in full, with %d lines, at the median %d; %d findings' edits were tried", mended, warned, total, median, edits)
	if corpus.Available() && !testing.Short() && (mended*100 < warned*90 || median > 8) {
		t.Error("that is under 90%, or over 8 lines")
	}
}

func TestLargeRetailer(t *testing.T) {
	left := only(checkFix(t, readFile(t, corpus.Path(t, "large-retailer.txt")), nil), robots.MissingDisallow)
	for _, f := range left {
		if f.Severity == robots.Warning && (!strings.Contains(f.Message, "not fixed, because") || strings.Contains(f.Message, "too complex")) {
			t.Errorf("got %v; want a reason", f)
		}
	}
}
