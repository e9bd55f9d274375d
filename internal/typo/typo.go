// Package typo recognises misspellings.
package typo

// Within reports whether a becomes b, ignoring ASCII case, by at most limit
// slips: a letter added, dropped or changed, or two letters swapped.
func Within(a, b string, limit int) bool {
	if max(len(a)-len(b), len(b)-len(a)) > limit {
		return false
	}
	for a != "" && b != "" && same(a[0], b[0]) {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return true
	}
	limit--
	swapped := len(a) > 1 && len(b) > 1 && same(a[0], b[1]) && same(a[1], b[0])
	return limit >= 0 && (Within(a[1:], b[1:], limit) || Within(a[1:], b, limit) || Within(a, b[1:], limit) ||
		swapped && Within(a[2:], b[2:], limit))
}

func same(a, b byte) bool { return a == b || a|0x20 == b|0x20 && a|0x20-'a' < 26 }
