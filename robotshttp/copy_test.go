package robotshttp_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/robotshttp"
)

// movedTo returns a web whose robots.txt is at another address.
func movedTo(address string, status *int) *web {
	return &web{robots: func(r *http.Request) (*http.Response, error) {
		if r.URL.String() != address {
			return respond(301, "", "Location", address), nil
		}
		return respond(*status, rules, "ETag", `"1"`), nil
	}}
}

func TestGetCopy(t *testing.T) {
	const address = "https://cdn.example.com/a/robots.txt"
	synctest.Test(t, func(t *testing.T) {
		var status int
		transport := movedTo(address, &status).transport()
		next := func(answer, wantStatus int, wantText string, wantAge time.Duration) {
			t.Helper()
			status = answer
			time.Sleep(25 * time.Hour)
			_ = transport.Check(t.Context(), page)
			time.Sleep(time.Second)
			got, err := transport.GetCopy(t.Context(), page)
			equal(t, "error", err, nil)
			equal(t, "status", got.Status, wantStatus)
			equal(t, "address", got.URL, address)
			equal(t, "text", got.File.Text(), wantText)
			equal(t, "age", time.Since(got.Fetched), wantAge)
		}
		next(403, 403, "", time.Second)
		next(404, 404, "", time.Second)
		next(200, 200, rules, time.Second)
		next(304, 200, rules, time.Second)
		next(503, 200, rules, 25*time.Hour+2*time.Second)
	})
}

func TestGetCopyWithAnError(t *testing.T) {
	got, err := new(web).answer(503, "").cache().GetCopy(t.Context(), page)
	equal(t, "meaning", meaning(got.File, err), "unreachable")
	equal(t, "status", got.Status, 503)

	status := 200
	got, err = movedTo(page+strings.Repeat("a", 64<<10)+".txt", &status).cache().GetCopy(t.Context(), page)
	equal(t, "an address too long to keep", meaning(got.File, err), "unreachable")
}

func TestCopyHasTheGroupThatIsChecked(t *testing.T) {
	for _, c := range []struct {
		header, token string
		dialect       robots.Dialect
	}{{"Other/1.0", "FooBot", robots.RFC9309}, {"FooBot/1.0", "", robots.Google}} {
		cache := &robotshttp.Cache{Base: serving("User-agent: FooBot\nDisallow: /\n"), Parser: robots.Parser{Dialect: c.dialect}}
		got, _ := (&robotshttp.Transport{UserAgent: c.header, Token: c.token, Cache: cache}).GetCopy(t.Context(), page)
		equal(t, c.header, got.Group().Allowed(page), false)
	}
	got, _ := new(web).answer(503, "").cache().GetCopy(t.Context(), page)
	equal(t, "with an error", got.Group().Allowed(page), false)
}

func TestSitemaps(t *testing.T) {
	sitemaps := func(address string, written ...string) []string {
		return robotshttp.Copy{URL: address, File: robots.Parse([]byte("Sitemap: " + strings.Join(written, "\nSitemap: ")))}.Sitemaps()
	}
	const address = "https://www.example.com/a/robots.txt"
	for written, want := range map[string]string{
		"http://other.example/s.xml":        "http://other.example/s.xml",
		"/s.xml":                            "https://www.example.com/s.xml",
		"s.xml":                             "https://www.example.com/a/s.xml",
		"../v1.2/s.xml":                     "https://www.example.com/v1.2/s.xml",
		"//cdn.example.com/s.xml":           "https://cdn.example.com/s.xml",
		"example.com/s.xml":                 "https://example.com/s.xml",
		"index.php/s.xml":                   "https://www.example.com/a/index.php/s.xml",
		"/menü 1.xml?a=b c":                 "https://www.example.com/men%C3%BC%201.xml?a=b%20c",
		"HTTPS://me:pw@Other.example/s.xml": "https://other.example/s.xml",
		"file:///etc/passwd":                "",
		"https:///s.xml":                    "",
		"http://localhost:4000/s.xml":       "",
		"//10.0.0.1/s.xml":                  "",
		"/100%.xml":                         "",
	} {
		equal(t, written, strings.Join(sitemaps(address, written), " "), want)
	}
	equal(t, "a private site's own", sitemaps("http://localhost/robots.txt", "/b", "/a", "http://localhost/b"), []string{"http://localhost/b", "http://localhost/a"})

	for _, format := range []string{"?%d ", "/%d "} {
		many := strings.Fields(repeatLine(format, 100<<10))
		if got := sitemaps(page+strings.Repeat("a", 60<<10), many...); len(got) == 0 || len(got) > 300 {
			t.Errorf("%d sitemaps like %s under an address of 60 KiB; want 16 MiB of them", len(got), many[0])
		}
	}
}
