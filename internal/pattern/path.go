package pattern

import (
	"bytes"
	"strings"

	"github.com/robots/robots/internal/dialect"
)

// A Path is the path and query of a URL in normal form, ready to be matched.
// It may use the spare capacity of its Text, and is not safe for concurrent use.
type Path struct {
	Text []byte // starts with "/"; %2F in the query is folded
	Mask Mask   // of Text, and perhaps of more
	Work int    // steps spent on matching so far, each about a nanosecond

	unfolded []byte // what patterns with no "?" see; nil if that is Text
	finders  [2]*finder
}

// NewPath returns the Path for a target, which it appends to buf. It takes the
// target's Mask, which most callers have already.
func NewPath(buf []byte, target string, m Mask, d dialect.Dialect) (p Path) {
	if m&unusual != 0 {
		target, _, _ = strings.Cut(target, "#")
	}
	if !strings.HasPrefix(target, "/") {
		buf, m = append(buf, '/'), m|masks['/']
	}
	if d == dialect.Google || m&Special == 0 {
		return Path{Text: append(buf, target...), Mask: m}
	}
	p.Text, p.Mask = appendRFC(buf, target)
	p.Mask |= m
	return p.Folded()
}

// Room returns the most buffer space that NewPath can use for a target: every
// byte escaped, and a second copy with the query folded.
func Room(target string) int { return 6 * (len(target) + 1) }

// FromNormal returns the Path for text that is in normal form already. Patterns
// with no "?" see unfolded in its place, unless that is nil.
func FromNormal(text, unfolded []byte) Path {
	return Path{Text: text, unfolded: unfolded, Mask: MaskOf(text) | MaskOf(unfolded)}
}

// Folded returns p such that patterns with a "?" see each %2F in the query as
// "/". It uses the room after Text.
func (p Path) Folded() Path {
	if p.Mask&percent != 0 && p.Mask&masks['?'] != 0 && bytes.Contains(p.Text, []byte("%2F")) {
		if folded := foldQuery(append(p.Text, p.Text...)[len(p.Text):]); len(folded) < len(p.Text) {
			p.Text, p.unfolded, p.Mask = folded, p.Text, p.Mask|masks['/']
		}
	}
	return p
}

// HasPrefix is Matches for a pattern with no wildcard or anchor.
func (p *Path) HasPrefix(pattern string) bool { return hasPrefix(p.Text, pattern) }

// Matches reports whether a normal pattern matches p (RFC 9309, 2.2.3).
//
// Each piece between stars is taken at its first place after the piece before.
// A later place could only leave less room, so there is no need to backtrack.
func (p *Path) Matches(pattern string) bool {
	text, form := p.Text, 0
	if p.unfolded != nil && strings.IndexByte(pattern, '?') < 0 {
		text, form = p.unfolded, 1
	}
	p.Work += 16 + len(pattern)/16
	pattern, anchored := strings.CutSuffix(pattern, "$")
	piece, rest, more := cutStar(pattern)
	if !hasPrefix(text, piece) {
		return false
	}
	at := len(piece)
	for more {
		piece, rest, more = cutStar(rest)
		if anchored && !more {
			return len(text)-at >= len(piece) && string(text[len(text)-len(piece):]) == piece
		}
		if at = p.find(text, form, piece, at); at < 0 {
			return false
		}
		at += len(piece)
	}
	return !anchored || at == len(text)
}

// cutStar is strings.Cut at a "*", but small enough to be inlined.
func cutStar(s string) (piece, rest string, more bool) {
	if i := strings.IndexByte(s, '*'); i >= 0 {
		return s[:i], s[i+1:], true
	}
	return s, "", false
}

// hasPrefix compares the last byte before it calls for the rest. The rules that
// the index lets through tend to share their first bytes with the path.
func hasPrefix(text []byte, prefix string) bool {
	n := len(prefix)
	return n == 0 || n <= len(text) && text[n-1] == prefix[n-1] && string(text[:n]) == prefix
}
