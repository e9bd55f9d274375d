package robots

import (
	"bytes"

	"github.com/robots/robots/internal/fix"
	"github.com/robots/robots/internal/lint"
)

// Fix repairs what [Lint] finds, where that is safe. It gives named groups the
// rules of "*" that they lack, and corrects the spelling of keys. It promises:
//
//   - No URL that was disallowed for an agent becomes allowed, in either dialect.
//   - In the default dialect it closes only URLs that leak, and only for agents
//     with a [MissingDisallow] warning. Their own Allows stay in force.
//   - The result has no Warning, and no agent has a [BlockedAssets],
//     [BlockedSitemap] or [BlockedSearch] finding, that the input lacked.
//   - Every other byte stays, and findings that a comment silences are left alone.
//   - The file does not grow past 500 KiB, and a second Fix changes nothing.
//
// A group gets copies of the rules. If that takes more than five lines and the
// group disallows nothing, its agent is named in the "*" group instead, where
// that is shorter and keeps its Crawl-delay.
//
// left is Lint(fixed), with the reason added to each missing Disallow that was
// not repaired. A file that is UTF-16, over 500 KiB or [NotRobots] comes back
// unchanged. fixed never shares memory with data.
func Fix(data []byte) (fixed []byte, left []Finding) { return Fixer{}.Fix(data) }

// A Fixer holds the options for repairing a file. The zero value is what [Fix] uses.
type Fixer struct {
	// Agents, unless empty, are the only ones whose leaks are repaired. Each is
	// a token, a header, or "@" and a [Purpose]. Any other text selects no agent.
	Agents []string

	// Also names checks whose findings' Edits are applied too. Those change
	// verdicts as their messages say, and so are outside the first three
	// promises of [Fix]. Alone or together, they never keep a search engine from
	// the home page, a sitemap or the assets that [BlockedAssets] knows.
	Also []Check
}

// Fix is like the function [Fix], with f's options.
func (f Fixer) Fix(data []byte) (fixed []byte, left []Finding) {
	options := fix.Options{Agents: f.Agents}
	for _, c := range f.Also {
		options.Also = append(options.Also, lint.Check(c))
	}
	fixed, found := fix.Fix(data, options)
	return bytes.Clone(fixed), findings(found)
}
