package lines

import (
	"regexp"
	"strings"
	"testing"

	"github.com/robots/robots/internal/dialect"
)

func parse(text string, d dialect.Dialect) *Table {
	t := new(Table)
	t.Parse(text, d)
	return t
}

func TestLine(t *testing.T) {
	for text, want := range map[string]Line{
		"  Disallow : /go/  # why\r\n": {Disallow, "  Disallow : /go/  # why", "Disallow : /go/", "Disallow", "/go/", " why", 2, 4, 15, 28},
		"Sitemap https://a/b":          {Sitemap, "Sitemap https://a/b", "Sitemap https://a/b", "Sitemap", "https://a/b", "", 2, 2, 10, 21},
		"allow\t/a\r":                  {Allow, "allow\t/a", "allow\t/a", "allow", "/a", "", 2, 2, 8, 11},
		"Host:\n":                      {Other, "Host:", "Host:", "Host", "", "", 2, 2, 7, 8},
		"a b c":                        {None, "a b c", "a b c", "", "", "", 2, 2, 7, 7},
	} {
		if got := parse("#\n"+text, dialect.RFC).Line(2); got != want {
			t.Errorf("%q: got %+v; want %+v", text, got, want)
		}
	}
}

func TestRunEnd(t *testing.T) {
	const run = "Allow: /ab\nAllow: /abc\n"
	for next, want := range map[string]int32{
		"Allow: /ab/": 4, "Disallow: /ab": 3, "Allow: *ab": 3, "Allow: /bb": 3, "Allow: /ac": 3, "Allow: /a\nAllow: b": 3, "#": 3,
	} {
		table := parse(run+next, dialect.RFC)
		if got := table.RunEnd(1, table.Len()+1); got != want {
			t.Errorf("before %q: got %d; want %d", next, got, want)
		}
		if got := table.RunEnd(1, 2); got != 2 {
			t.Errorf("before %q, up to line 2: got %d", next, got)
		}
	}
}

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

// FuzzTable holds the shortcuts for kinds, values and runs to the splitting of whole lines.
func FuzzTable(f *testing.F) {
	for _, text := range []string{
		"Disallow: /a\nALLOW:/b \r\nuser-AGENT:  a b  \rsitemap: x\n\n# c #\t\xff\n",
		"Sitemap:   \nSitemap:\nSitemap: a  \nDisallow:  \nAllow: \r\nDisalow::a\nuseragent::b\nDisallow:#c\n",
		"Disallow: /a#b\nDisallow: /a\tb\t\nDisallow: /\u00a0\nAllow: \u0085/\u2003\nDisallow: /\x85\xa0\nAllow: /a\x00b\nAllow: /\"!\"",
		"user\ragent: a\nuser-agent\x1a a\nallow\x1a/a\n Disallow: /a\nDisallow : /a\nCrawl-delay: 1\r",
		"Allow  /ab\nAllow  /ab c\nAllow /ab\nAllow /ab:c\nAllow: /ab",
		"Allow: /" + strings.Repeat("a", GoogleMaxLine),
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, d := range []dialect.Dialect{dialect.RFC, dialect.Google} {
			table, want := parse("#\n"+text, d), lineEnd.Split("#\n"+text, -1)
			if want[len(want)-1] == "" {
				want = want[:len(want)-1]
			}
			if int(table.Len()) != len(want) {
				t.Fatalf("got %d lines; want %d", table.Len(), len(want))
			}
			for n := int32(1); n <= table.Len(); n++ {
				l := table.Line(n)
				if l.Text != want[n-1] || table.Kind(n) != l.Kind || table.Value(n) != l.Value || !strings.HasPrefix(table.Head(n), l.Value) ||
					!strings.HasPrefix(table.Text[l.ValueAt:], l.Value) || !strings.HasPrefix(table.Text[l.BodyAt:], l.Body) {
					t.Fatalf("dialect %d: got kind %d and %q for %+v", d, table.Kind(n), table.Value(n), l)
				}
				if !l.Kind.IsRule() || len(l.Value) < 3 || strings.ContainsFunc(l.Value[:3], func(r rune) bool { return r <= ' ' || r > '~' }) {
					continue
				}
				for other, end := n, table.RunEnd(n, table.Len()+1); other < end; other++ {
					if table.Kind(other) != l.Kind || !strings.HasPrefix(table.Value(other), l.Value[:3]) {
						t.Fatalf("dialect %d: %q is in the run of %q", d, table.Raw(other), l.Text)
					}
				}
			}
		}
	})
}
