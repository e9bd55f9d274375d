package lines

import (
	"testing"

	"github.com/robots/robots/internal/dialect"
)

func TestRunEnd(t *testing.T) {
	const run = "Allow: /ab\nAllow: /abc\n"
	for next, want := range map[string]int32{
		"Allow: /ab/": 4, "Disallow: /ab": 3, "Allow: *ab": 3, "Allow: /bb": 3, "Allow: /ac": 3, "Allow: /a\nAllow: b": 3, "#": 3,
	} {
		var table Table
		table.Parse([]byte(run+next), dialect.RFC)
		if got := table.RunEnd(1, table.Len()+1); got != want {
			t.Errorf("before %q: got %d; want %d", next, got, want)
		}
		if got := table.RunEnd(1, 2); got != 2 {
			t.Errorf("before %q, up to line 2: got %d", next, got)
		}
	}
}
