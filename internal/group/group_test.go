package group

import (
	"fmt"
	"testing"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
)

func parse(text string) *File { return Parse([]byte(text), dialect.RFC, len(text)) }

func TestClasses(t *testing.T) {
	var got [][]string
	for _, c := range parse("User-agent: a\nUser-agent: b\nUser-agent: c\nAllow: /\nUser-agent: *\nUser-agent: B\nAllow: /\n").Classes() {
		got = append(got, c.Tokens())
	}
	if want := "[[a c] [b] [*]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v; want %s", got, want)
	}
}

func TestLeaks(t *testing.T) {
	g := parse("User-agent: *\nDisallow: /lib/\nDisallow: /blog/drafts/\nUser-agent: a\nAllow: /*.js$\nAllow: /blog/\nAllow: /lib/ok\n").Group("a")
	for url, want := range map[string]bool{"/lib/a": true, "/blog/drafts/": true, "/lib/a.js": false, "/blog/drafts/a.js": false, "/lib/ok": false, "/b": false} {
		if got := g.Decide(url, index.Sets.Match).Leaks; got != want {
			t.Errorf("%s: got %v; want %v", url, got, want)
		}
	}
}
