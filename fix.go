package robots

import "github.com/robots/robots/internal/lint"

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
	fixed, found := lint.Fix(data)
	return fixed, findings(found)
}
