package robots_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"slices"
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
	warned, mended := 0, 0
	for _, s := range corpus.Sites(t) {
		findings := robots.Lint(s.Data)
		if len(only(findings, robots.AnalysisLimit)) > 0 {
			t.Errorf("%s reaches the analysis limit", s.Name)
		}
		checkLeaksAreReal(t, s.Data, findings)
		left := checkFix(t, s.Data, s.Links)
		if len(warnedAgents(findings)) > 0 {
			if warned++; len(warnedAgents(left)) == 0 {
				mended++
			}
		}
		if t.Failed() {
			t.Fatal("in", s.Name)
		}
	}
	t.Logf("Fix mends %d of %d files in full", mended, warned)
	if corpus.Available() && !testing.Short() && mended*100 < warned*95 || mended == 0 {
		t.Error("that is under 95%")
	}
}
