package robotstest_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/robots/robots/robotstest"
)

// printingT stands in for a test's own t, and prints its failures.
type printingT struct{ testing.TB }

func (printingT) Helper() {}

func (printingT) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }

var t printingT

func ExampleFile() {
	site := robotstest.File(t, "../testdata/samples/shop.txt")
	site.For("Googlebot").Allows("/", "/blog/")
	site.Disallows("/go/offer")
	// Output:
	// ../testdata/samples/shop.txt: Googlebot may fetch /go/offer
	// 	allowed by line 5 (Allow: /) in the Googlebot group; the * group and its line 2 (Disallow: /go/) are not consulted
	// 	add "Disallow: /go/" to the group at line 4
}

func ExampleHandler() {
	mux := http.NewServeMux()
	mux.HandleFunc("/robots.txt", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "User-agent: *\nDisalow: /admin/\n")
	})
	robotstest.Handler(t, mux).LintClean()
	// Output: /robots.txt:2: warning: some crawlers take "Disalow" for Disallow and others skip the line; write "Disallow:" (syntax)
}
