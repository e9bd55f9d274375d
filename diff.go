package robots

import (
	"errors"
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/search"
)

// A Change is a URL on which two files give some agents different verdicts.
type Change struct {
	Agents []string `json:"agents"` // "*" stands for those that neither file names
	URL    string   `json:"url"`    // a path, or a whole URL if the path starts with "//"

	// Before and After are for the first of the Agents.
	Before Decision `json:"before"`
	After  Decision `json:"after"`
}

// ErrAnalysisLimit is returned by [Diff] for files that are too complex, or
// too different, to compare in full.
var ErrAnalysisLimit = errors.New("robots: the comparison reached its limit, so there may be more changes")

// Diff compares two files by meaning. The result is empty exactly when every
// agent gets the same verdict from both on every URL. Otherwise it has an
// example for each rule that changed a verdict, also where an agent gained or
// lost a group of its own. Records other than rules are not compared.
//
// With [ErrAnalysisLimit] come the changes found so far. It is also an error
// if both files have groups and were parsed in different dialects. A nil file
// is an empty one.
func Diff(before, after *Robots) ([]Change, error) {
	before, after = before.orEmpty(), after.orEmpty()
	if before.table.Google != after.table.Google && len(before.table.Blocks) > 0 && len(after.table.Blocks) > 0 {
		return nil, errors.New("robots: Diff of files in different dialects")
	}
	var changes []Change
	var c comparer
	var grounds search.Search // a budget of its own, so that what was found can still be shown
	output := 0
	for _, p := range pairGroups(before, after) {
		for _, url := range c.differences(p, true) {
			change := Change{p.agents, url, p.before.decide(url, grounds.Match), p.after.decide(url, grounds.Match)}
			output += 64 + len(url) + len(change.Before.Rule.Pattern) + len(change.After.Rule.Pattern) + p.agentBytes
			if output > 2*maxOutput || grounds.Spent() {
				return changes, ErrAnalysisLimit
			}
			changes = append(changes, change)
		}
	}
	if c.search.Incomplete() {
		return changes, ErrAnalysisLimit
	}
	return changes, nil
}

// A groupPair is some agents with the groups that they have in two files.
type groupPair struct {
	agents        []string
	agentBytes    int
	before, after *Group
}

// pairGroups divides the agents of two files, unnamed ones first.
func pairGroups(before, after *Robots) []*groupPair {
	var pairs []*groupPair
	known := map[[2]*Group]*groupPair{}
	firstBefore, firstAfter := before.firstOfAudience(), after.firstOfAudience()
	add := func(token string) {
		b, a := before.directory().groupFor(token), after.directory().groupFor(token)
		key := [2]*Group{firstBefore[b], firstAfter[a]}
		p := known[key]
		if p == nil {
			p = &groupPair{before: b, after: a}
			pairs, known[key] = append(pairs, p), p
		}
		p.agents, p.agentBytes = append(p.agents, token), p.agentBytes+len(token)+1
	}
	add(agent.Any)
	for _, token := range before.Agents() {
		add(token)
	}
	for _, token := range after.Agents() {
		if before.directory().lookup(token) == nil {
			add(token)
		}
	}
	return pairs
}

// A comparer finds where pairs of groups differ, within one budget.
type comparer struct {
	search search.Search
	known  map[string][]string // by the rules of both
	key    []byte
}

// differences returns URLs that the second group opens and, if asked, that it closes.
func (c *comparer) differences(p *groupPair, closedToo bool) []string {
	c.key = append(p.before.appendRules(c.key[:0], &c.search), 0)
	half := len(c.key)
	c.key = append(p.after.appendRules(c.key, &c.search), 0)
	urls, ok := c.known[string(c.key)]
	if ok || c.search.Spent() || slices.Equal(c.key[:half], c.key[half:]) {
		return urls
	}
	before, after := c.search.Group(p.before.sets), c.search.Group(p.after.sets)
	urls = c.appendOpened(nil, before, after)
	if closedToo {
		urls = c.appendOpened(urls, after, before)
	}
	if c.known == nil {
		c.known = map[string][]string{}
	}
	c.known[string(c.key)] = urls
	return urls
}

// appendOpened appends URLs that from disallows and to allows. Two rules that
// both groups have rank alike in both, so behind each such URL is a Disallow
// that to lacks or an Allow that from lacks. Each of those gets one example.
func (c *comparer) appendOpened(urls []string, from, to *search.Group) []string {
	seen := map[string]bool{}
	add := func(url string, ok bool) {
		if ok && !seen[url] {
			urls, seen[url] = append(urls, url), true
		}
	}
	for _, r := range without(from.Disallows, to.Disallows) {
		add(c.search.Escape(to, nil, search.Claim{In: from, Rule: r}))
	}
	if len(from.Disallows) > 0 {
		for _, r := range without(to.Allows, from.Allows) {
			add(c.search.Catch(from, search.Claim{In: to, Rule: r}))
		}
	}
	return urls
}

// without returns the rules whose pattern none of others has.
func without(rules, others []index.Rule) []index.Rule {
	if len(rules) == 0 || len(others) == 0 {
		return rules
	}
	has := patternsOf(others)
	return slices.DeleteFunc(slices.Clone(rules), func(r index.Rule) bool { return has[r.Pattern] })
}

func patternsOf(rules []index.Rule) map[string]bool {
	has := make(map[string]bool, len(rules))
	for _, r := range rules {
		has[r.Pattern] = true
	}
	return has
}
