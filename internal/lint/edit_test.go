package lint

import (
	"testing"

	"github.com/robots/robots/internal/search"
)

func TestReplaceKeepsWholeCharacters(t *testing.T) {
	for _, c := range []struct {
		old, text string
		want      Edit
	}{
		{"Disalow: /a", "Disallow: /a", Edit{5, 5, "l"}},
		{"/é/a", "/è/a", Edit{1, 3, "è"}}, // the two share their first byte
		{"/\xE9 a", "/\xE9%20a", Edit{2, 3, "%20"}},
		{"/a", "", Edit{0, 2, ""}},
	} {
		if got := replace(0, c.old, c.text); got != c.want {
			t.Errorf("%q to %q: got %+v; want %+v", c.old, c.text, got, c.want)
		}
	}
}

func TestInsertEndsLinesAsTheFileDoes(t *testing.T) {
	for text, want := range map[string]string{"a\r\nb\n": "a\r\nx\r\nb\n", "a\rb": "a\rx\rb", "a": "a\nx\n"} {
		if got := Apply([]byte(text), []Edit{newSource([]byte(text)).Insert(2, "x")}); string(got) != want {
			t.Errorf("%q: got %q; want %q", text, got, want)
		}
	}
}

func TestHarm(t *testing.T) {
	const before = "Sitemap: https://example.com/maps/a.xml\nUser-agent: *\nDisallow: /css/\n"
	for added, want := range map[string]string{
		"Disallow: /a\nDisallow: /css":    "",
		"User-agent: GPTBot\nDisallow: /": "",
		"Disallow: /$":                    "keep Googlebot from the home page",
		"DisallowAITraining: /":           "keep Googlebot from the home page",
		"User-agent: msnbot\nDisallow: /": "keep bingbot from the home page",
		"Disallow: /maps":                 "keep Googlebot from a sitemap",
		"Disallow: /*.js$":                "keep Googlebot from " + string(Asset),
	} {
		if got := newSource([]byte(before)).Harm(newSource([]byte(before+added)), new(search.Search)); got != want {
			t.Errorf("%q: got %q; want %q", added, got, want)
		}
	}
}
