package main

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/robots/robots"
)

const home = "https://github.com/robots/robots"

// The parts of SARIF 2.1.0 that code scanning services read.
type (
	sarifResult struct {
		RuleID    robots.Check     `json:"ruleId"`
		Level     string           `json:"level"`
		Message   sarifText        `json:"message"`
		Locations [1]sarifLocation `json:"locations"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifRule struct {
		ID      robots.Check `json:"id"`
		HelpURI string       `json:"helpUri"`
	}
)

// Square brackets make a link in a SARIF message.
var sarifLinks = strings.NewReplacer("[", `\[`, "]", `\]`)

// sarif is findingFormat for SARIF. Results come first, so that they can be streamed.
func (a *app) sarif() (show func(string, robots.Finding), end func()) {
	a.out.WriteString(`{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"results":`)
	results, rules, seen := jsonArray[sarifResult]{app: a}, []sarifRule{}, map[robots.Check]bool{}
	show = func(file string, f robots.Finding) {
		r := sarifResult{RuleID: f.Check, Level: []string{"note", "warning", "error"}[f.Severity], Message: sarifText{sarifLinks.Replace(fullText(f))}}
		r.Locations[0].Physical.Artifact.URI, r.Locations[0].Physical.Region.StartLine = fileURI(file), f.Line
		results.add(r)
		if !seen[f.Check] {
			rules, seen[f.Check] = append(rules, sarifRule{f.Check, home + "/blob/main/docs/checks.md#" + string(f.Check)}), true
		}
	}
	return show, func() {
		results.end()
		a.out.WriteString(`,"tool":{"driver":{"name":"robots","informationUri":"` + home + `","rules":`)
		writeJSON(a, rules)
		a.out.WriteString("}}}]}\n")
	}
}

func fileURI(name string) string {
	if isAddress(name) {
		return name
	}
	u := url.URL{Path: filepath.ToSlash(filepath.Clean(name))}
	if filepath.IsAbs(name) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
