package lines

import (
	"strings"
	"testing"

	"github.com/robots/robots/internal/dialect"
)

var samples = []string{
	"Disallow: /a\nALLOW:/b \r\nuser-AGENT:  a b  \rsitemap: x\n\n# c #\t\xff\n",
	"Sitemap:   \nSitemap:\nSitemap: a  \nDisallow:  \nAllow: \r\n",
	"Disallow: /a#b\nDisallow: /a\tb\t\nDisallow: /\u00a0\nAllow: \u0085/\u2003\nDisallow: /\x85\xa0\nAllow: /a\x00b\nAllow: /\"!\"",
	"user\ragent: a\nuser-agent\x1a a\nallow\x1a/a\n Disallow: /a\nDisallow : /a\nCrawl-delay: 1\r",
	"Disallow: /" + strings.Repeat("long ", 20) + "\n#" + strings.Repeat("long ", 20),
	"\xEF\xBB\xBFAllow:" + strings.Repeat(" ", 40) + "/" + strings.Repeat(" ", 40) + "\n\r\n\n\r",
}

// checkTable compares a Table, which reads most lines by a shortcut, with the Scanner.
func checkTable(t *testing.T, data string) {
	t.Helper()
	for _, d := range []dialect.Dialect{dialect.RFC, dialect.Google} {
		var table Table
		table.Parse([]byte(data), d)
		n := int32(0)
		for s := NewScanner([]byte(data), d); s.Scan(); {
			want := string(s.Value)
			if s.Kind >= Sitemap {
				want = string(s.Key) + ":" + want
			}
			if n++; n <= table.Len() && (table.Kind(n) != s.Kind || table.Value(n) != want) {
				t.Fatalf("dialect %v, line %d at %d, %.60q: got kind %d, %.60q; want %d, %.60q",
					d, n, s.Start, s.Text, table.Kind(n), table.Value(n), s.Kind, want)
			}
		}
		if table.Len() != n {
			t.Fatalf("dialect %v, %d bytes: got %d lines; want %d", d, len(data), table.Len(), n)
		}
	}
}

func TestEveryPlaceInAWindow(t *testing.T) {
	for _, sample := range samples {
		for size := windowSize - len(sample) - stride; size < windowSize+2*stride; size++ {
			before := "#" + strings.Repeat("x", size) + "\n"
			checkTable(t, before+sample)
			checkTable(t, before+sample+before)
		}
	}
}

func TestFullWindows(t *testing.T) {
	for _, unit := range []string{"\n", "\r", "\r\n", " ", "#", "x", "Allow:\n", "Sitemap:\n"} {
		for _, count := range []int{windowSize - 1, windowSize, len(window{}) - 1, len(window{}), GoogleMaxLine} {
			checkTable(t, strings.Repeat(unit, count))
			checkTable(t, "Disallow: /"+strings.Repeat(unit, count)+"a\n")
		}
	}
}

func FuzzTable(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample, uint8(9))
	}
	f.Fuzz(func(t *testing.T, data string, room uint8) {
		checkTable(t, data)
		checkTable(t, "#"+strings.Repeat("x", windowSize-int(room))+"\n"+data)
	})
}
