package audit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/lint"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
)

const (
	maxRules   = 100 // that are told apart for one crawler
	maxSamples = 3   // for one rule
)

// A tally judges and counts the requests of one crawler.
type tally struct {
	crawler   Crawler
	obeyed    *robots.Group // the rules that its operator says it follows
	addressed *robots.Group // the rules that the file has for it, whether it follows them or not
	prefixes  prefixSet     // nil if its addresses are not checked
	days      map[Day]*Counts
	rules     map[int]*RuleCount // by line; for one crawler, a line has only one Kind
}

func newTally(file *robots.Robots, token string, prefixes prefixSet) *tally {
	name := token
	if token == Others {
		name = agent.Any
	}
	info, _ := robots.LookupCrawler(name)
	return &tally{
		crawler:   Crawler{Agent: cmp.Or(info.Token, token), Operator: info.Operator, Purpose: info.Purpose, HasRanges: prefixes != nil},
		obeyed:    file.Crawler(name),
		addressed: file.Group(name),
		prefixes:  prefixes,
		days:      map[Day]*Counts{},
		rules:     map[int]*RuleCount{},
	}
}

func (t *tally) add(r *request, day Day) {
	counts := t.days[day]
	if counts == nil {
		counts = new(Counts)
		t.days[day] = counts
	}
	if t.prefixes != nil {
		if address, ok := r.address(); !ok {
			t.crawler.Unverified++
		} else if !t.prefixes.contains(address) {
			counts.Forged++
			return
		}
	}
	counts.Fetches++

	path := r.path()
	url := pattern.AsURL(path)
	switch d := t.obeyed.Decide(url); {
	case d.Leaks:
		counts.Leaked++
		t.addRule(Leaked, d.Bypassed, day, path)
	case breaksRule(d):
		counts.Disallowed++
		t.addRule(Disallowed, d.Rule, day, path)
	case d.Reason == robots.CrawlerExempt:
		if d = t.addressed.Decide(url); breaksRule(d) {
			counts.Exempt++
			t.addRule(Exempt, d.Rule, day, path)
		}
	}
}

// breaksRule is false for a URL that is disallowed only for its length.
func breaksRule(d robots.Decision) bool { return !d.Allowed && d.Reason == robots.RuleMatched }

func (t *tally) addRule(kind Kind, rule robots.Rule, day Day, path string) {
	c := t.rules[rule.Line]
	if c == nil {
		if len(t.rules) == maxRules {
			return
		}
		c = &RuleCount{Kind: kind, Rule: rule, Group: t.obeyed.Agent(), First: day, Last: day}
		t.rules[rule.Line] = c
	}
	c.Fetches++
	c.First, c.Last = min(c.First, day), max(c.Last, day)
	if len(c.Samples) < maxSamples {
		if sample := printable.Short(path); !slices.Contains(c.Samples, sample) {
			c.Samples = append(c.Samples, strings.Clone(sample))
		}
	}
}

func (t *tally) result(findings []lint.Finding) Crawler {
	c := t.crawler
	for _, day := range slices.Sorted(maps.Keys(t.days)) {
		c.Days = append(c.Days, DayCounts{day, *t.days[day]})
		c.add(*t.days[day])
	}
	c.Rules = make([]RuleCount, 0, len(t.rules))
	for _, rule := range t.rules {
		rule.Meant = rule.Kind == Leaked && isMeant(*rule, findings)
		c.Rules = append(c.Rules, *rule)
	}
	slices.SortFunc(c.Rules, func(a, b RuleCount) int {
		return cmp.Or(cmp.Compare(b.Fetches, a.Fetches), cmp.Compare(a.Rule.Line, b.Rule.Line))
	})
	return c
}
