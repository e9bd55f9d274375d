// Package dialect names the two ways to read a robots.txt. The differences are
// listed in docs/matching.md.
package dialect

// A Dialect is a way to read robots.txt.
type Dialect int

// The dialects, with the values of the root package's.
const (
	// RFC follows RFC 9309 and, where that is silent, the owner's plain meaning.
	RFC Dialect = iota
	// Google gives the verdicts of Google's open-source parser.
	Google
)
