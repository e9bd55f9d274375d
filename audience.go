package robots

import (
	"encoding/binary"

	"github.com/robots/robots/internal/search"
)

// An audience is the agents that the same blocks name, in file order. They
// have the same rules, so one analysis serves them all.
type audience []*Group

// audiences divides the file's agents, "*" among them, in file order.
func (r *Robots) audiences() []audience {
	groups := r.directory().groups
	all := make([]audience, 0, len(groups))
	place := make(map[string]int, len(groups))
	var key []byte
	for i, g := range groups {
		key = key[:0]
		for _, m := range g.mentions {
			key = binary.AppendUvarint(key, uint64(m.block))
		}
		if at, ok := place[string(key)]; ok {
			all[at] = append(all[at], g)
		} else {
			place[string(key)], all = len(all), append(all, groups[i:i+1:i+1])
		}
	}
	return all
}

func (l *linter) audiences() []audience {
	if l.knownAudiences == nil {
		l.knownAudiences = l.file.audiences()
	}
	return l.knownAudiences
}

func (a audience) tokens() []string {
	tokens := make([]string, len(a))
	for i, g := range a {
		tokens[i] = g.token
	}
	return tokens
}

// firstOfAudience maps each group to the first of its audience.
func (r *Robots) firstOfAudience() map[*Group]*Group {
	first := map[*Group]*Group{}
	for _, a := range r.audiences() {
		for _, g := range a {
			first[g] = a[0]
		}
	}
	return first
}

// appendRules appends a key that is the same for groups whose rules are
// written alike, as they often are from one group to the next.
func (g *Group) appendRules(key []byte, s *search.Search) []byte {
	for _, set := range g.sets {
		if s.Spent() || !s.Spend(set.Size()) {
			return key
		}
	}
	for n := range g.ruleLines {
		key = append(append(append(key, byte(g.file.table.Kind(n))), g.file.table.Value(n)...), '\n')
	}
	return key
}
