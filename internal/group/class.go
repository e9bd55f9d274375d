package group

import "encoding/binary"

// A Class is the groups of agents that the same blocks name, in file order.
// They have the same rules, so one analysis serves them all.
type Class []*Group

// Classes divides the file's agents, "*" among them, in file order.
func (f *File) Classes() []Class {
	groups := f.Groups()
	all := make([]Class, 0, len(groups))
	place := make(map[string]int, len(groups))
	var key []byte
	for i, g := range groups {
		key = key[:0]
		for _, a := range g.agentLines {
			key = binary.AppendUvarint(key, uint64(a.Block))
		}
		if at, ok := place[string(key)]; ok {
			all[at] = append(all[at], g)
		} else {
			place[string(key)], all = len(all), append(all, groups[i:i+1:i+1])
		}
	}
	return all
}

// Tokens returns the token of each agent.
func (c Class) Tokens() []string {
	tokens := make([]string, len(c))
	for i, g := range c {
		tokens[i] = g.token
	}
	return tokens
}
