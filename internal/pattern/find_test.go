package pattern

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// TestFind compares scanning and the finder with strings.Index, on texts that
// repeat themselves so that long pieces are frequent.
func TestFind(t *testing.T) {
	rng := rand.New(rand.NewPCG(9309, 0))
	for range 60 {
		text := ""
		for size := rng.IntN(6000); len(text) <= size; {
			unit := make([]byte, 1+rng.IntN(1<<rng.IntN(6)))
			for i := range unit {
				unit[i] = "ab\xAA"[rng.IntN(3)]
			}
			text += strings.Repeat(string(unit), 1+rng.IntN(900/len(unit)))
		}
		// What follows the text in memory must not count.
		room := []byte(text + text)[: len(text) : len(text)+rng.IntN(min(len(text), 12))]
		indexed := Path{Work: math.MaxInt / 2}
		for range 400 {
			start, from := rng.IntN(len(text)), rng.IntN(len(text)+1)
			piece := (text + text)[start:][:1+rng.IntN(min(len(text), 1<<rng.IntN(10)))]
			want := strings.Index(text[from:], piece)
			if want >= 0 {
				want += from
			}
			for _, p := range []*Path{new(Path), &indexed} {
				if got := p.find(room, 0, piece, from); got != want {
					t.Fatalf("indexed %v: %q from %d is at %d; want %d in %q", p == &indexed, piece, from, got, want, text)
				}
			}
		}
	}
}
