package lint

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/diff"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
)

// Fix mends what [Lint] finds, where that is safe. It copies the missing rules
// of "*" into the named groups, with the Allow exceptions that belong to them,
// and repairs the spelling of keys. It promises that:
//
//   - no URL that was disallowed for an agent becomes allowed, in either dialect;
//   - whatever the default dialect now disallows, it disallows for "*" too;
//   - agents with no [MissingDisallow] warning keep their verdicts;
//   - every other byte stays, and findings that a comment silences are left alone;
//   - the file does not grow past 500 KiB;
//   - a second Fix changes nothing.
//
// left is Lint(fixed), with the reason added to each missing Disallow that
// could not be mended. A UTF-16 file, or one already over 500 KiB, comes back
// unchanged. fixed never shares memory with data.
func Fix(data []byte) (fixed []byte, left []Finding) {
	// One repair can make way for another, so go on until there is none.
	const maxPasses = 5
	fixed = bytes.Clone(data)
	for range maxPasses {
		f := newFixer(fixed)
		next := f.pass()
		if next == nil {
			return fixed, f.left()
		}
		fixed = next
	}
	f := newFixer(data)
	f.obstacle = tooComplex
	return bytes.Clone(data), f.left()
}

// An obstacle is why Fix left a missing Disallow.
type obstacle string

const (
	inUTF16       obstacle = "the file is UTF-16"
	noRoom        obstacle = "the file would be over 500 KiB"
	tooComplex    obstacle = "the file is too complex to show that a change is safe"
	conflict      obstacle = "an Allow that belongs to the rule would override one of this group's own Disallows"
	blanketWins   obstacle = `a copy would lose to this group's Allow for every URL; write that as "Allow: /"`
	cancelsAllow  obstacle = `a copy would cancel an Allow of this group; if that Allow is meant, end it with "*" too`
	opensInGoogle obstacle = "a copy would open URLs for Google's parser"
)

// A fixer makes one pass over a file.
type fixer struct {
	*linter
	obstacle  obstacle         // for the whole file
	obstacles map[int]obstacle // by the line of a finding
}

func newFixer(data []byte) *fixer {
	f := &fixer{linter: newLinter(data), obstacles: map[int]obstacle{}}
	f.run()
	return f
}

// pass returns the file with some repairs made, or nil if none can be.
func (f *fixer) pass() []byte {
	switch {
	case lines.IsUTF16(f.data):
		f.obstacle = inUTF16
		return nil
	case len(f.data) > lines.GoogleMaxBytes:
		f.obstacle = noRoom
		return nil
	}
	if next := f.respell(); next != nil {
		return next
	}
	if slices.ContainsFunc(f.findings, isLeakWarning) {
		return f.copyRules()
	}
	return nil
}

func isLeakWarning(f Finding) bool { return f.Check == MissingDisallow && f.Severity == Warning }

func (f *fixer) left() []Finding {
	for i, finding := range f.findings {
		if isLeakWarning(finding) {
			f.findings[i].Message += "; not fixed, because " + string(cmp.Or(f.obstacle, f.obstacles[finding.Line], tooComplex))
		}
	}
	return f.findings
}

// An edit replaces the bytes of the file from start up to end.
type edit struct {
	start, end int
	text       []byte
}

// apply returns the file with edits made that do not overlap.
func (f *fixer) apply(edits []edit) []byte {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	out, from := make([]byte, 0, len(f.data)), 0
	for _, e := range edits {
		out, from = append(append(out, f.data[from:e.start]...), e.text...), e.end
	}
	return append(out, f.data[from:]...)
}

// openedInGoogle returns the keys of the agents for which Google's parser
// allows something in next that it disallows now. Repairs are planned in the
// default dialect, and Google may group and rank the same lines otherwise.
func (f *fixer) openedInGoogle(next []byte) (agents map[string]bool, sure bool) {
	agents = map[string]bool{}
	changes, sure := diff.Changes(f.asGoogle(), group.Parse(next, dialect.Google, lines.GoogleMaxBytes))
	for _, c := range changes {
		for _, token := range c.Agents {
			agents[agent.Key(token)] = agents[agent.Key(token)] || c.Now.Rule.Allows()
		}
	}
	maps.DeleteFunc(agents, func(_ string, opened bool) bool { return !opened })
	return agents, sure
}
