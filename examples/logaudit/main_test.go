package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

const shop = "../../testdata/samples/shop.txt"

func Example() {
	fmt.Println(run([]string{shop, "testdata/access.log"}, nil, os.Stdout))
	// Output:
	// 2026-03-01  ExampleBot made 1 fetch against line 2 (Disallow: /go/)
	// 2026-03-01  Googlebot made 3 fetches because its own group lacks line 2 (Disallow: /go/)
	// 2026-03-02  Googlebot made 1 fetch because its own group lacks line 2 (Disallow: /go/)
	// Read 10 lines, of which 1 could not be understood (first: line 7).
	// A User-Agent can be forged: check the address before you blame a crawler.
	// <nil>
}

func TestOddLogs(t *testing.T) {
	line := func(target, rest string) string {
		return `::1 - - [01/Mar/2026:10:00:00 +0000] "GET ` + target + ` HTTP/1.1" 200 1 ` + rest + "\r\n"
	}
	for log, want := range map[string]string{
		line(`/go/\x22`, `"a \"b\"" "FooBot/1" "extra"`):                                                                 "FooBot made 1 fetch against",
		line("//x/go/", `"-" "FooBot"`) + line("/go/", `"-" "-"`) + line("/go/", `"-" "Mozilla/5.0 (iPhone) GSA/300.0"`): "No crawler broke",
		strings.Repeat("x", 1<<20) + "\n\n" + line("/go/", `"-" "FooBot"`):                                               "Read 2 lines, of which 1 could not",
		line("/go/", ""): "no line of the log is in the combined format",
	} {
		var out strings.Builder
		if err := run([]string{shop}, strings.NewReader(log), &out); !strings.Contains(fmt.Sprint(&out, err), want) {
			t.Errorf("%.80q: got %q, %v; want %q", log, &out, err, want)
		}
	}
}
