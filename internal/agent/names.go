package agent

import (
	"fmt"
	"strings"
)

// Expand returns the agents that a name typed by a person stands for: itself,
// or for "@purpose" the tokens of the crawlers with that purpose. It is an
// error if the name would silently be taken for some other agent.
func Expand(name string) ([]string, error) {
	if !IsPurpose(name) {
		return []string{name}, check(name)
	}
	var tokens []string
	for _, c := range Crawlers {
		if Same(string(c.Purpose), strings.TrimSpace(name)[1:]) {
			tokens = append(tokens, c.Token)
		}
	}
	if tokens == nil {
		return nil, fmt.Errorf("%q is not a purpose; those are %s", name, Purposes)
	}
	return tokens, nil
}

// IsPurpose reports whether a name has the form "@purpose".
func IsPurpose(name string) bool { return strings.HasPrefix(strings.TrimSpace(name), "@") }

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
