package bench

import (
	"crypto/sha256"
	"flag"
	"net/url"
	"testing"
	"time"

	"github.com/temoto/robotstxt"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
)

const (
	agent  = "Googlebot"
	header = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
)

var half = flag.String("half", "all", "which sites to use: `all`, tune or report")

// files returns the chosen half of the corpus. Code is tuned on one half, so
// that the other can show how it does on files that it has not met.
func files(b *testing.B) (chosen []corpus.Site) {
	for _, s := range corpus.Sites(b) {
		if *half == "all" || *half == []string{"tune", "report"}[sha256.Sum256([]byte(s.Name))[0]%2] {
			chosen = append(chosen, s)
		}
	}
	if len(chosen) == 0 {
		b.Fatalf("no files for -half=%s", *half)
	}
	return chosen
}

// A site is a file that has links, with everything that a benchmark starts from.
type site struct {
	corpus.Site
	urls   []*url.URL
	paths  []string // temoto takes no URLs
	file   *robots.Robots
	group  *robots.Group
	temoto *robotstxt.Group
}

// sites returns the files that have links and that temoto accepts, and the number of links.
func sites(b *testing.B) (all []site, links int) {
	for _, f := range files(b) {
		s := site{Site: f, file: robots.Parse(f.Data), temoto: temotoGroup(f.Data)}
		s.Links, s.group = nil, s.file.Group(agent)
		for _, link := range f.Links {
			if u, err := url.Parse(link); err == nil {
				s.Links, s.urls, s.paths = append(s.Links, link), append(s.urls, u), append(s.paths, u.RequestURI())
			}
		}
		if s.temoto != nil && len(s.Links) > 0 {
			all, links = append(all, s), links+len(s.Links)
		}
	}
	return all, links
}

// unparsed returns the sites with nothing parsed, so that the collector has no more to mark than the work needs.
func unparsed(b *testing.B) []site {
	all, _ := sites(b)
	for i, s := range all {
		all[i] = site{Site: s.Site, paths: s.paths}
	}
	return all
}

func temotoGroup(data []byte) *robotstxt.Group {
	file, err := robotstxt.FromBytes(data)
	if err != nil {
		return nil
	}
	return file.FindGroup(agent)
}

// race times two ways to do the same n units of work, by turns so that a noisy
// machine slows both alike. Each turn lasts long enough to pay for its own
// garbage. It returns the nanoseconds that each takes for a unit.
func race(b *testing.B, n int, ours, other func()) (oursNs, otherNs float64) {
	var spent [2]time.Duration
	var runs [2]int
	ours()
	other()
	for b.Loop() {
		for i, work := range []func(){ours, other} {
			start := time.Now()
			for ; time.Since(start) < 100*time.Millisecond; runs[i]++ {
				work()
			}
			spent[i] += time.Since(start)
		}
	}
	oursNs, otherNs = float64(spent[0])/float64(runs[0]*n), float64(spent[1])/float64(runs[1]*n)
	b.ReportMetric(oursNs, "ns/op")
	return oursNs, otherNs
}

// faster reports how many times faster than temoto we are.
func faster(b *testing.B, n int, ours, temoto func()) {
	oursNs, temotoNs := race(b, n, ours, temoto)
	b.ReportMetric(temotoNs, "temoto-ns/op")
	b.ReportMetric(temotoNs/oursNs, "x-faster")
}

// slower reports the time of work as a multiple of that of base.
func slower(b *testing.B, n int, work func(), name string, base func()) {
	workNs, baseNs := race(b, n, work, base)
	b.ReportMetric(workNs/baseNs, "x-"+name)
}
