package agent

import (
	"slices"
	"strings"
	"testing"

	"github.com/robots/robots/internal/dialect"
)

func TestTable(t *testing.T) {
	for i, c := range Crawlers {
		if Lookup(strings.ToUpper(c.Token)) != &Crawlers[i] || FromLine(c.Token, dialect.RFC) != c.Token {
			t.Errorf("%s is listed twice, or is no token", c.Token)
		}
		if c.Operator == "" || !slices.Contains(Purposes, c.Purpose) || !strings.HasPrefix(c.Source, "https://") {
			t.Errorf("%s lacks an operator, a purpose or a source", c.Token)
		}
		for _, other := range []string{c.Fallback, c.Successor} {
			if o := Lookup(other); o.Token != other || o.Fallback != "" || o.Successor != "" {
				t.Errorf("%s refers to %s, which is not in the table or refers to yet another", c.Token, other)
			}
		}
	}
}

func TestExpand(t *testing.T) {
	if got, err := Expand("@AI-Training"); err != nil || !slices.Contains(got, Choice{"GPTBot", true}) || slices.Contains(got, Choice{"Googlebot", true}) {
		t.Errorf("@AI-Training: got %v, %v", got, err)
	}
	for _, name := range []string{"*", "FooBot", "FooBot/1.0", "Mozilla/5.0 (compatible; FooBot)"} {
		if got, err := Expand(name); err != nil || !slices.Equal(got, []Choice{{Name: name}}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	for _, name := range []string{"", "@", "@ai", "/go/", "a, b", "FooBot BarBot"} {
		if _, err := Expand(name); err == nil {
			t.Errorf("%q: no error", name)
		}
	}
}
