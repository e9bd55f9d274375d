package index

import (
	"fmt"
	"strings"
	"testing"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
)

func setsOf(text string) Sets {
	t := new(lines.Table)
	t.Parse(text, dialect.RFC)
	return Sets{{Table: t, Spans: []lines.Span{{Start: 1, End: t.Len() + 1}}}}
}

// TestMatch asks a fresh Set and one with a trie, at sizes with one node, many nodes and shards.
func TestMatch(t *testing.T) {
	long := "/" + strings.Repeat("l", 1<<16)
	for _, more := range []int{0, 4 * leafSize, longList} {
		text := "Disallow: /cart # x\n  disallow : /shop/a/\nAllow: /shop/b/*.jpg\nDisallow: /*?sid=\nDisallow: /$\nAllow: /cart\nDisallow: " + long + "\n"
		for i := range more {
			text += fmt.Sprintf("Disallow: /shop/%d/\n", i)
		}
		compiled := setsOf(text)
		for range 2 * compileAt {
			compiled.Match("/shop/", dialect.RFC)
		}
		for url, want := range map[string]int32{
			"/cart/x": 6, "/shop/a/": 2, "/sh%6Fp/a/": 2, "/shop/b/x.jpg": 3, "/news?sid=1": 4, "/": 5, long: 7, long[:len(long)-1]: 0, "/sxxx/b": 0, "/news": 0,
		} {
			for _, sets := range []Sets{setsOf(text), compiled, compiled} {
				if got := sets.Match(url, dialect.RFC); got == 0 && want != 0 || got != 0 && got.Line() != want {
					t.Errorf("%d more rules, %.20s: got %#x; want line %d", more, url, got, want)
				}
			}
		}
	}
}

func TestRankOrder(t *testing.T) {
	ranks := []Rank{0, rankOf("/", false, 1), rankOf("/*", false, 9), rankOf("/a", false, 8), rankOf("/a", true, 10), rankOf("/ab", false, 11)}
	for i := 1; i < len(ranks); i++ {
		if ranks[i-1] >= ranks[i] {
			t.Errorf("rank %d does not beat the one before", i)
		}
	}
}

func TestExceptions(t *testing.T) {
	e := setsOf("Allow: /*\nAllow: /a\nAllow: /*.js\nAllow: *.css\nDisallow: /*.png\nAllow: x\n").Exceptions()
	for url, want := range map[string][2]bool{"/": {}, "/a": {true, false}, "/b.js": {true, true}, "/b.css": {true, true}, "/b.png": {}} {
		if got := [2]bool{e.All.Match(url, dialect.RFC) != 0, e.Unprefixed.Match(url, dialect.RFC) != 0}; got != want {
			t.Errorf("%s: got %v; want %v", url, got, want)
		}
	}
}
