package robotshttp_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/robots/robots"
	"github.com/robots/robots/robotshttp"
)

const hourly = "User-agent: *\nDisallow: /private\nCrawl-delay: 3600\n"

func save(t *testing.T, c *robotshttp.Cache) []byte {
	t.Helper()
	var saved bytes.Buffer
	equal(t, "Save", c.Save(&saved), nil)
	return saved.Bytes()
}

func load(t *testing.T, c *robotshttp.Cache, saved []byte) *robotshttp.Cache {
	t.Helper()
	if err := c.Load(bytes.NewReader(saved)); err != nil {
		t.Fatal(err)
	}
	return c
}

// mustWait asks for a page with no patience. It returns how long it was told to wait, or 0.
func mustWait(t *testing.T, c *robotshttp.Cache, url string) time.Duration {
	t.Helper()
	var (
		tooSoon     *robotshttp.TooSoonError
		unreachable *robotshttp.UnreachableError
	)
	switch err := get(&http.Client{Transport: &robotshttp.Transport{UserAgent: bot, Base: c.Base, Cache: c, MaxWait: -1}}, url); {
	case errors.As(err, &tooSoon):
		return time.Until(tooSoon.RetryAt)
	case errors.As(err, &unreachable):
		return time.Until(unreachable.RetryAt)
	case err != nil:
		t.Error(err)
	}
	return 0
}

// sampleWeb has a site in each state that a Cache can know.
func sampleWeb() *web {
	return &web{
		robots: func(r *http.Request) (*http.Response, error) {
			switch r.URL.Host {
			case "slow.example":
				return respond(200, hourly, "ETag", `"1"`, "Last-Modified", "Fri, 31 Dec 1999 00:00:00 GMT"), nil
			case "moved.example":
				return respond(301, "", "Location", "https://www.moved.example/robots.txt"), nil
			case "forbidden.example":
				return respond(403, ""), nil
			case "down.example":
				return respond(503, "", "Retry-After", "1200"), nil
			case "silent.example":
				return nil, context.DeadlineExceeded
			}
			return respond(200, rules+"# caf\xE9\n", "Cache-Control", "max-age=600"), nil
		},
		page: func(r *http.Request) (*http.Response, error) {
			if r.URL.Host == "busy.example:8080" {
				return respond(429, "", "Retry-After", "300"), nil
			}
			return respond(200, ""), nil
		},
	}
}

// sampleCrawl ends ten seconds after its visits.
func sampleCrawl(t *testing.T) []byte {
	c := sampleWeb().cache()
	for _, url := range []string{"https://slow.example", "https://moved.example", "https://forbidden.example", "https://down.example", "https://silent.example", "http://busy.example:8080"} {
		mustWait(t, c, url)
	}
	time.Sleep(10 * time.Second)
	return save(t, c)
}

// checkSample loads a sampleCrawl five seconds after it was saved.
func checkSample(t *testing.T, saved []byte) {
	w, visited := sampleWeb(), time.Now().Add(-10*time.Second)
	time.Sleep(5 * time.Second)
	c := load(t, w.cache(), saved)
	for url, want := range map[string]time.Duration{
		"https://slow.example": time.Hour, "https://down.example": 20 * time.Minute, "https://silent.example": 30 * time.Second, "http://busy.example:8080": 5 * time.Minute,
	} {
		equal(t, url, mustWait(t, c, url), want-15*time.Second)
	}
	moved, _ := c.GetCopy(t.Context(), "https://moved.example")
	equal(t, "a copy", fmt.Sprint(moved.Status, moved.URL, moved.Fetched.Equal(visited), moved.File.Text()), fmt.Sprint(200, "https://www.moved.example/robots.txt", true, rules+"# caf\xE9\n"))
	forbidden, _ := c.GetCopy(t.Context(), "https://forbidden.example")
	equal(t, "a status", forbidden.Status, 403)
	equal(t, "a rule", outcome(c.Check(t.Context(), "https://moved.example/private")), "disallowed")
	var down, silent *robotshttp.UnreachableError
	if !errors.As(c.Check(t.Context(), "https://down.example"), &down) || down.Status != 503 || !strings.Contains(down.Error(), "status 503") ||
		!errors.As(c.Check(t.Context(), "https://silent.example"), &silent) || !silent.Timeout() {
		t.Errorf("got the errors %v and %v", down, silent)
	}
	equal(t, "fetches", len(w.fetches), 0)

	time.Sleep(15 * time.Second)
	equal(t, "the second back-off", mustWait(t, c, "https://silent.example"), time.Minute)
	time.Sleep(time.Until(visited.Add(10 * time.Minute)))
	mustWait(t, c, "https://moved.example")
	equal(t, "fetches once a copy has expired", len(w.fetches), 3)
	time.Sleep(24 * time.Hour)
	equal(t, "a day later", mustWait(t, c, "https://slow.example"), 0)
	equal(t, "validators", w.fetches[3].Header.Get("If-None-Match")+w.fetches[3].Header.Get("If-Modified-Since"), `"1"Fri, 31 Dec 1999 00:00:00 GMT`)
}

func TestSaveAndLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { checkSample(t, sampleCrawl(t)) })
}

// The sample is a sampleCrawl, saved by the first release of its version. It must never be changed.
func readSample(tb testing.TB) []byte {
	saved, err := os.ReadFile("testdata/cache-v1.bin")
	if err != nil {
		tb.Fatal(err)
	}
	return saved
}

func TestLoadSample(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(10 * time.Second)
		checkSample(t, readSample(t))
	})
}

func TestLoadKeepsAgentsApart(t *testing.T) {
	w := serving(rules)
	c := w.cache()
	visit(t.Context(), c, 1, bot, "OtherBot")
	c = load(t, w.cache(), save(t, c))
	for agent, want := range map[string]string{"examplebot/2": "allowed", "OtherBot": "disallowed", "ThirdBot": "disallowed"} {
		equal(t, agent, outcome((&robotshttp.Transport{UserAgent: agent, Cache: c}).Check(t.Context(), numberedURL(0))), want)
	}
	equal(t, "fetches", len(w.fetches), 3)
}

func TestLoadedCopyOutlastsFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := serving(rules)
		c := w.cache()
		mustWait(t, c, page)
		w.answer(503, "")
		for _, sleep := range []time.Duration{25 * time.Hour, time.Second} { // the second is within the back-off
			saved := save(t, c)
			time.Sleep(sleep)
			c = load(t, w.cache(), saved)
			equal(t, "meaning", meaning(c.Get(t.Context(), page)), "rules")
			equal(t, "fetches", len(w.fetches), 2)
		}
	})
}

// Each synctest clock starts at the same time, so a second one can be behind the first.
func TestLoadAfterTheClockWentBack(t *testing.T) {
	for _, back := range []time.Duration{time.Second, 2 * time.Hour, 9000 * time.Hour} {
		var saved []byte
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(back)
			saved = sampleCrawl(t)
		})
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(10 * time.Second)
			w := sampleWeb()
			c := load(t, w.cache(), saved)
			equal(t, "a back-off", mustWait(t, c, "https://down.example"), 20*time.Minute-10*time.Second)
			equal(t, "a pause", mustWait(t, c, "http://busy.example:8080"), 5*time.Minute-10*time.Second)
			equal(t, "an interval", mustWait(t, c, "https://slow.example"), time.Hour-10*time.Second)
			equal(t, "the copy was revalidated", len(w.fetches) == 1, back > time.Minute)
		})
	}
}

func TestSaveWithARequestUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := serving(hourly)
		w.page = func(*http.Request) (*http.Response, error) {
			time.Sleep(time.Minute)
			return respond(200, ""), nil
		}
		c := w.cache()
		go mustWait(t, c, page)
		time.Sleep(time.Second)
		saved := save(t, c)
		time.Sleep(2 * time.Minute)
		equal(t, "the wait", mustWait(t, load(t, w.cache(), saved), page), time.Hour)
	})
}

func TestSaveKeepsWhenAPaceBegan(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := new(web).answer(200, rules, "Cache-Control", "max-age=60")
		c := w.cache()
		mustWait(t, c, page) // with no pace, this visit is not recorded
		time.Sleep(time.Minute)
		w.answer(200, hourly)
		equal(t, "the refresh", c.Check(t.Context(), page), nil)
		equal(t, "the wait", mustWait(t, load(t, w.cache(), save(t, c)), page), time.Hour)
	})
}

func TestLoadPrefersCopiesThatWereUsed(t *testing.T) {
	large := serving(rules).cache()
	for i := range 1000 {
		_ = large.Check(t.Context(), numberedURL(i))
	}
	equal(t, "the oldest", large.Check(t.Context(), numberedURL(0)), nil)
	w := serving(rules)
	small := load(t, &robotshttp.Cache{UserAgent: bot, Base: w, MaxBytes: 100 << 10}, save(t, large))
	for fetches, i := range []int{0, 1} {
		equal(t, "Check", small.Check(t.Context(), numberedURL(i)), nil)
		equal(t, "fetches", len(w.fetches), fetches)
	}
}

func TestLoadWithAnotherParser(t *testing.T) {
	const text = "User-agent: *\nDisallow: /%70rivate\n"
	for name, c := range map[string]struct {
		saver, loader robots.Parser
		want          string
		fetches       int
	}{
		"to Google's":    {robots.Parser{}, robots.Parser{Dialect: robots.Google}, "allowed", 1},
		"from Google's":  {robots.Parser{Dialect: robots.Google}, robots.Parser{}, "disallowed", 1},
		"a higher limit": {robots.Parser{MaxBytes: 20}, robots.Parser{}, "disallowed", 2},
		"the same limit": {robots.Parser{MaxBytes: 20}, robots.Parser{MaxBytes: 20}, "allowed", 1},
	} {
		w := new(web).answer(200, text, "ETag", `"1"`)
		saver, loader := w.cache(), w.cache()
		saver.Parser, loader.Parser = c.saver, c.loader
		mustWait(t, saver, page)
		equal(t, name, outcome(load(t, loader, save(t, saver)).Check(t.Context(), private)), c.want)
		equal(t, name+": fetches", len(w.fetches), c.fetches)
		equal(t, name+": a 304 would keep the shorter text", w.fetches[c.fetches-1].Header.Get("If-None-Match"), "")
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestLoadRefuses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, good := new(robotshttp.Cache), readSample(t)
		empty := save(t, c)
		refuses := func(what string, r io.Reader, want string) {
			t.Helper()
			if err := c.Load(r); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v; want %q", what, err, want)
			}
			equal(t, what+": the cache afterwards", save(t, c), empty)
		}
		for i := range good {
			refuses(fmt.Sprint("cut at ", i), bytes.NewReader(good[:i]), "cut short")
			refuses(fmt.Sprint("failing at ", i), io.MultiReader(bytes.NewReader(good[:i]), iotest.ErrReader(errors.New("bad disk"))), "bad disk")
			damaged := bytes.Clone(good)
			damaged[i] ^= 1 << (i % 8)
			refuses(fmt.Sprint("damaged at ", i), bytes.NewReader(damaged), "the input")
		}
		refuses("something else", strings.NewReader(rules), "not a saved Cache")
		refuses("something short", strings.NewReader("{}"), "not a saved Cache")
		refuses("a newer one", strings.NewReader("robotshttp cache 2\n"), "version 2")
		refuses("an endless one", io.MultiReader(bytes.NewReader(good), zeros{}), "damaged")
		head := append(bytes.Clone(empty[:len(empty)-5]), "C\x00\x00\x00\x00\x00\x00\x00"...)
		refuses("a huge copy", io.MultiReader(bytes.NewReader(binary.AppendVarint(head, 1<<40)), zeros{}), "too large")
	})
}

type failingWriter struct{ left int }

func (w *failingWriter) Write(p []byte) (int, error) {
	if w.left -= len(p); w.left < 0 {
		return 0, io.ErrShortWrite
	}
	return len(p), nil
}

func TestSaveReportsItsWriter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &robotshttp.Cache{Base: always(rules)}
		visit(t.Context(), c, 1000, bot)
		size := len(save(t, c))
		for _, left := range []int{0, size / 2, size - 1} {
			equal(t, "the error", errors.Is(c.Save(&failingWriter{left}), io.ErrShortWrite), true)
		}
	})
}

func TestLoadKeepsToMaxBytes(t *testing.T) {
	const origins, maxBytes = 1000, 2 << 20
	text := "User-agent: *\nCrawl-delay: 3600\n" + repeatLine("Disallow: /b/%d\n", 10<<10)
	large := &robotshttp.Cache{Base: always(text), MaxBytes: 1 << 30}
	visit(t.Context(), large, origins, bot)
	saved := save(t, large)

	w, before := serving(text), heap()
	small := load(t, &robotshttp.Cache{Base: w, MaxBytes: maxBytes}, saved)
	if held := heap() - before; held > maxBytes {
		t.Errorf("the cache holds %d bytes", held)
	}
	runtime.KeepAlive(saved)
	for fetches, i := range []int{origins - 1, 0} { // the latest copy was kept, and every wait
		equal(t, "there is a wait", mustWait(t, small, numberedURL(i)) > 50*time.Minute, true)
		equal(t, "fetches", len(w.fetches), fetches)
	}

	large.Base = always(hourly)
	visit(t.Context(), large, 4*origins, bot)
	if err := (&robotshttp.Cache{MaxBytes: 1}).Load(bytes.NewReader(save(t, large))); err == nil || !strings.Contains(err.Error(), "more waits") {
		t.Errorf("too many waits: got %v", err)
	}
}

func TestSaveAndLoadDuringACrawl(t *testing.T) {
	c := &robotshttp.Cache{Base: always(hourly), MaxBytes: 2 << 20}
	var crawlers sync.WaitGroup
	for i := range 4 {
		crawlers.Go(func() { visit(t.Context(), c, 500, fmt.Sprint("Agent", i)) })
	}
	for range 20 {
		load(t, c, save(t, c))
	}
	crawlers.Wait()

	// A writer that is stuck holds up no request.
	r, w := io.Pipe()
	crawlers.Go(func() { equal(t, "the error", errors.Is(c.Save(w), io.ErrClosedPipe), true) })
	_, _ = r.Read(make([]byte, 1))
	equal(t, "a new origin", mustWait(t, c, page), 0)
	equal(t, "there is still a wait", mustWait(t, c, numberedURL(0)) > 50*time.Minute, true)
	r.Close()
	crawlers.Wait()
}

// FuzzLoad mends the checksum, so that damage reaches what lies behind that.
func FuzzLoad(f *testing.F) {
	sample := readSample(f)
	f.Add(sample[:len(sample)-crc32.Size])
	f.Fuzz(func(t *testing.T, data []byte) {
		synctest.Test(t, func(t *testing.T) {
			w := sampleWeb()
			c := w.cache()
			empty := save(t, c)
			if c.Load(bytes.NewReader(binary.BigEndian.AppendUint32(bytes.Clone(data), crc32.ChecksumIEEE(data)))) != nil {
				equal(t, "the cache after an error", save(t, c), empty)
				return
			}
			load(t, w.cache(), save(t, c))
			time.Sleep(24*time.Hour + 2*time.Minute)
			for _, url := range []string{"https://slow.example", "https://down.example", "http://busy.example:8080"} {
				fetches := len(w.fetches)
				_ = (&robotshttp.Transport{UserAgent: bot, Cache: c, MaxWait: -1}).Wait(t.Context(), url)
				equal(t, url+": fetches after a day", len(w.fetches), fetches+1)
			}
		})
	})
}
