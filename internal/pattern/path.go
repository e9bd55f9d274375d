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
	if p.Mask&foldable != 0 {
		p.Text, p.unfolded = foldCopy(p.Text)
	}
	return p
}

// Room returns the most buffer space that NewPath can use for a target: every
// byte escaped, and a second copy with the query folded.
func Room(target string) int { return 6 * (len(target) + 1) }

// FromNormal returns the Path for text that is already normal, but not folded.
func FromNormal(text []byte, d dialect.Dialect) Path {
	p := Path{Text: text, Mask: MaskOf(text)}
	if d == dialect.RFC && p.Mask&percent != 0 && bytes.Contains(text, []byte("%2F")) {
		p.Text, p.unfolded = foldCopy(text)
	}
	return p
}

// foldCopy returns a folded copy of text and text itself, or text and nil if
// folding changes nothing. It uses the room after text.
func foldCopy(text []byte) (folded, unfolded []byte) {
	if folded = foldQuery(append(text, text...)[len(text):]); len(folded) == len(text) {
		return text, nil
	}
	return folded, text
}

// TwoForms returns the Path that patterns with a "?" see as folded, and other
// patterns as unfolded.
func TwoForms(folded, unfolded []byte) Path {
	return Path{Text: folded, unfolded: unfolded, Mask: MaskOf(folded) | MaskOf(unfolded)}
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

func cutStar(s string) (piece, rest string, more bool) {
	if i := strings.IndexByte(s, '*'); i >= 0 {
		return s[:i], s[i+1:], true
	}
	return s, "", false
}

// hasPrefix tests the last byte first: rules that got this far tend to share
// their first ones.
func hasPrefix(text []byte, prefix string) bool {
	n := len(prefix)
	return n == 0 || n <= len(text) && text[n-1] == prefix[n-1] && string(text[:n]) == prefix
}
