package bench

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
)

// calls are what a user can do with a hostile file. Each returns its longest single call.
var calls = []struct {
	name string
	time func(corpus.Site) time.Duration
}{
	{"parse", func(s corpus.Site) time.Duration { return timed(func() { robots.Parse(s.Data) }) }},
	{"verdict", func(s corpus.Site) (worst time.Duration) {
		for _, link := range s.Links {
			file := robots.Parse(s.Data)
			for range 8 { // which takes in the calls that build the index
				worst = max(worst, timed(func() { file.Group("examplebot").Allowed(link) }))
			}
		}
		return worst
	}},
	{"lint", func(s corpus.Site) time.Duration { return timed(func() { robots.Lint(s.Data) }) }},
	{"fix", func(s corpus.Site) time.Duration { return timed(func() { robots.Fix(s.Data) }) }},
	{"diff", func(s corpus.Site) time.Duration {
		// Against no rules, its own first half, and itself with every Disallow turned into an Allow and made longer.
		file, flipped := robots.Parse(s.Data), robots.Parse([]byte(strings.ReplaceAll(string(s.Data), "Disallow:/", "Allow:/*")))
		half := robots.Parser{MaxBytes: len(s.Data) / 2}.Parse(s.Data)
		var worst time.Duration
		for _, other := range []*robots.Robots{nil, half, flipped} {
			worst = max(worst, timed(func() { _, _ = robots.Diff(other, file) }))
		}
		return worst
	}},
	{"usage", func(s corpus.Site) (worst time.Duration) {
		// Each Disallow becomes a record with the same path.
		text := disallowLine.ReplaceAll(s.Data, []byte("Content-Usage:$1 search=n"))
		for _, link := range s.Links {
			file := robots.Parse(text)
			worst = max(worst, timed(func() { file.Group("examplebot").ContentUsage(link) }))
		}
		return worst
	}},
	{"json", func(s corpus.Site) time.Duration {
		file := robots.Parse(s.Data)
		return timed(func() {
			stored, _ := json.Marshal(file)
			_ = json.Unmarshal(stored, file)
		})
	}},
}

var disallowLine = regexp.MustCompile(`Disallow:(.*)`)

func timed(f func()) time.Duration {
	start := time.Now()
	f()
	return time.Since(start)
}

// fastest returns the least of some runs, which is the one with least noise.
func fastest(s corpus.Site, call func(corpus.Site) time.Duration) time.Duration {
	least := call(s)
	for i := 0; i < 4 && least < 100*time.Millisecond; i++ {
		least = min(least, call(s))
	}
	return least
}

// BenchmarkWorst reports milliseconds for each call, and the most heap in use.
// It also takes NAME.txt with NAME.urls from the folder named by ROBOTS_WORST.
func BenchmarkWorst(b *testing.B) {
	for _, s := range append(corpus.Worst(500<<10, 8<<10), moreWorst(b)...) {
		b.Run(s.Name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(peakHeap(func() {
					for _, c := range calls {
						b.ReportMetric(fastest(s, c.time).Seconds()*1000, c.name+"-ms")
					}
				})/(1<<20), "peak-MiB")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func moreWorst(b *testing.B) (more []corpus.Site) {
	dir := os.Getenv("ROBOTS_WORST")
	if dir == "" {
		return nil
	}
	read := func(name string) []byte {
		data, err := os.ReadFile(name)
		if err != nil {
			b.Fatal(err)
		}
		return data
	}
	names, _ := filepath.Glob(filepath.Join(dir, "*.txt"))
	for _, name := range names {
		more = append(more, corpus.Site{Name: filepath.Base(name), Data: read(name), Links: strings.Fields(string(read(strings.TrimSuffix(name, "txt") + "urls")))})
	}
	return more
}

// BenchmarkScaling reports how many times longer each call takes when the file
// and the URL both grow tenfold, up to their limits.
func BenchmarkScaling(b *testing.B) {
	const url = 64<<10 - 64
	small, large := corpus.Worst(robots.DefaultMaxBytes/10, url/10), corpus.Worst(robots.DefaultMaxBytes, url)
	for i := range small {
		b.Run(small[i].Name, func(b *testing.B) {
			for b.Loop() {
				for _, c := range calls {
					long := fastest(large[i], c.time)
					b.ReportMetric(float64(long)/float64(fastest(small[i], c.time)), c.name+"-x")
					b.ReportMetric(long.Seconds()*1000, c.name+"-ms")
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// peakHeap returns by how many bytes the heap, garbage included, grows at most while f runs.
func peakHeap(f func()) float64 {
	runtime.GC()
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	read := func() float64 {
		metrics.Read(sample)
		return float64(sample[0].Value.Uint64())
	}
	start, done := read(), make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	for peak := start; ; {
		select {
		case <-done:
			return max(peak, read()) - start
		case <-time.After(time.Millisecond):
			peak = max(peak, read())
		}
	}
}
