package index

import (
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// A Rule is an Allow or Disallow that can match something.
type Rule struct {
	Pattern string // in normal form
	Mask    pattern.Mask
	Rank
}

// appendLine appends the rules that line n stands for: none, one or two.
func appendLine(dst []Rule, t *lines.Table, n int32) []Rule {
	raw, allow := t.Value(n), t.Kind(n) == lines.Allow
	if !pattern.Valid(raw) {
		return dst
	}
	normal, mask := pattern.Normal(raw, t.Dialect)
	dst = append(dst, Rule{normal, mask, rankOf(normal, allow, n)})
	if isGoogleAllow(t, n) {
		if dir := pattern.IndexPage(normal); dir != "" {
			dst = append(dst, Rule{dir, pattern.MaskOf(dir), rankOf(dir, allow, n)})
		}
	}
	return dst
}

// isGoogleAllow reports whether line n is an Allow in Google's dialect, which
// reads "/d/index.html" as a second rule for "/d/$" too.
func isGoogleAllow(t *lines.Table, n int32) bool {
	return t.Dialect == dialect.Google && t.Kind(n) == lines.Allow
}

// bestOf returns the highest rank of the rules that match p, or best if that is higher.
func bestOf(rules []Rule, p *pattern.Path, best Rank) Rank {
	p.Work += len(rules)
	for rules = firstPossible(rules, p.Mask); len(rules) > 0; rules = firstPossible(rules[1:], p.Mask) {
		if r := &rules[0]; r.Rank > best && p.Matches(r.Pattern) {
			best = r.Rank
		}
	}
	return best
}

// firstPossible drops the rules at the start that need a byte which the path lacks.
func firstPossible(rules []Rule, path pattern.Mask) []Rule {
	for i := range rules {
		if !path.Lacks(rules[i].Mask) {
			return rules[i:]
		}
	}
	return nil
}

// Patterns returns the set of the rules' patterns.
func Patterns(rules []Rule) map[string]bool {
	has := make(map[string]bool, len(rules))
	for _, r := range rules {
		has[r.Pattern] = true
	}
	return has
}
