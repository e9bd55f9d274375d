package audit

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/robots/robots"
)

// serverLogs record the same requests. The value says whether a log has hosts.
var serverLogs = map[string]bool{
	"nginx.log": false, "nginx-vhost.log": true, "nginx.jsonl": true, "apache.log": false, "apache-vhost.log": true,
	"caddy.jsonl": true, "cloudflare.jsonl": true,
}

func readSample(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile("../../testdata/logs/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func gzipped(text string) string {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = w.Write([]byte(text))
	w.Close()
	return buf.String()
}

func TestServers(t *testing.T) {
	for name, hasHosts := range serverLogs {
		log := readSample(t, name)
		r := mustRun(t, shop, log, Options{})
		equal(t, name+": lines", []int64{r.Lines, r.Unreadable}, []int64{13, 0})
		equal(t, name+": day", r.Days[0].String(), "2027-01-02")
		equal(t, name+": counts", countsByAgent(r), map[string]Counts{
			"Googlebot": {Fetches: 7, Leaked: 5}, "Scrapy": {Fetches: 1, Disallowed: 1},
			"meta-externalagent": {Fetches: 1, Disallowed: 1}, "GoogleOther-Image": {Fetches: 1, Disallowed: 1},
		})
		var samples []string
		for _, c := range r.Crawlers {
			samples = append(samples, c.Rules[0].Samples...)
		}
		equal(t, name+": samples", samples, []string{"/go/kettle", "/go/toaster?a=1&b=2", "/go/lamp", "/go/a.png", "/go/a%C2%A0b", `/go/"q"\`})

		options := Options{Ranges: Ranges{}}
		if err := options.Ranges.Add("Googlebot", strings.NewReader("192.0.2.7\n2001:db8::7\n127.0.0.1")); err != nil {
			t.Fatal(err)
		}
		if err := options.Host.Set("https://EXAMPLE.com:443/"); err != nil {
			t.Fatal(err)
		}
		r, err := run(shop, log, options)
		switch {
		case !hasHosts:
			wantError(t, err, "does not record hosts")
		case name == "caddy.jsonl": // which has one client
			equal(t, name+": one host", r.Crawlers[0].Counts, Counts{Fetches: 6, Leaked: 4})
		default:
			equal(t, name+": one host", r.Crawlers[0].Counts, Counts{Fetches: 5, Leaked: 3, Forged: 1})
		}
	}
}

func TestAsSaved(t *testing.T) {
	for _, name := range []string{"apache-vhost.log", "caddy.jsonl"} {
		log := readSample(t, name)
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(log)
		if err != nil {
			t.Fatal(err)
		}
		for form, saved := range map[string]string{
			"CRLF": strings.ReplaceAll(log, "\n", "\r\n"), "blank lines": strings.ReplaceAll(log, "\n", " \n\n"), "no last LF": strings.TrimSpace(log),
			"BOM": "\ufeff" + log, "UTF-16": utf16, "gzip": gzipped(log), "two gzips": gzipped(log[:100]) + gzipped(log[100:]),
		} {
			equal(t, name+": "+form, mustRun(t, shop, saved, Options{}), mustRun(t, shop, log, Options{}))
		}
	}
}

func TestOtherFieldNames(t *testing.T) {
	for _, line := range []string{
		`{"time_local":"01/Mar/2026:10:00:00 +0000","request_uri":"/a?b","http_user_agent":"FooBot","host":7}`,
		`{"time":null,"msec":"1772359200.123","uri":"/a","args":"b","user_agent":"FooBot"}`,
		`{"ts":"2026-03-01T10:00:00.000+0100","request":{"uri":"/a?b","headers":{"User-Agent":["FooBot","other"]}}}`,
		`{"ts":1772359200123.5,"request":{"uri":"/a?b","headers":{"User-Agent":["FooBot"]}}}`,
		`::1 - "" [01/Mar/2026:10:00:00 +0000] "GET /a?b" 200 1 "" "FooBot" 0.003`,
	} {
		rule := mustRun(t, "User-agent: *\nDisallow: /", line, Options{}).Crawlers[0].Rules[0]
		equal(t, line, []string{rule.First.String(), rule.Samples[0]}, []string{"2026-03-01", "/a?b"})
	}
}

func TestUnreadable(t *testing.T) {
	good := fetch("/go/", "FooBot")
	for line, cause := range map[string]string{
		"User-agent: *": "neither in the combined", good[:len(good)-5]: "ends inside", strings.Split(good, ` "-"`)[0]: "no User-Agent",
		strings.Replace(good, "Mar", "Mrz", 1): "its time", strings.Replace(good, ":00 +", ":0x +", 1): "its time",
		strings.ReplaceAll(good+good, "\n", "\r"): "CR alone", "{}\r{}": "CR alone",
		strings.Repeat("x", 3*maxLine): "longer than 256 KiB", "PK\x03\x04": "not text",
		`{"request":"GET /\x22"}`: "escape=json", `{"status":200}`: "no URL", `{"request_uri":"/"}`: "no User-Agent",
		`{"request_uri":"/","user_agent":"a","time":0.5}`: "no readable time", `{"ts":1772359200,"logger":"http.log.error"}`: "Caddy's own",
	} {
		_, err := run(shop, line, Options{})
		wantError(t, err, "log has no readable line: line 1: ")
		wantError(t, err, cause)
		r := mustRun(t, shop, good+"\n"+line+"\n"+good, Options{})
		equal(t, cause, []int64{r.Lines, r.Unreadable, r.Crawlers[0].Fetches}, []int64{3, 1, 2})
		equal(t, cause, strings.HasPrefix(r.FirstUnreadable, "log, line 3: "), true)
	}
	zipped := gzipped(good)
	_, err := run(shop, zipped[:len(zipped)-9], Options{})
	wantError(t, err, "unexpected EOF")
}

func TestManyBlocks(t *testing.T) {
	var log strings.Builder
	const lines = 50_000
	for i := 1; i <= lines; i++ {
		switch {
		case i == 30_000:
			log.WriteString(strings.Repeat("x", 5*maxLine) + "\n")
		case i%10_000 == 0:
			log.WriteString(fetch(fmt.Sprint("/go/", i), "FooBot"))
		default:
			log.WriteString(fetch("/", "FooBot"))
		}
	}
	r := mustRun(t, shop, log.String(), Options{})
	equal(t, "totals", r.Totals, Totals{Lines: lines, Unreadable: 1, FirstUnreadable: "log, line 30000: " + errTooLong.Error()})
	equal(t, "fetches", r.Crawlers[0].Fetches, lines-1)
	equal(t, "samples", r.Crawlers[0].Rules[0].Samples, []string{"/go/10000", "/go/20000", "/go/40000"})
}

func TestBrowsersCostNoAllocation(t *testing.T) {
	allocs := func(lines int) float64 {
		log := strings.Repeat(fetch("/go/", "Mozilla/5.0 (X11; Linux x86_64) Firefox/128.0"), lines)
		return testing.AllocsPerRun(3, func() { mustRun(t, shop, log, Options{}) })
	}
	if few, many := allocs(1), allocs(100_000); many > few+1000 {
		t.Errorf("%v allocations for one line, and %v for 100,000", few, many)
	}
}

// FuzzRead checks that the counts add up for any input, and that nothing
// unreadable hides the line after it.
func FuzzRead(f *testing.F) {
	for name := range serverLogs {
		for line := range strings.Lines(readSample(f, name)) {
			f.Add(line)
		}
	}
	file := robots.Parse([]byte(shop + "User-agent: LastBot\nDisallow: /\n"))
	f.Fuzz(func(t *testing.T, log string) {
		a := New(file, nil, Options{})
		_ = a.Read("alone", strings.NewReader(log)) // any error will do, but no panic
		a = New(file, nil, Options{})
		if err := a.Read("log", strings.NewReader("\n"+log+"\n"+fetch("/a", "LastBot"))); err != nil {
			t.Fatal(err)
		}
		r, err := a.Result()
		if err != nil {
			t.Fatal(err)
		}
		left := r.Lines - r.Unreadable
		for _, c := range r.Crawlers {
			unexplained := c.Unwanted()
			for _, rule := range c.Rules {
				unexplained -= rule.Fetches
			}
			if left -= c.Fetches; left < 0 || unexplained != 0 || c.Unwanted() > c.Fetches {
				t.Errorf("the counts do not add up: %+v", r)
			}
		}
		if countsByAgent(r)["LastBot"].Disallowed == 0 {
			t.Errorf("the last line is lost: %+v", r)
		}
	})
}

// FuzzEscapes checks that no text in the fields that a client chooses can change how the others are read.
func FuzzEscapes(f *testing.F) {
	f.Add(`a [01/Jan/1999:00:00:00 +0000] "GET /`, `x" "y\`, `" "Googlebot`)
	apache := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	f.Fuzz(func(t *testing.T, user, path, referer string) {
		line := "example.com 192.0.2.1 - " + apache.Replace(user) + ` [01/Mar/2026:10:00:00 +0000] "GET /go/` + apache.Replace(path) +
			` HTTP/1.1" 200 1 "` + apache.Replace(referer) + `" "FooBot"`
		var r request
		if err := new(combinedParser).parse([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		equal(t, line, []string{string(r.host), string(r.client), r.time.day().String(), r.path()[:4], string(r.userAgent)},
			[]string{"example.com", "192.0.2.1", "2026-03-01", "/go/", "FooBot"})
	})
}
