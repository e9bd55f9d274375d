package agent

import (
	"fmt"
	"slices"
	"strings"
)

// A Choice is an agent that a person asked about.
type Choice struct {
	Name    string // a token or a header
	Implied bool   // they did not name it, but asked about its purpose or about everyone
}

// Expand returns the agents that a name typed by a person stands for: itself,
// or for "@purpose" the crawlers with that purpose. It is an error if the name
// would silently be taken for some other agent.
func Expand(name string) ([]Choice, error) {
	purpose, ok := strings.CutPrefix(strings.TrimSpace(name), "@")
	if !ok {
		if err := check(name); err != nil {
			return nil, err
		}
		return []Choice{{Name: name}}, nil
	}
	var chosen []Choice
	for _, c := range Crawlers {
		if Same(string(c.Purpose), purpose) {
			chosen = append(chosen, Choice{c.Token, true})
		}
	}
	if chosen == nil {
		return nil, fmt.Errorf("%q is not a purpose; those are %s", name, Purposes)
	}
	return chosen, nil
}

// Everyone returns the agents that a file names, and an unnamed one.
func Everyone(named []string) (chosen []Choice) {
	for _, token := range named {
		chosen = append(chosen, Choice{token, true})
	}
	return append(chosen, Choice{Any, true})
}

// IgnoresFile reports whether the agent is documented to obey no rule.
func (c Choice) IgnoresFile() bool { return Lookup(FromHeader(c.Name)).IgnoresFile }

// Excused reports whether a test that wants c kept out should note that it is
// not, and pass. No file could do better, and nobody asked for c by name.
func (c Choice) Excused() bool { return c.Implied && c.IgnoresFile() }

// Doubt says that c's name looks misspelt, or returns "". A name that the file has too is taken as meant.
func (c Choice) Doubt(named func() []string) string {
	token := FromHeader(c.Name)
	if meant := Meant(token); !c.Implied && meant != "" && !slices.ContainsFunc(named(), func(s string) bool { return Same(s, token) }) {
		return fmt.Sprintf("%q looks like a misspelling of %s, and the file does not name it", token, meant)
	}
	return ""
}

// CheckVague returns an error for a word that people say for some crawlers, and
// that none of them answers to: "all", an operator, or the start of a token.
func CheckVague(name string) error {
	const shortest, mostNamed = 3, 3
	key := Key(name)
	if slices.Contains([]string{"all", "any", "everyone", "everybody", "bots", "crawlers"}, key) {
		return fmt.Errorf(`%q is no crawler's token; "*" stands for every agent`, name)
	}
	if len(key) < shortest || Lookup(name).Token != "" {
		return nil
	}
	var tokens []string
	for _, c := range Crawlers {
		if Same(c.Operator, name) || len(c.Token) > len(name) && Same(c.Token[:len(name)], name) {
			tokens = append(tokens, c.Token)
		}
	}
	if tokens == nil {
		return nil
	}
	return fmt.Errorf("%q is no crawler's token; write one such as %s", name, strings.Join(tokens[:min(len(tokens), mostNamed)], " or "))
}

func check(name string) error {
	token := FromHeader(name)
	switch {
	case IsBrowserStyle(name):
		return nil
	case token == "":
		return fmt.Errorf("%q is not the name of a crawler", name)
	case token != strings.TrimSpace(name) && !strings.ContainsAny(name, "/("): // a header has a version or a comment
		return fmt.Errorf("%q would be read as %q; give one name, with nothing round it", name, token)
	}
	return nil
}
