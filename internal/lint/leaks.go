package lint

import (
	"slices"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/search"
)

const maxLeaks = 100

// A leakFinder compares named groups with the "*" group.
type leakFinder struct {
	search  *search.Search
	star    *search.Group
	guarded []guard
	inStar  map[string]bool
	known   map[string]*leakSet // by the text of a group's rules
	key     []byte
}

// A guard is a rule of "*" that can leak.
type guard struct {
	index.Rule
	example string // a URL that it decides, or "" if there is none
	tried   bool   // example has been looked for
}

// A leakSet is what gets past one list of rules.
type leakSet struct {
	rules    []index.Rule
	first    []Leak          // examples for the first maxLeaks of them
	repeated int             // how many rules of "*" the group does have
	inStar   map[string]bool // the patterns that "*" disallows; all leakSets share it
	tailored bool            // see isTailored
}

// CanLeak reports whether named groups are expected to have a rule of "*" too.
func (s *Source) CanLeak(r index.Rank) bool {
	return !r.Allows() && !r.Blanket() && !s.Ignores(r.Line(), MissingDisallow)
}

func newLeakFinder(src *Source, s *search.Search) *leakFinder {
	f := &leakFinder{search: s, star: s.Group(src.File.Fallback().Sets()), known: map[string]*leakSet{}}
	f.inStar = index.Patterns(f.star.Disallows)
	f.guarded = make([]guard, 0, len(f.star.Disallows))
	for _, r := range f.star.Disallows {
		if src.CanLeak(r.Rank) {
			f.guarded = append(f.guarded, guard{Rule: r})
		}
	}
	return f
}

// leaks returns what gets past a group, or nil if the budget is spent.
func (f *leakFinder) leaks(g *group.Group) *leakSet {
	if f.search.Spent() || !f.search.Spend(g.Size()) {
		return nil
	}
	f.key = g.AppendRules(f.key[:0])
	found := f.known[string(f.key)]
	if found == nil {
		found = f.find(g)
		f.known[string(f.key)] = found
	}
	return found
}

func (f *leakFinder) find(g *group.Group) *leakSet {
	found, own := &leakSet{inStar: f.inStar}, f.search.Group(g.Sets())
	if len(own.Allows) == 0 && slices.ContainsFunc(own.Disallows, index.Rule.Blanket) {
		return found
	}
	copied, blanket := index.Patterns(own.Disallows), own.LongestBlanket()
	for i := 0; i < len(f.guarded) && f.search.Spend(32); i++ {
		d := &f.guarded[i]
		if copied[d.Pattern] && blanket < d.Len() {
			continue // any other Allow that beats the copy is long enough to be on purpose
		}
		if url, ok := f.leak(g, own, d); ok {
			if found.rules = append(found.rules, d.Rule); len(found.first) < maxLeaks {
				found.first = append(found.first, Leak{g.File().Rule(d.Line()), url})
			}
		}
	}
	var lastRepeated int32
	for _, d := range f.guarded {
		if copied[d.Pattern] {
			found.repeated, lastRepeated = found.repeated+1, max(lastRepeated, d.Line())
		}
	}
	found.tailored = f.isTailored(own, found, lastRepeated)
	return found
}

// leak returns a URL that gets past d for a group.
func (f *leakFinder) leak(g *group.Group, own *search.Group, d *guard) (url string, ok bool) {
	decides := search.Constraint{In: f.star, Rule: d.Rule}
	if !d.tried {
		d.example, _ = f.search.Find(decides)
		d.tried = true
	}
	if d.example == "" {
		return "", false
	}
	// One example serves most groups.
	if target := g.Target(d.example); f.search.Match(g.Sets(), target, dialect.RFC).Allows() && g.Leaks(target, d.Rank, f.search.Match) {
		return d.example, true
	}
	onPurpose := g.OnPurpose(d.Rank)
	return f.search.FindAllowed(own, onPurpose[:], decides)
}
