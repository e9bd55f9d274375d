package bench

import (
	"bytes"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/temoto/robotstxt"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
)

// each returns a function that calls f on every site.
func each(all []site, f func(*site)) func() {
	return func() {
		for i := range all {
			f(&all[i])
		}
	}
}

func allowed(s *site) {
	for _, link := range s.Links {
		s.group.Allowed(link)
	}
}

func temotoAllowed(s *site) {
	for _, path := range s.paths {
		s.temoto.Test(path)
	}
}

func BenchmarkFirstVerdict(b *testing.B) {
	all := unparsed(b)
	temoto := each(all, func(s *site) { temotoGroup(s.Data).Test(s.paths[0]) })
	for _, p := range []robots.Parser{{}, {Dialect: robots.Google}} {
		b.Run(p.Dialect.String(), func(b *testing.B) {
			faster(b, len(all), each(all, func(s *site) { p.Parse(s.Data).Group(agent).Allowed(s.Links[0]) }), temoto)
		})
	}
	b.Run("Read", func(b *testing.B) {
		faster(b, len(all), each(all, func(s *site) {
			file, _ := robots.Read(bytes.NewReader(s.Data))
			file.Group(agent).Allowed(s.Links[0])
		}), temoto)
	})
}

func BenchmarkVerdict(b *testing.B) {
	for _, p := range []robots.Parser{{}, {Dialect: robots.Google}} {
		b.Run(p.Dialect.String(), func(b *testing.B) {
			all, links := sites(b)
			each(all, func(s *site) { s.group = p.Parse(s.Data).Group(agent) })()
			faster(b, links, each(all, allowed), each(all, temotoAllowed))
		})
	}
	b.Run("escapes", func(b *testing.B) {
		all, links := sites(b)
		each(all, func(s *site) {
			links -= len(s.Links)
			was := *s
			s.Links, s.paths = nil, nil
			for i, link := range was.Links {
				if strings.Contains(link, "%") {
					s.Links, s.paths, links = append(s.Links, link), append(s.paths, was.paths[i]), links+1
				}
			}
		})()
		faster(b, links, each(all, allowed), each(all, temotoAllowed))
	})
}

func BenchmarkWholeSite(b *testing.B) {
	all := unparsed(b)
	faster(b, len(all),
		each(all, func(s *site) { allowed(&site{Site: s.Site, group: robots.Parse(s.Data).Group(agent)}) }),
		each(all, func(s *site) { temotoAllowed(&site{paths: s.paths, temoto: temotoGroup(s.Data)}) }))
}

func BenchmarkMemory(b *testing.B) {
	all, _ := sites(b)
	var ours, theirs float64
	for b.Loop() {
		ours = kept(all, func(s site) *robots.Group {
			s.group = robots.Parse(s.Data).Group(agent)
			allowed(&s)
			return s.group
		})
		theirs = kept(all, func(s site) *robotstxt.RobotsData {
			file, _ := robotstxt.FromBytes(s.Data)
			return file
		})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours, "B/site")
	b.ReportMetric(theirs, "temoto-B/site")
	b.ReportMetric(ours/theirs, "x-temoto")
}

// kept returns the mean number of bytes that a result of load holds on to.
func kept[T any](all []site, load func(site) T) float64 {
	results := make([]T, len(all))
	before := heap()
	for i, s := range all {
		results[i] = load(s)
	}
	after := heap()
	runtime.KeepAlive(results)
	runtime.KeepAlive(all)
	return (after - before) / float64(len(all))
}

func heap() float64 {
	runtime.GC()
	runtime.GC() // the second empties every sync.Pool
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// BenchmarkOtherCalls times the other ways to get a verdict against Allowed on a kept group.
func BenchmarkOtherCalls(b *testing.B) {
	all, links := sites(b)
	run := func(name string, call func(s *site, i int)) {
		b.Run(name, func(b *testing.B) {
			slower(b, links, each(all, func(s *site) {
				for i := range s.Links {
					call(s, i)
				}
			}), "Allowed", each(all, allowed))
		})
	}
	run("Group(token)", func(s *site, i int) { s.file.Group(agent).Allowed(s.Links[i]) })
	run("Group(header)", func(s *site, i int) { s.file.Group(header).Allowed(s.Links[i]) })
	run("Crawler(header)", func(s *site, i int) { s.file.Crawler(header).Allowed(s.Links[i]) })
	run("AllowedURL", func(s *site, i int) { s.group.AllowedURL(s.urls[i]) })
	run("Decide", func(s *site, i int) { s.group.Decide(s.Links[i]) })
	b.Run("two_goroutines", func(b *testing.B) {
		slower(b, 2*links, twice(each(all, allowed), true), "Allowed", twice(each(all, allowed), false))
	})
}

// twice returns a function that does work two times, side by side or in turn.
func twice(work func(), together bool) func() {
	if !together {
		return func() { work(); work() }
	}
	return func() {
		var wg sync.WaitGroup
		wg.Go(work)
		work()
		wg.Wait()
	}
}

// BenchmarkManyRules times a verdict among 10,000 literal rules against one
// among 10, for a mix of links and for links that each match a rule.
func BenchmarkManyRules(b *testing.B) {
	for kind, every := range []int{1, 10} {
		ask := func(rules int) func() {
			s, all := site{}, corpus.Literal(rules)
			for i := 0; i < len(all.Links); i += every {
				s.Links = append(s.Links, all.Links[i])
			}
			s.group = robots.Parse(all.Data).Group(agent)
			return func() { allowed(&s) }
		}
		b.Run([]string{"mixed", "matching"}[kind], func(b *testing.B) {
			slower(b, len(corpus.Literal(1).Links)/every, ask(10000), "10-rules", ask(10))
		})
	}
}
