package bench

import (
	"testing"

	"github.com/temoto/robotstxt"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
	"github.com/robots/robots/robotstest"
)

func lintAll(all []corpus.Site) func() {
	return func() {
		for _, f := range all {
			robots.Lint(f.Data)
		}
	}
}

func BenchmarkLint(b *testing.B) {
	all := files(b)
	slower(b, len(all), lintAll(all), "temoto-parse", func() {
		for _, f := range all {
			_, _ = robotstxt.FromBytes(f.Data)
		}
	})
}

// BenchmarkFixAndDiff runs on all files, and on those that Fix changes.
func BenchmarkFixAndDiff(b *testing.B) {
	var changed []corpus.Site
	fixed := map[string][]byte{}
	for _, f := range files(b) {
		if fixed[f.Name], _ = robots.Fix(f.Data); len(fixed[f.Name]) != len(f.Data) {
			changed = append(changed, f)
		}
	}
	run := func(name string, work func(corpus.Site)) {
		for i, all := range [][]corpus.Site{files(b), changed} {
			b.Run(name+[]string{"/all", "/changed"}[i], func(b *testing.B) {
				slower(b, len(all), func() {
					for _, f := range all {
						work(f)
					}
				}, "Lint", lintAll(all))
			})
		}
	}
	run("Fix", func(f corpus.Site) { robots.Fix(f.Data) })
	run("Diff", func(f corpus.Site) { _, _ = robots.Diff(robots.Parse(f.Data), robots.Parse(fixed[f.Name])) })
}

func BenchmarkRobotstest(b *testing.B) {
	for b.Loop() {
		site := robotstest.File(b, "../testdata/samples/affiliate-mended.txt")
		site.Disallows("/go/amazon/B0CL6H35DY")
		site.For(agent).Allows("/", "/blog/")
		site.LintClean()
	}
}
