package report

import "fmt"

// A URLTally counts URLs by their verdicts.
type URLTally struct {
	Total    int
	Unwanted int // those with a verdict other than the wanted one, for any agent

	allowed, disallowed int // for every agent
}

// Add counts a URL that is allowed for some out of a number of agents.
func (t *URLTally) Add(allowedFor, agents int) {
	t.Total++
	switch allowedFor {
	case agents:
		t.allowed++
	case 0:
		t.disallowed++
	}
}

// Summary returns the counts as a line. want is "allow", "disallow" or empty.
func (t URLTally) Summary(want string) string {
	s := fmt.Sprintf("%s: %d allowed, %d disallowed", countOf(t.Total, "URL"), t.allowed, t.disallowed)
	if mixed := t.Total - t.allowed - t.disallowed; mixed > 0 {
		s += fmt.Sprintf(", %d allowed for some agents only", mixed)
	}
	if want != "" {
		s += fmt.Sprintf("; %d failed -want %s", t.Unwanted, want)
	}
	return s
}

// A SourceTally counts the sources of a lint by what came of them.
type SourceTally struct{ Passed, Failed, Absent, Unread int }

// String returns the counts as a line.
func (t SourceTally) String() string {
	return fmt.Sprintf("%s: %d passed, %d failed, %d absent, %d could not be read",
		countOf(t.Passed+t.Failed+t.Absent+t.Unread, "source"), t.Passed, t.Failed, t.Absent, t.Unread)
}

func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
