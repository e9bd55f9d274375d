package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/temoto/robotstxt"

	"github.com/robots/robots"
	"github.com/robots/robots/robotshttp"
)

func BenchmarkFromStatus(b *testing.B) {
	all := unparsed(b)
	faster(b, len(all), each(all, func(s *site) {
		file, _ := robotshttp.FromStatus(http.StatusOK, s.Data)
		file.Group(agent).Allowed(s.Links[0])
	}), each(all, func(s *site) {
		file, _ := robotstxt.FromStatusAndBytes(http.StatusOK, s.Data)
		file.TestAgent(s.paths[0], agent)
	}))
}

// BenchmarkStored times writing and reading a file's stored forms against parsing it.
func BenchmarkStored(b *testing.B) {
	all, _ := sites(b)
	parse := each(all, func(s *site) { robots.Parse(s.Data) })
	for _, form := range []struct {
		name  string
		write func(*robots.Robots) ([]byte, error)
		read  func(*robots.Robots, []byte) error
	}{
		{"JSON", func(r *robots.Robots) ([]byte, error) { return json.Marshal(r) }, func(r *robots.Robots, data []byte) error { return json.Unmarshal(data, r) }},
		{"binary", (*robots.Robots).MarshalBinary, (*robots.Robots).UnmarshalBinary},
	} {
		stored := map[*site][]byte{}
		write := each(all, func(s *site) { stored[s], _ = form.write(s.file) })
		write()
		b.Run("write_"+form.name, func(b *testing.B) { slower(b, len(all), write, "Parse", parse) })
		b.Run("read_"+form.name, func(b *testing.B) {
			slower(b, len(all), each(all, func(s *site) {
				if err := form.read(new(robots.Robots), stored[s]); err != nil {
					b.Fatal(err)
				}
			}), "Parse", parse)
		})
	}
}

// BenchmarkPreferences times the calls that read a group's records, on real files that are given some.
func BenchmarkPreferences(b *testing.B) {
	const records = "\nUser-agent: *\nUser-agent: " + agent + "\nContent-Signal: search=yes, ai-train=no\nContent-Usage: train-ai=n\nContent-Usage: /blog/ train-ai=y\n"
	all, links := sites(b)
	each(all, func(s *site) { s.group = robots.Parse([]byte(string(s.Data) + records)).Group(agent) })()
	for name, call := range map[string]func(*robots.Group, string) map[string]string{
		"ContentSignals": (*robots.Group).ContentSignals, "ContentUsage": (*robots.Group).ContentUsage,
	} {
		b.Run(name, func(b *testing.B) {
			slower(b, links, each(all, func(s *site) {
				for _, link := range s.Links {
					call(s.group, link)
				}
			}), "Allowed", each(all, allowed))
		})
	}
}

// BenchmarkRestart times Save and Load of origins that each have a real file and a running interval.
func BenchmarkRestart(b *testing.B) {
	all := unparsed(b)
	web := fakeWeb(func(host string) []byte {
		i, _ := strconv.Atoi(strings.Trim(host, "abcdefghijklmnopqrstuvwxyz."))
		return all[i%len(all)].Data
	})
	for _, origins := range []int{10_000, 100_000} {
		newCache := func() *robotshttp.Cache { return &robotshttp.Cache{MaxBytes: origins * 20_000} }
		cache := newCache()
		transport := &robotshttp.Transport{UserAgent: agent, Base: web, Cache: cache, MinDelay: 1e12}
		for i := range origins {
			_ = transport.Wait(b.Context(), fmt.Sprintf("https://www.site%d.example/", i))
		}
		var saved bytes.Buffer
		save := func() {
			if saved.Reset(); cache.Save(&saved) != nil {
				b.Fatal("Save failed")
			}
		}
		save()
		b.Run(fmt.Sprint("Save_", origins), func(b *testing.B) {
			for b.Loop() {
				save()
			}
			b.ReportMetric(float64(saved.Len())/1e6, "MB")
		})
		cache = nil
		b.Run(fmt.Sprint("Load_", origins), func(b *testing.B) {
			for b.Loop() {
				if err := newCache().Load(bytes.NewReader(saved.Bytes())); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
