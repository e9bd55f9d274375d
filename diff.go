package robots

import (
	"errors"
	"strings"

	"github.com/robots/robots/internal/diff"
	"github.com/robots/robots/internal/group"
)

// A Change is a URL on which two files give some agents different verdicts.
type Change struct {
	Agents []string `json:"agents"` // "*" stands for those that neither file names
	URL    string   `json:"url"`    // a path, or a whole URL if the path starts with "//"

	// Before and After are for the first of the Agents.
	Before Decision `json:"before"`
	After  Decision `json:"after"`
}

// ErrAnalysisLimit is returned by [Diff] for files that are too complex, or too
// different, to compare in full. It also matches such an error of [Policy.Check].
var ErrAnalysisLimit = errors.New("robots: the analysis reached its limit, so its result may be incomplete")

// Diff compares two files by meaning. The result is empty exactly when every
// agent gets the same verdict from both on every URL. Otherwise it has an
// example for each rule that changed a verdict, also where an agent gained or
// lost a group of its own. Records other than rules are not compared.
//
// With [ErrAnalysisLimit] come the changes found so far. It is also an error
// if both files have groups and were parsed in different dialects. A nil file
// is an empty one.
func Diff(before, after *Robots) ([]Change, error) {
	was, now := before.orEmpty(), after.orEmpty()
	if was.Table.Dialect != now.Table.Dialect && len(was.Table.Blocks) > 0 && len(now.Table.Blocks) > 0 {
		return nil, errors.New("robots: Diff of files in different dialects")
	}
	var changes []Change
	found, complete := diff.Changes(was, now)
	for _, c := range found {
		changes = append(changes, Change{ownStrings(c.Agents), strings.Clone(c.URL), ownDecision(c.Before, c.Was), ownDecision(c.After, c.Now)})
	}
	if !complete {
		return changes, ErrAnalysisLimit
	}
	return changes, nil
}

// ownDecision returns a Decision that keeps no file in memory.
func ownDecision(g *group.Group, v group.Verdict) Decision {
	d := decision(g, v)
	d.Group, d.Rule, d.Bypassed = strings.Clone(d.Group), ownRule(group.Rule(d.Rule)), ownRule(group.Rule(d.Bypassed))
	return d
}
