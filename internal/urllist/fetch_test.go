package urllist

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func TestFetch(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("another site was asked for %s", r.URL)
	}))
	defer other.Close()
	var pages map[string]string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch page, ok := pages[r.URL.Path]; {
		case r.UserAgent() != "test" || !ok:
			http.NotFound(w, r)
		case strings.HasPrefix(page, "to "):
			http.Redirect(w, r, page[len("to "):], http.StatusFound)
		default:
			_, _ = io.WriteString(w, page)
		}
	}))
	defer server.Close()
	site, o := server.URL, Options{UserAgent: "test"}
	pages = map[string]string{
		"/index": index(site+"/1", site+"/empty", site+"/2.gz", site+"/3.txt"), "/moved": "to /index",
		"/1": urlset("/a", "/b"), "/empty": urlset(), "/2.gz": gzipped(urlset("/c")), "/3.txt": "/d\n",
		"/away": "to " + other.URL, "/loop": "to /loop", "/off-site": index(site+"/1", other.URL+"/1"),
		"/nested": index(site + "/nested"), "/broken": index(site+"/1", site+"/gone"), "/all-empty": index(site + "/empty"),
		"/full": strings.Repeat("/a\n", 50_000), "/many": strings.Repeat("/a\n", 50_001),
		"/bomb": strings.Repeat(gzipped(strings.Repeat("#"+strings.Repeat(" ", 1022)+"\n", 1024)), 51),
	}
	expect(t, "an index", o.Fetch(site+"/moved"), "/a", "/b", "/c", "/d")
	expect(t, "at the limit", o.Fetch(site+"/full"), slices.Repeat([]string{"/a"}, 50_000)...)
	for path, cause := range map[string]string{
		"/away": "other site", "/loop": "too many", "/off-site": "line 4: " + other.URL + "/1 is not on this site", "/nested": "an index too",
		"/broken": "/gone answered 404", "/all-empty": "no URL", "/empty": "no URL", "/many": "over 50,000", "/bomb": "over 50 MiB",
	} {
		expectError(t, path, o.Fetch(site+path), cause)
	}
	expectError(t, "credentials", o.Fetch(strings.Replace(site, "//", "//me:pw@", 1)), "no credentials")
}

func TestSameSite(t *testing.T) {
	for address, want := range map[string]bool{
		"http://WWW.example.com:80/a": true, "https://example.com:8443/": false, "https://cdn.example.com/": false,
		"https://example.com@example.org/": false, "file:///a": false, "/a": false,
	} {
		if sameSite("https://example.com/sitemap.xml", address) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}
