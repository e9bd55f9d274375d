package lint

import (
	"fmt"
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/internal/search"
)

const maxLeaks = 100

// A leakFinder compares named groups with the "*" group.
type leakFinder struct {
	*linter
	fallback      *search.Group
	guarded       []guard
	hasExceptions bool // "*" has an Allow that is no blanket
	known         map[string]*leakSet
	key           []byte
}

// A guard is a rule of "*" that can leak.
type guard struct {
	index.Rule
	example string // a URL that it decides, or "" if there is none
	tried   bool   // example has been looked for
}

// A leakSet is what gets past one list of rules.
type leakSet struct {
	rules []index.Rule
	first []Leak // examples for the first maxLeaks of them
}

func newLeakFinder(l *linter) *leakFinder {
	f := &leakFinder{linter: l, fallback: l.search.Group(l.file.Fallback().Sets()), known: map[string]*leakSet{}}
	f.hasExceptions = slices.ContainsFunc(f.fallback.Allows, func(r index.Rule) bool { return !r.Blanket() })
	f.guarded = make([]guard, 0, len(f.fallback.Disallows))
	for _, r := range f.fallback.Disallows {
		if f.guards(r) {
			f.guarded = append(f.guarded, guard{Rule: r})
		}
	}
	return f
}

// guards reports whether named groups are expected to have a rule of "*" too.
func (f *leakFinder) guards(r index.Rule) bool {
	return !r.Allows() && !r.Blanket() && !f.ignores[ignore{int(r.Line()), MissingDisallow}]
}

// all yields each audience that has leaks, less "*" itself.
func (f *leakFinder) all(yield func(group.Class, *leakSet) bool) {
	if len(f.guarded) == 0 {
		return
	}
	for _, a := range f.classes() {
		if len(a) == 1 && a[0].Token() == agent.Any {
			continue
		}
		if f.search.Spent() || !f.search.Spend(a[0].Size()) {
			return
		}
		f.key = a[0].AppendRules(f.key[:0])
		found := f.known[string(f.key)]
		if f.search.Spent() {
			return
		}
		if found == nil {
			found = f.find(f.search.Group(a[0].Sets()))
			f.known[string(f.key)] = found
		}
		if len(found.rules) > 0 && !yield(a, found) {
			return
		}
	}
}

// find returns what leaks past a group.
func (f *leakFinder) find(own *search.Group) *leakSet {
	found := new(leakSet)
	if len(own.Allows) == 0 && slices.ContainsFunc(own.Disallows, index.Rule.Blanket) {
		return found
	}
	copied, blanket := index.Patterns(own.Disallows), longestBlanket(own)
	for i := 0; i < len(f.guarded) && f.search.Spend(32); i++ {
		g := &f.guarded[i]
		if copied[g.Pattern] && blanket < g.Len() {
			continue // any other Allow that beats the copy is long enough to be on purpose
		}
		if url, ok := f.leak(own, g); ok {
			if found.rules = append(found.rules, g.Rule); len(found.first) < maxLeaks {
				found.first = append(found.first, Leak{f.file.Rule(g.Line()), url})
			}
		}
	}
	return found
}

// leak returns a URL that gets past g for own.
func (f *leakFinder) leak(own *search.Group, g *guard) (url string, ok bool) {
	claim := search.Claim{In: f.fallback, Rule: g.Rule}
	if !g.tried {
		g.example, _ = f.search.Find(claim)
		g.tried = true
	}
	if g.example == "" {
		return "", false
	}
	leaks := func(r index.Rank) bool { return group.IsLeak(g.Rank, r) }
	if leaks(f.search.Match(own.Sets, pattern.Target(g.example, dialect.RFC), dialect.RFC)) { // one example serves most groups
		return g.example, true
	}
	return f.search.Escape(own, leaks, claim)
}

// longestBlanket returns the length of g's longest Allow that matches every URL.
func longestBlanket(g *search.Group) (length int) {
	for _, r := range g.Allows {
		if r.Blanket() {
			length = max(length, r.Len())
		}
	}
	return length
}

// split divides a into the crawlers that would have obeyed "*", and those
// that never read it, for which having a group opened nothing.
func split(a group.Class) (readers, exempt group.Class) {
	for _, g := range a {
		if !agent.Lookup(g.Token()).ReadsStar() {
			exempt = append(exempt, g)
		} else {
			readers = append(readers, g)
		}
	}
	return readers, exempt
}

func checkMissingDisallow(l *linter) {
	if len(l.classes()) < 2 {
		return
	}
	f := newLeakFinder(l)
	for a, found := range f.all {
		readers, exempt := split(a)
		f.reportLeaks(readers, found, Warning, "the * group does not apply to %s, which may fetch %s despite %s; %s")
		f.reportLeaks(exempt, found, Info, "%s would ignore the * group even if not named here, and may fetch %s despite %s; if that matters, %s")
	}
}

func (f *leakFinder) reportLeaks(a group.Class, found *leakSet, severity Severity, format string) {
	if len(a) == 0 || f.full() {
		return
	}
	tokens, first := a.Tokens(), found.first[0]
	rules, remedy := fmt.Sprintf("line %d (%v)", first.Rule.Line, first.Rule), "repeat that rule in this group"
	if more := len(found.rules) - 1; more > 0 {
		rules, remedy = fmt.Sprintf("%s and %d more", rules, more), "repeat those rules in this group"
	}
	if f.hasExceptions {
		remedy += ", with any Allow that makes an exception"
	}
	f.report(Finding{
		Severity: severity,
		Line:     int(a[0].Line()),
		Message:  fmt.Sprintf(format, listOf(tokens), printable.Short(first.URL), rules, remedy),
		Agents:   tokens,
		Leaks:    slices.Clone(found.first),
		Omitted:  len(found.rules) - len(found.first),
	})
}
