package search

import (
	"strings"
	"testing"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
)

// groupOf returns the group of some rules with "|" between them.
func groupOf(s *Search, rules string) *Group {
	t := new(lines.Table)
	t.Parse(strings.ReplaceAll(rules, "|", "\n"), dialect.RFC)
	return s.Group(index.Sets{{Table: t, Spans: []lines.Span{{Start: 1, End: t.Len() + 1}}}})
}

// firstDisallow returns the constraint that the first Disallow of some rules decides.
func firstDisallow(s *Search, rules string) Constraint {
	g := groupOf(s, rules)
	return Constraint{g, g.Disallows[0]}
}

func TestFindAllowed(t *testing.T) {
	for _, c := range []struct{ rules, other, except, want string }{
		{"Disallow: /go/", "Disallow: /go|Allow: /*.pdf", "", "/go/x.pdf"},
		{"Disallow: /go/", "Disallow: /go|Allow: /*.pdf", "Allow: /*.p", ""},
		{"Disallow: /go/", "Disallow: /go/$", "", "/go/x"},
		{"Disallow: /go/|Allow: /go/*", "Allow: /", "", ""},
		{"Disallow: /*?to=/a", "Disallow: /*/a", "", "/?to=%2Fa"},
		{"Disallow: //a", "Allow: /", "", "https://example.com//a"},
	} {
		var s Search
		except := []index.Filter{{Sets: groupOf(&s, c.except).Sets}}
		if got, ok := s.FindAllowed(groupOf(&s, c.other), except, firstDisallow(&s, c.rules)); got != c.want || ok != (got != "") || s.Incomplete() {
			t.Errorf("%+v: got %q, %v, incomplete %v", c, got, ok, s.Incomplete())
		}
	}
}

func TestOverlap(t *testing.T) {
	for other, want := range map[string]string{"/*.js$": "/lib/*.js$", "/*.js": "/lib/*.js", "/lib/a": "/lib/a", "/src/": ""} {
		var s Search
		if got, _ := s.Overlap(nil, firstDisallow(&s, "Disallow: /lib/"), firstDisallow(&s, "Disallow: "+other)); got != want {
			t.Errorf("%s: got %q; want %q", other, got, want)
		}
	}
}

func TestShadowedBy(t *testing.T) {
	var s Search
	if got := s.ShadowedBy(firstDisallow(&s, "Disallow: /a|Allow: /a/b|Allow: /a*")); got.Line() != 3 {
		t.Errorf("got line %d; want 3", got.Line())
	}
	if got := s.ShadowedBy(firstDisallow(&s, "Disallow: /a|Allow: /a$")); got != 0 {
		t.Errorf("got line %d for a rule that decides /ax", got.Line())
	}
}

// A URL exists here, with a byte that is no filler. Finding none must not pass for a proof.
func TestNoFillerIsLeft(t *testing.T) {
	rules := "Disallow: /a|Allow: /a$"
	for _, filler := range fillers {
		rules += "|Allow: /a" + string(filler)
	}
	var s Search
	if url, ok := s.Find(firstDisallow(&s, rules)); ok || !s.Incomplete() || s.Spent() {
		t.Errorf("got %q, %v; incomplete %v, spent %v", url, ok, s.Incomplete(), s.Spent())
	}
	if s.Reset(); s.Incomplete() {
		t.Error("still incomplete after Reset")
	}
}

func TestBudget(t *testing.T) {
	var s Search
	c := firstDisallow(&s, "Disallow: /a")
	s.Spend(budget)
	if url, ok := s.Find(c); ok || !s.Incomplete() || s.ShadowedBy(c) != 0 {
		t.Errorf("past the budget: got %q, %v; incomplete %v", url, ok, s.Incomplete())
	}
}
