package group

import "github.com/robots/robots/internal/index"

// OnPurpose returns the filters that pick the URLs which g lets past a
// Disallow of "*" on purpose. Any other URL that the Disallow decides and that
// g allows is a leak, unless the Disallow is a blanket: that, with groups for
// the crawlers that may enter, is an allow-list.
//
// An Allow shows purpose if it is long enough to have beaten the Disallow, or
// if it starts with a wildcard. "Allow: /*.js$" picks a kind of URL wherever it
// lies, and is written to override.
func (g *Group) OnPurpose(disallow index.Rank) [2]index.Filter {
	e := g.exceptions.Load()
	if e == nil {
		found := g.sets.Exceptions()
		e = &found
		g.exceptions.Store(e)
	}
	return [2]index.Filter{{Sets: e.Unprefixed}, {Sets: e.All, MinLen: disallow.Len()}}
}

// Leaks reports whether a target that g allows leaks past the Disallow that decides it for "*".
func (g *Group) Leaks(target string, disallow index.Rank, match Matcher) bool {
	for _, f := range g.OnPurpose(disallow) {
		if len(f.Sets) > 0 && f.Picks(match(f.Sets, target, g.dialect)) {
			return false
		}
	}
	return !disallow.Blanket()
}
