package printable

import (
	"strings"
	"testing"
)

func TestShort(t *testing.T) {
	long := strings.Repeat("a", 99)
	for text, want := range map[string]string{"é a": "é a", "\x1b[2J\n": `\x1b[2J\n`, "\u202e\xff": `\u202e\xff`, long + "é": long + "…", long + "b": long + "b"} {
		if got := Short(text); got != want {
			t.Errorf("%q: got %q; want %q", text, got, want)
		}
	}
}
