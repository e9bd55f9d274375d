package lint

import (
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/search"
)

// minRepeated is how many rules of "*" a group must have to be taken for a copy of it.
const minRepeated = 4

// isTailored reports whether a group looks like a copy of "*" that was cut down
// for its crawler. Its owner knows that groups inherit nothing, and what they
// left out is often the very content that the crawler is there for.
//
// It must repeat several rules. Then either it lacks half as many as it repeats,
// or it skips several among them and has a rule of its own. A copy that has only
// fallen a little behind is not tailored.
func (f *leakFinder) isTailored(own *search.Group, found *leakSet, lastRepeated int32) bool {
	const minSkipped, minLacked = 3, 5
	leaked, repeated := found.rules, found.repeated
	switch {
	case repeated < minRepeated, len(leaked) < minSkipped:
		return false
	case 2*len(leaked) >= repeated && len(leaked) >= minLacked:
		return true
	case leaked[minSkipped-1].Line() > lastRepeated || !f.search.Spend(64*(len(f.star.Allows)+len(f.star.Disallows))):
		return false
	}
	hasOwn := func(rules, star []index.Rule) bool {
		inStar := index.Patterns(star)
		return slices.ContainsFunc(rules, func(r index.Rule) bool { return !inStar[r.Pattern] && !r.Blanket() })
	}
	return hasOwn(own.Allows, f.star.Allows) || hasOwn(own.Disallows, f.star.Disallows)
}

// isTailoredForGuests is isTailored for agents that are all guests, for which
// less will do: closing a page to one breaks its preview, its ads or its audit.
// Those that go through the whole site must lack as many rules as they repeat.
func (l *linter) isTailoredForGuests(agents group.Class, found *leakSet) bool {
	const minRepeatedByGuests = 2
	return found.repeated >= minRepeatedByGuests && every(agents, l.isGuest) &&
		(len(found.rules) >= found.repeated || every(agents, hasPurpose(agent.Preview, agent.Ads)))
}
