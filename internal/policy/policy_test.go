package policy

import (
	"slices"
	"testing"
)

func TestPathsBecomePatterns(t *testing.T) {
	p, err := Parse([]byte("allow * / /a* *.pdf /b$ /c#d https://example.com example.com/e/* https://example.com?q"))
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"/$", "/a*", "*.pdf$", "/b$", "/c$", "/$", "/e/*", "/?q$"}; !slices.Equal(p.paths, want) {
		t.Errorf("got %q; want %q", p.paths, want)
	}
}
