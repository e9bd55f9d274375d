package report

import (
	"fmt"
	"hash/fnv"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/printable"
)

// Home is the project's address.
const Home = "https://github.com/robots/robots"

// The parts of SARIF 2.1.0 that code scanning services read.
type (
	sarifResult struct {
		RuleID       robots.Check      `json:"ruleId"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		Fixes        []sarifFix        `json:"fixes,omitempty"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		Physical sarifPlace `json:"physicalLocation"`
	}
	sarifPlace struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifLine     `json:"region,omitzero"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifSource struct {
		Location   sarifArtifact `json:"location"`
		Properties status        `json:"properties"`
	}
	sarifLine struct {
		StartLine int `json:"startLine"`
	}
	sarifFix struct {
		Changes []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion `json:"deletedRegion"`
		Inserted sarifText   `json:"insertedContent"`
	}
	// Some viewers take a region by its lines and columns, and others by its bytes.
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
		ByteOffset  int `json:"byteOffset"`
		ByteLength  int `json:"byteLength"`
	}
	sarifRule struct {
		ID      robots.Check `json:"id"`
		Short   sarifText    `json:"shortDescription"`
		Full    sarifText    `json:"fullDescription"`
		Help    sarifText    `json:"help"`
		HelpURI string       `json:"helpUri"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
	}
)

// In a SARIF message, square brackets make a link and braces a placeholder (3.11.5, 3.11.6).
var sarifEscapes = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(s string) sarifText { return sarifText{sarifEscapes.Replace(s)} }

// A sarif outputs its results first, so that they can be streamed.
type sarif struct {
	results       Array[sarifResult]
	seen          map[robots.Check]bool
	sources       map[string]status // by URI, since SARIF lists each only once
	notifications []sarifNotification
	failed        bool
}

func newSARIF(w *Writer) *sarif {
	w.WriteString(`{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{` +
		`"columnKind":"unicodeCodePoints","newlineSequences":["\r\n","\n","\r"],"results":`)
	return &sarif{results: Array[sarifResult]{W: w}, seen: map[robots.Check]bool{}, sources: map[string]status{}}
}

func (s *sarif) Add(in Input) {
	artifact := sarifArtifact{fileURI(in.Name)}
	if s.sources[artifact.URI] = in.status(); in.Absent() {
		s.notify("note", artifact, in.StatusText())
	}
	if len(in.Findings) == 0 {
		return
	}
	text, repeats := newPositions(in.Data), map[uint64]int{}
	for _, f := range in.Findings {
		// A fingerprint leaves out line numbers, so that an alert outlives edits elsewhere in the file.
		hash := fnv.New64a()
		fmt.Fprintf(hash, "%s\n%s", f.Check, text.body(f.Line))
		repeats[hash.Sum64()]++
		r := sarifResult{
			RuleID:       f.Check,
			Level:        []string{"note", "warning", "error"}[f.Severity],
			Message:      sarifMessage(fullText(f)),
			Locations:    []sarifLocation{{sarifPlace{artifact, sarifLine{f.Line}}}},
			Fingerprints: map[string]string{"primaryLocationLineHash": fmt.Sprintf("%016x:%d", hash.Sum64(), repeats[hash.Sum64()])},
		}
		if len(f.Edits) > 0 {
			change := sarifChange{Artifact: artifact}
			for _, e := range f.Edits {
				change.Replacements = append(change.Replacements, sarifReplacement{text.region(e.Start, e.End), sarifText{e.Text}})
			}
			r.Fixes = []sarifFix{{[]sarifChange{change}}}
		}
		s.results.Add(r)
		s.seen[f.Check] = true
	}
}

func (s *sarif) Fail(name string, err error) {
	artifact := sarifArtifact{fileURI(name)}
	s.sources[artifact.URI], s.failed = failure(err), true
	s.notify("error", artifact, err.Error())
}

func (s *sarif) notify(level string, about sarifArtifact, text string) {
	s.notifications = append(s.notifications,
		sarifNotification{level, sarifMessage(printable.String(text)), []sarifLocation{{sarifPlace{Artifact: about}}}})
}

func (s *sarif) End() {
	rules := []sarifRule{}
	describe := func(c robots.CheckInfo, page string) {
		if s.seen[c.ID] {
			rules = append(rules, sarifRule{c.ID, sarifMessage(c.Summary), sarifMessage(c.Summary + " " + c.Help), sarifMessage(c.Help),
				Home + "/blob/main/docs/" + page})
		}
	}
	for _, c := range robots.Checks() {
		describe(c, "checks.md#"+string(c.ID))
	}
	describe(policyCheck, "policies.md")
	w := s.results.W
	s.results.End()
	w.WriteString(`,"artifacts":`)
	sources := Array[sarifSource]{W: w}
	for _, uri := range slices.Sorted(maps.Keys(s.sources)) {
		sources.Add(sarifSource{sarifArtifact{uri}, s.sources[uri]})
	}
	sources.End()
	w.WriteString(`,"invocations":`)
	writeJSON(w, []sarifInvocation{{!s.failed, s.notifications}})
	w.WriteString(`,"tool":{"driver":{"name":"robots","informationUri":"` + Home + `","rules":`)
	writeJSON(w, rules)
	w.WriteString("}}}]}\n")
}

func fileURI(name string) string {
	if u, err := url.Parse(name); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		u.User = nil
		return u.String()
	}
	u := url.URL{Path: filepath.ToSlash(filepath.Clean(name))}
	if filepath.IsAbs(name) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
