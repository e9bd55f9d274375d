package typo

import "testing"

func TestWithin(t *testing.T) {
	for word, slips := range map[string]int{"ALLOW": 0, "alow": 1, "allows": 1, "alloe": 1, "lalow": 1, "aloe": 2, "deny": 5} {
		if !Within(word, "allow", slips) || slips > 0 && Within(word, "allow", slips-1) {
			t.Errorf("%s is not %d slips from allow", word, slips)
		}
	}
}
