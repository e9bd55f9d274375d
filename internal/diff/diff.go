// Package diff finds the URLs on which two files give different verdicts.
package diff

import (
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/search"
)

// maxOutput is roughly how many bytes of changes are listed.
const maxOutput = 8 << 20

// A Change is a URL on which some agents get different verdicts.
type Change struct {
	*Pair
	URL      string
	Was, Now group.Verdict
}

// Changes returns an example for each rule that changes a verdict, and whether
// that list is complete. The files must be in one dialect.
func Changes(before, after *group.File) (changes []Change, complete bool) {
	c := comparer{search: new(search.Search)}
	var grounds search.Search // a budget of its own, so that what was found can still be shown
	output := 0
	for _, p := range pairs(before, after) {
		for _, url := range c.differences(p, true) {
			change := Change{p, url, p.Before.Decide(p.Before.Target(url), grounds.Match), p.After.Decide(p.After.Target(url), grounds.Match)}
			output += 64 + len(url) + writtenLen(before, change.Was.Rule) + writtenLen(after, change.Now.Rule) + p.agentBytes + 16*len(p.Agents)
			if output > maxOutput || grounds.Spent() {
				return changes, false
			}
			changes = append(changes, change)
		}
	}
	return changes, !c.search.Incomplete()
}

func writtenLen(f *group.File, r index.Rank) int {
	if r == 0 {
		return 0
	}
	return len(f.Table.Value(r.Line()))
}

// Opens reports whether after allows some agent a URL that before disallows.
// A false result holds only if the search is not left incomplete.
func Opens(s *search.Search, before, after *group.File) bool {
	c := comparer{search: s}
	return slices.ContainsFunc(pairs(before, after), func(p *Pair) bool { return len(c.differences(p, false)) > 0 })
}

// A Pair is some agents with the groups that they have in two files.
type Pair struct {
	Agents        []string
	Before, After *group.Group
	agentBytes    int
}

// pairs divides the agents of two files, unnamed ones first.
func pairs(before, after *group.File) []*Pair {
	var all []*Pair
	known := map[[2]*group.Group]*Pair{}
	groupBefore, groupAfter := groupFinder(before), groupFinder(after)
	add := func(token string) {
		b, classBefore := groupBefore(token)
		a, classAfter := groupAfter(token)
		key := [2]*group.Group{classBefore, classAfter}
		p := known[key]
		if p == nil {
			p = &Pair{Before: b, After: a}
			all, known[key] = append(all, p), p
		}
		p.Agents, p.agentBytes = append(p.Agents, token), p.agentBytes+len(token)+1
	}
	add(agent.Any)
	for _, token := range before.Agents() {
		add(token)
	}
	for _, token := range after.Agents() {
		if before.Lookup(token) == nil {
			add(token)
		}
	}
	return all
}

// groupFinder returns a function that gives the group that a token obeys in f,
// and the first group of the same class.
func groupFinder(f *group.File) func(token string) (g, first *group.Group) {
	first := map[*group.Group]*group.Group{}
	for _, class := range f.Classes() {
		for _, g := range class {
			first[g] = class[0]
		}
	}
	return func(token string) (*group.Group, *group.Group) {
		g := f.Lookup(token)
		if g == nil {
			g = f.Lookup(agent.Any).OrEmpty()
		}
		return g, first[g]
	}
}

// A comparer finds where pairs of groups differ, within one budget.
type comparer struct {
	search *search.Search
	known  map[string][]string // by the rules of both groups
	key    []byte
}

// differences returns URLs that the second group opens and, if asked, that it closes.
func (c *comparer) differences(p *Pair, closedToo bool) []string {
	if c.search.Spent() || !c.search.Spend(p.Before.Size()+p.After.Size()) {
		return nil
	}
	c.key = append(p.Before.AppendRules(c.key[:0]), 0)
	half := len(c.key)
	c.key = append(p.After.AppendRules(c.key), 0)
	urls, ok := c.known[string(c.key)]
	if ok || slices.Equal(c.key[:half], c.key[half:]) {
		return urls
	}
	before, after := c.search.Group(p.Before.Sets()), c.search.Group(p.After.Sets())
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
		add(c.search.FindAllowed(to, nil, search.Constraint{In: from, Rule: r}))
	}
	if len(from.Disallows) > 0 {
		for _, r := range without(to.Allows, from.Allows) {
			add(c.search.FindDisallowed(from, nil, search.Constraint{In: to, Rule: r}))
		}
	}
	return urls
}

// without returns the rules whose pattern none of others has.
func without(rules, others []index.Rule) []index.Rule {
	if len(rules) == 0 || len(others) == 0 {
		return rules
	}
	has := index.Patterns(others)
	return slices.DeleteFunc(slices.Clone(rules), func(r index.Rule) bool { return has[r.Pattern] })
}
