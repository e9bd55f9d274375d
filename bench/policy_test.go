package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/robots/robots"
)

// BenchmarkPolicy holds each file to 50 lines about every known crawler. It
// reports the mean time with the parsing of both, and the longest.
func BenchmarkPolicy(b *testing.B) {
	const everyone = "*,@search,@ai-training,@ai-search,@user-fetch,@preview,@ads,@seo,@monitor,@archive"
	text := "allow " + everyone + " /*\n"
	for i, word := range strings.Fields("admin api cart checkout search login account tmp go private wp-admin user feed print share tag") {
		text += fmt.Sprintf("disallow %s /%s/*\nallow @search /%[2]s/*.css\ndisallow @ai-training /*?%[2]s=*%d\n", everyone, word, i)
	}
	text += "disallow GPTBot /*\n"
	all := files(b)
	var longest time.Duration
	for b.Loop() {
		for _, f := range all {
			check := func() {
				policy, err := robots.ParsePolicy([]byte(text))
				if err != nil {
					b.Fatal(err)
				}
				if _, err := policy.Check(robots.Parse(f.Data)); err != nil && !strings.Contains(err.Error(), "no robots.txt") {
					b.Fatal(f.Name, err)
				}
			}
			if took := timed(check); took > longest {
				longest = max(longest, min(took, timed(check), timed(check))) // the least of three has least noise
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(all)), "ns/op")
	b.ReportMetric(longest.Seconds()*1000, "longest-ms")
}
