package urllist

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/robots/robots"
)

// collect returns the entries up to the first error, and that error's text.
func collect(entries Entries) (texts []string, failure string) {
	for e, err := range entries {
		if err != nil {
			return texts, err.Error()
		}
		texts = append(texts, e.Text)
	}
	return texts, ""
}

func expect(t *testing.T, what string, entries Entries, want ...string) {
	t.Helper()
	got, failure := collect(entries)
	if diff := cmp.Diff(want, got); diff != "" || failure != "" {
		t.Errorf("%q: %s (-want +got):\n%s", what, failure, diff)
	}
}

func expectError(t *testing.T, what string, entries Entries, cause string) {
	t.Helper()
	if got, failure := collect(entries); !strings.Contains(failure, cause) {
		t.Errorf("%.80q: got %.80q and %q; want an error with %q", what, got[:min(len(got), 3)], failure, cause)
	}
}

func gzipped(text string) string {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return buf.String()
}

func sitemapOf(root, element string, urls ...string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<%s xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n", root)
	for _, u := range urls {
		fmt.Fprintf(&b, "<%s><loc>", element)
		_ = xml.EscapeText(&b, []byte(u))
		fmt.Fprintf(&b, "</loc><lastmod>2026-01-01</lastmod></%s>\n", element)
	}
	return b.String() + "</" + root + ">\n"
}

func urlset(urls ...string) string { return sitemapOf("urlset", "url", urls...) }
func index(urls ...string) string  { return sitemapOf("sitemapindex", "sitemap", urls...) }

const first, second = "https://example.com/café.pdf", "https://example.com/b,c;d?e&f"

var letters = strings.NewReplacer("$A", first, "$B", second)

// sameLists all hold first and second, whatever they are called.
var sameLists = []string{
	"$A\n$B\n",
	"# links\n\n  $A \t\n \n\uFEFF$B\u200B",
	"URL\n$A\nURL\n$B\n",
	"\"$A\"\n\"$B\"\n",
	"Address,Status\n$A,200\n\"$B\",301\n",
	"Address;Score\n$A;0,5\n\"$B\";1,5\n",
	"Address\tTitle\n$A\t5\" nails\n$B\t\n",
	"$A\t200\n$B\t301\n",
	"200,$A\n301,\"$B\"\n",
	"\"$A\",\"200\"\n\"$B\",\"301\"\n",
	"Status, url \n200, $A\n301, \"$B\"\n",
	"Seite;Titel\n$A;Eins, zwei\n\"$B\";Drei\n",
	"#,Title,URL\n1,\"Two\nlines\",$A\n#2,x,\"$B\"\n",
	",url\n0,$A\n1,\"$B\"\n",
	"sep=;\nAddress;Status\n$A;200\n\"$B\";301\n",
	"Crawl, January\n\nAddress;Status\n$A;200\n;\n\"$B\";301\n;\n;\n",
	"Site,https://example.com/,\nPages,2,\n,,\nTitle,Address,Status\nx,$A,200\ny,\"$B\",301\n",
	"# Export\n# of the \"shop\"\nPage,Views\n$A,1\n# more\n\"$B\",2\n",
	"Canonical,Address\n/x,$A\n/y,\"$B\"\n",
	"Address,Status\n$A\n,404\nAddress,Status\n\"$B\",301,,\n",
	"Address\n$A\nAddress\n\"$B\"\n",
	urlset(first, second),
	"\n " + urlset(first) + urlset(second),
	`<?xml version="1.0" encoding="UTF-16"?><?xml-stylesheet href="a.xsl"?><s:urlset xmlns:s="s" xmlns:image="i"><!-- <loc>/no</loc> -->` +
		"<s:url><s:loc>\n $A\n</s:loc><image:image><image:loc>/no.png</image:loc></image:image></s:url><url><loc><![CDATA[$B]]></loc></url></s:urlset>",
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	for _, text := range sameLists {
		text = letters.Replace(text)
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, saved := range []string{text, "\uFEFF" + text, utf16, gzipped(text), strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r")} {
			for _, name := range []string{"list", "list.CSV"} {
				expect(t, name+": "+saved, Options{}.Read(name, iotest.OneByteReader(strings.NewReader(saved))), first, second)
			}
		}
	}
}

func TestNameAndColumn(t *testing.T) {
	for _, c := range []struct{ name, column, text, want string }{
		{"a.csv", "", "/a,2026-01-01\n/b,2026-01-02", "/a /b"},
		{"a.csv.gz", "", "/a,1;x\n/b;y", "/a,1 /b"},
		{"a.csv", "", "/a,b\n/c", "/a,b /c"},
		{"a.csv", "", "/a;jsessionid=1", "/a;jsessionid=1"},
		{"a.csv", "", "Seiten\n/a", "/a"},
		{"a.csv", "", "/a,1\nURL,Status,Title\n/b,2,x", "/a /b"},
		{"a.txt", "", "/a,1\n/b,2", "/a,1 /b,2"},
		{"a.csv", "0", "/a,1\n/b,2", "/a,1 /b,2"},
		{"a.txt", "1", "/a,1\n/b", "/a /b"},
		{"a.txt", "1", "/a 1\n/b 2", "/a /b"},
		{"a.txt", "1", "/a\n/b", "/a /b"},
		{"a.txt", "2", "/a,/b\n/c,/d", "/b /d"},
		{"a.txt", "to", "Address,To\n/a,/b\n/c,\n/e,/f", "/b /f"},
		{"a.txt", "Canonical", "Address,Canonical\n" + strings.Repeat("/a,\n", 300) + "/b,/c", "/c"},
	} {
		expect(t, fmt.Sprint(c), Options{Column: c.column}.Read(c.name, strings.NewReader(c.text)), strings.Fields(c.want)...)
	}
	for column, cause := range map[string]string{"Nope": `no column "Nope"`, "-1": `no column "-1"`, "3": "line 2 has no column 3", "2": `"200" is neither`} {
		expectError(t, column, Options{Column: column}.Read("a", strings.NewReader("URL,Status\n/a,200")), cause)
	}
}

func TestNothingIsSkippedInSilence(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                 "no URL",
		"Address,Status\n":                 "no column has URLs",
		"/a\nhttps:///b":                   `line 2: "https:///b" is neither`,
		"/a\nhttps://a/ https://b/":        "second URL",
		"go/offer\n/a":                     `line 1: "go/offer" is neither`,
		"go/offer,1\n/a,2":                 `line 1: "go/offer" is neither`,
		"URL,Status\noffer,1\n/a,2":        `line 2: "offer" is neither`,
		"URL,Status\n/a,1\nTotal,1":        `line 3: "Total" is neither`,
		"Status,URL\n1,/a\n/b":             "line 3 has no column 2",
		"URL,Status\n/a,b.pdf,200":         "line 2 has more cells",
		"URL,Title\n/a,x\n/b,\"open\n/c,x": "line 3",
		"URL,Title\n/a,x\n/b\"c,x":         `bare "`,
		"From,To\n/a,/b":                   "several columns hold addresses (1 From, 2 To)",
		"/a.pdf;0,5":                       "either ';' or ','",
		"URL,x\n/caf\xE9,1":                "not UTF-8",
		"/\x00a\x00":                       "not UTF-8",
		"PK\x03\x04":                       "workbook",
		gzipped("/a\n/b\n")[:20]:           "unexpected EOF",
		"\x1f\x8b":                         "unexpected EOF",
		"<!DOCTYPE html><html lang=en>":    "web page",
		"<rss><link>/a</link></rss>":       "starts with <rss>",
		urlset():                           "no URL",
		urlset("a.html"):                   `line 3: "a.html" is neither`,
		urlset("/a", "/b")[:170]:           "unexpected EOF",
		urlset("/a") + "/b":                `"/b" stands outside`,
		"<urlset><url><loc>/?a&b</loc>":    "line 1",
		index("https://example.com/1.xml"): "sitemap index; give its address, or else the sitemaps that it names: https://example.com/1.xml",
	} {
		expectError(t, text, Options{}.Read("a.csv", strings.NewReader(text)), cause)
	}
}

func TestLongPiecesAreStopped(t *testing.T) {
	for _, c := range []struct{ start, rest, cause string }{
		{"/a\n/", "a", "line 2: longer than 1 MiB"},
		{"URL,Title\n/a,b\n/c,\"", "\n", "after line 2 is longer than 1 MiB"},
		{"<urlset><url><loc>", "a", "longer than 1 MiB"},
		{"<urlset><url><loc>", "a<b/>", "longer than 1 MiB"},
		{"<urlset>", "<a>", "nested"},
	} {
		expectError(t, c.start, Options{}.Read("a", strings.NewReader(c.start+strings.Repeat(c.rest, 2<<20))), c.cause)
	}
}

func TestSites(t *testing.T) {
	want := []string{"example.com", "http://localhost:8080/a.txt", "bücher.xn--p1ai", "[::1]:81"}
	for _, format := range []string{"%[2]s\n", "%d,%s\n", "%[2]s;%[1]d\n"} {
		text := ""
		for i, site := range want {
			text += fmt.Sprintf(format, i+1, site)
		}
		expect(t, text, Options{Sites: true}.Read("a", strings.NewReader(text)), want...)
	}
	expect(t, "by name", Options{Sites: true}.Read("a", strings.NewReader("CDN,Domain\ncdn.example,a.example")), "a.example")
	for _, slip := range []string{"/etc/passwd", "ftp://example.com", "me@example.com", "example", "a.example b.example", "https://a.example,1"} {
		expectError(t, slip, Options{Sites: true}.Read("a", strings.NewReader("example.com\n"+slip)), "line 2")
	}
}

func TestRowOrURL(t *testing.T) {
	g := robots.Parse([]byte("User-agent: *\nDisallow: /*.pdf$\nDisallow: /*sort\nDisallow: /*;jsessionid")).Group()
	for text, want := range map[string]string{
		"/a.pdf,2026-01-01":                 "doubt",
		"/a,b.pdf;2026-01-01":               "doubt",
		"/a.pdf 200":                        "doubt",
		"/a.pdf|200":                        "doubt",
		"/\n/a.pdf,Guide":                   "doubt",
		"/b,x\n/a,sorted":                   "doubt",
		"/\n/a,https://example.com/b.pdf,1": "doubt",
		"/a,2026-01-01":                     "true",
		"/\n/shoes,red?sort=up":             "false",
		"/a;jsessionid=1":                   "false",
		`"/a.pdf,b"`:                        "true",
	} {
		got := "nothing"
		for e, err := range (Options{}).Read("a", strings.NewReader(text)) {
			if err != nil {
				t.Fatal(err)
			}
			d, err := e.Decide(g)
			if got = fmt.Sprint(d.Allowed); err != nil {
				got = "doubt"
			}
		}
		if got != want {
			t.Errorf("%q: got %s; want %s", text, got, want)
		}
	}
}

// FuzzRead holds any list to this: it gives an entry or an error, and an entry is valid and in order.
func FuzzRead(f *testing.F) {
	for _, text := range sameLists {
		f.Add(letters.Replace(text), "", true, false)
	}
	f.Add("1,example.com\n", "2", false, true)
	f.Fuzz(func(t *testing.T, text, column string, isCSV, sites bool) {
		o, name, line := Options{Column: column, Sites: sites}, map[bool]string{true: "a.csv"}[isCSV], 0
		for e, err := range o.Read(name, strings.NewReader(text)) {
			if err != nil {
				return
			}
			if o.check(e.Text) != nil || e.Line < max(line, 1) {
				t.Fatalf("got %+v after line %d", e, line)
			}
			line = e.Line
		}
		if line == 0 {
			t.Fatal("neither an entry nor an error")
		}
	})
}

// FuzzRoundTrip reads back what the standard library wrote, whatever stands in the other cells.
func FuzzRoundTrip(f *testing.F) {
	f.Add("a,b;c", "Title, \"quoted\"\n/x", uint8(0))
	f.Add("é?a&b", "#", uint8(1))
	f.Fuzz(func(t *testing.T, path, other string, separator uint8) {
		url := "https://example.com/" + path
		if (Options{}).check(url) != nil || trim(url) != url || len(url+other) > 1000 {
			t.Skip()
		}
		var table strings.Builder
		w := csv.NewWriter(&table)
		w.Comma = rune(",;\t"[separator%3])
		_ = w.WriteAll([][]string{{"Title", "Address", "Note"}, {other, url, other}, {other, "/last", ""}})
		expect(t, table.String(), Options{}.Read("a", strings.NewReader(table.String())), url, "/last")
		if sitemap := urlset(url, "/last"); !strings.Contains(sitemap, "\uFFFD") { // which replaces what XML cannot hold
			expect(t, sitemap, Options{}.Read("a", strings.NewReader(sitemap)), url, "/last")
		}
	})
}
