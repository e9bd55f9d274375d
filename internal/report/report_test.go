package report

import (
	"bufio"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/robots/robots"
)

type sarifRun struct {
	Results     []sarifResult
	Invocations []sarifInvocation
	Tool        struct{ Driver struct{ Rules []sarifRule } }
}

func sarifOf(t *testing.T, text string, failure error) sarifRun {
	t.Helper()
	var out strings.Builder
	w := &Writer{Writer: bufio.NewWriter(&out)}
	s := NewFindings(w, "sarif", false)
	s.Add(Input{Name: "robots.txt", Data: []byte(text), Findings: robots.Lint([]byte(text))})
	if failure != nil {
		s.Fail("other.txt", failure)
	}
	s.End()
	var log struct {
		Version string
		Runs    [1]sarifRun
	}
	if err := errors.Join(w.Flush(), json.Unmarshal([]byte(out.String()), &log)); err != nil || log.Version != "2.1.0" {
		t.Fatalf("%v in %s", err, out.String())
	}
	return log.Runs[0]
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestSARIF(t *testing.T) {
	const text = "\uFEFFUser-agent: *\r\nDisallow: /é/{id}\rDisallow: /a\nDisallow: /a\nDisallow: /a"
	run := sarifOf(t, text, nil)
	first := run.Results[0]
	equal(t, "result", []string{string(first.RuleID), first.Level}, []string{"invalid-pattern", "warning"})
	equal(t, "place", first.Locations, []sarifLocation{{sarifPlace{sarifArtifact{"robots.txt"}, sarifLine{2}}}})
	if !strings.HasPrefix(first.Message.Text, `"/é/{{id}}"`) {
		t.Errorf("braces are not doubled in %s", first.Message.Text)
	}
	var replacements []sarifReplacement
	for _, r := range run.Results {
		replacements = append(replacements, r.Fixes[0].Changes[0].Replacements...)
	}
	equal(t, "fixes", replacements, []sarifReplacement{
		{sarifRegion{2, 14, 2, 18, 32, 4}, sarifText{"*"}},
		{sarifRegion{4, 1, 5, 1, 50, 13}, sarifText{}},
		{sarifRegion{5, 1, 5, 13, 63, 12}, sarifText{}},
	})
	for i, id := range []robots.Check{robots.InvalidPattern, robots.DeadRule} {
		if r := run.Tool.Driver.Rules[i]; r.ID != id || r.Short.Text == "" || r.Full.Text == "" || r.Help.Text == "" {
			t.Errorf("got the rule %+v; want %s with its help", r, id)
		}
	}
	equal(t, "invocations", run.Invocations, []sarifInvocation{{Successful: true}})

	moved, seen := sarifOf(t, strings.Replace(text, "\r\n", "\n# more\n", 1), nil), map[string]bool{}
	for i, r := range run.Results {
		equal(t, "fingerprint of a moved line", moved.Results[i].Fingerprints, r.Fingerprints)
		seen[r.Fingerprints["primaryLocationLineHash"]] = true
	}
	equal(t, "different fingerprints", len(seen), 3)
}

func TestSARIFWithAFailure(t *testing.T) {
	run := sarifOf(t, "", errors.New("no [such] file\x1b"))
	equal(t, "results", run.Results, []sarifResult{})
	equal(t, "invocations", run.Invocations, []sarifInvocation{{false, []sarifNotification{
		{"error", sarifText{`no \[such\] file\x1b`}, []sarifLocation{{sarifPlace{Artifact: sarifArtifact{"other.txt"}}}}},
	}}})
}

func TestPasswordsStayOut(t *testing.T) {
	equal(t, "address", fileURI("https://me:secret@example.com/robots.txt"), "https://example.com/robots.txt")
}

func TestColourOnlyOnATerminal(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	t.Setenv("TERM", "xterm")
	equal(t, "painted", []string{(&Writer{Terminal: true}).paint(red, "x"), (&Writer{}).paint(red, "x")}, []string{"\x1b[31mx\x1b[0m", "x"})
}
