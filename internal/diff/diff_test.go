package diff

import (
	"testing"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/search"
)

func TestOpens(t *testing.T) {
	parse := func(text string) *group.File {
		return group.Parse([]byte("User-agent: *\nDisallow: /a\n"+text), dialect.RFC, 1000)
	}
	for added, want := range map[string]struct {
		opens   bool
		changes int
	}{
		"Disallow: /a/b\n": {false, 0}, "Disallow: /b\n": {false, 1}, "Allow: /a/b\n": {true, 1}, "User-agent: x\nDisallow: /b\n": {true, 2},
	} {
		changes, complete := Changes(parse(""), parse(added))
		if opens := Opens(new(search.Search), parse(""), parse(added)); opens != want.opens || len(changes) != want.changes || !complete {
			t.Errorf("%q: opens %v, with %d changes; want %+v", added, opens, len(changes), want)
		}
	}
}
