package audit

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/corpus"
	"github.com/robots/robots/internal/lint"
)

const shop = "User-agent: *\nDisallow: /go/\n\nUser-agent: Googlebot\nAllow: /\n"

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func logLine(client, when, target, userAgent string) string {
	return fmt.Sprintf(`%s - - [%s] "GET %s HTTP/1.1" 200 1 "-" "%s"`+"\n", client, when, target, userAgent)
}

func fetch(target, userAgent string) string {
	return logLine("192.0.2.1", "01/Mar/2026:10:00:00 +0000", target, userAgent)
}

func run(file, log string, options Options) (*Result, error) {
	a := New(robots.Parse([]byte(file)), lint.Lint([]byte(file)).Findings, options)
	if err := a.Read("log", strings.NewReader(log)); err != nil {
		return nil, err
	}
	return a.Result()
}

func mustRun(t *testing.T, file, log string, options Options) *Result {
	t.Helper()
	result, err := run(file, log, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func countsByAgent(r *Result) map[string]Counts {
	counts := map[string]Counts{}
	for _, c := range r.Crawlers {
		counts[c.Agent] = c.Counts
	}
	return counts
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got the error %v; want %q", err, cause)
	}
}

func TestVerdicts(t *testing.T) {
	const file = shop + "Allow: /go/public\n\nUser-agent: Iron\nDisallow: /\n"
	log := fetch("/go/a", "googlebot/2.1") + fetch("/go/public", "Googlebot") + fetch("/go/a", "Applebot") +
		fetch("/go/a", "FooBot") + fetch("http://example.com/go/a", "foobot/2") + fetch("//x/go/", "FooBot") + fetch("*", "FooBot") +
		fetch("/"+strings.Repeat("a", 70<<10), "FooBot") + fetch("/go/a", "Perplexity-User") + fetch("/go/a", "AdsBot-Google") +
		fetch("/robots.txt", "Mozilla/5.0 (X11) Iron/5.0") + fetch("/go/a", "Mozilla/5.0 (X11) Midori/0.4")
	equal(t, "counts", countsByAgent(mustRun(t, file, log, Options{})), map[string]Counts{
		"Googlebot": {Fetches: 2, Leaked: 1}, "Applebot": {Fetches: 1, Leaked: 1}, "FooBot": {Fetches: 4, Disallowed: 2},
		"Perplexity-User": {Fetches: 1, Exempt: 1}, "AdsBot-Google": {Fetches: 1, Exempt: 1}, "Iron": {Fetches: 1},
	})
}

func TestSpaceInPath(t *testing.T) {
	for target, want := range map[string]int64{"/a": 1, `/a\xC2\xA0`: 0, "/a\u00a0": 0, "/a\u00a0b": 0, "/a b": 0, "/b\u00a0.pdf": 1, "/b c.pdf": 1} {
		r := mustRun(t, "User-agent: *\nDisallow: /a$\nDisallow: /*.pdf$", fetch(target, "FooBot"), Options{})
		equal(t, target, r.Crawlers[0].Disallowed, want)
	}
}

func TestSince(t *testing.T) {
	log := logLine("::1", "01/Mar/2026:23:59:59 -0500", "/", "FooBot") + logLine("::1", "02/Mar/2026:00:00:00 -0500", "/", "FooBot") +
		logLine("::1", "02/Mar/2026:00:00:30 -0500", "/", "FooBot")
	equal(t, "days", fmt.Sprint(mustRun(t, shop, log, Options{}).Days), "[2026-03-01 2026-03-02]")
	for since, want := range map[string]int64{"2026-03-02": 1, "2026-03-02 00:00:01": 2, "2026-03-02T00:00:00Z": 0, "2026-03-02T06:00+01:00": 1} {
		var options Options
		if err := options.Since.Set(since); err != nil {
			t.Fatal(err)
		}
		r := mustRun(t, shop, log, options)
		equal(t, since, []int64{r.Skipped, r.Crawlers[0].Fetches}, []int64{want, 3 - want})
	}
}

func TestRanges(t *testing.T) {
	ranges := Ranges{}
	for _, file := range []string{
		`{"prefixes":[{"ipv4Prefix":"10.1.0.0/16"},{"ipv4Prefix":"10.0.0.0/8"},{"ipv6Prefix":"2001:db8::/64"}]}`,
		"\ufeff# more\r\n192.0.2.9\r\n\r\n192.0.2.77/26 # not masked\r\n",
	} {
		if err := ranges.Add("googlebot", strings.NewReader(file)); err != nil {
			t.Fatal(err)
		}
	}
	from := func(client, userAgent string) Crawler {
		return mustRun(t, shop, logLine(client, "01/Mar/2026:10:00:00 +0000", "/go/", userAgent), Options{Ranges: ranges}).Crawlers[0]
	}
	inside, outside := Counts{Fetches: 1, Leaked: 1}, Counts{Forged: 1}
	for client, want := range map[string]Counts{
		"10.0.0.0": inside, "10.200.0.1": inside, "::ffff:10.0.0.1": inside, "10.0.0.1:443": inside, "[2001:db8::1]:443": inside,
		"192.0.2.9": inside, "192.0.2.64": inside, "Mar 1 10:00:00 web nginx: 10.0.0.1": inside,
		"9.255.255.255": outside, "11.0.0.0": outside, "192.0.2.10": outside, "2001:db8:1::1": outside, "10.0.0.1, 11.0.0.0": outside,
	} {
		equal(t, client, from(client, "Googlebot").Counts, want)
	}
	equal(t, "same operator", from("11.0.0.0", "Googlebot-Image").Counts, outside)
	equal(t, "other operator", from("11.0.0.0", "Applebot").Counts, inside)
	equal(t, "no address", from("crawl.example.com", "Googlebot").Unverified, 1)

	for file, cause := range map[string]string{
		"": "lists no address", `{"ranges":[]}`: "lists no address", `{"prefixes":[`: "not an operator's JSON", "<html>": "not an IP address",
		`{"prefixes":[{"ipv4Prefix":"10.0.0.0/33"}]}`: `"10.0.0.0/33" is not`, strings.Repeat(" ", maxRangesBytes+1): "larger than 8 MiB",
	} {
		wantError(t, ranges.Add("a", strings.NewReader(file)), cause)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	const lines = 100_000
	file := "User-agent: *\n"
	for i := range 2 * maxRules {
		file += fmt.Sprintf("Disallow: /%d/\n", i)
	}
	a := New(robots.Parse([]byte(file)), nil, Options{})
	heapAfter := func(round int) int64 {
		r, w := io.Pipe()
		go func() {
			padding := strings.Repeat("x", 200)
			for i := round * lines; i < (round+1)*lines; i++ {
				name := i
				if i%2 == 0 {
					name = i % 100 // a few come back, for other rules
				}
				fmt.Fprintf(w, "h%d.example %s", i, fetch(fmt.Sprintf("/%d/%d%s", i/100%200, i, padding), fmt.Sprintf("Foo%dBot/%d (%s)", name, i, padding)))
			}
			fmt.Fprint(w, fetch("/0/", "GPTBot"))
			w.Close()
		}()
		if err := a.Read("log", r); err != nil {
			t.Fatal(err)
		}
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	if first, second := heapAfter(0), heapAfter(1); second > first+maxHeaderCache || second > 16<<20 {
		t.Errorf("the heap went from %d to %d bytes", first, second)
	}
	r, err := a.Result()
	if err != nil {
		t.Fatal(err)
	}
	var all Counts
	for _, c := range r.Crawlers {
		all.add(c.Counts)
	}
	equal(t, "totals", all, Counts{Fetches: 2*lines + 2, Disallowed: 2*lines + 2})
	equal(t, "sizes", []int{len(r.Crawlers), len(r.Crawlers[0].Rules), len(r.Hosts)}, []int{maxUnknown + 2, maxRules, maxHosts})
	equal(t, "the worst", r.Crawlers[0].Agent, Others)
	equal(t, "a known crawler that comes late", countsByAgent(r)["GPTBot"].Fetches, 2)
}

func TestTooManyDays(t *testing.T) {
	var log strings.Builder
	for day := range maxDays + 1 {
		log.WriteString(logLine("::1", time.Date(2000, 1, day, 0, 0, 0, 0, time.UTC).Format(logTime), "/", "-"))
	}
	_, err := run(shop, log.String(), Options{})
	wantError(t, err, "more than 4000 different dates")
}

func TestRealLog(t *testing.T) {
	f, err := os.Open(corpus.Path(t, "access.log.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	file := []byte(strings.Replace(shop, "/go/", "/blog/tags/", 1))
	a := New(robots.Parse(file), lint.Lint(file).Findings, Options{})
	if err := a.Read("log", f); err != nil {
		t.Fatal(err)
	}
	r, err := a.Result()
	if err != nil {
		t.Fatal(err)
	}
	counts := countsByAgent(r)
	equal(t, "lines", []int64{r.Lines, r.Unreadable}, []int64{10000, 1})
	equal(t, "Googlebot, as grep counts it", counts["Googlebot"], Counts{Fetches: 509, Leaked: 158})
	for _, browser := range []string{"chromeframe", "Iceweasel", "Dalvik", "MobileSafari", "Lynx", "Links", "Opera", "-"} {
		equal(t, browser, counts[browser], Counts{})
	}
}
