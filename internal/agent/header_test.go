package agent

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/robots/robots/internal/corpus"
)

func TestFromHeader(t *testing.T) {
	const chrome = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36"
	for want, headers := range map[string][]string{
		"FooBot": {
			"FooBot", " FooBot/1.0 ", "FooBot (like TwitterBot)", "FooBot/1.0 (compatible; Googlebot/2.1)",
			"Mozilla/5.0 (compatible; FooBot/1.0; +https://example.com/otherbot)",
			"Mozilla/5.0+(compatible;+FooBot/1.0)",
			"Mozilla/5.0 (compatible; Linux x86_64; FooBot/1.0)",
			"Mozilla/5.0 (Linux; Android 10; FooBot)",
			"DoCoMo/2.0 N905i (compatible; FooBot/2.1)",
			"SAMSUNG-SGH-E250/1.0 Profile/MIDP-2.0 UP.Browser/6.2 (GUI) MMP/2.0 (compatible; FooBot)",
			"Go-http-client/1.1 FooBot/1.0",
			"Opera/9.80 (Windows NT 6.1) Presto/2.12 FooBot",
			chrome + " FooBot", chrome + " Niche/5.0 FooBot",
		},
		"Foo": {
			"Foo/1.0 (a web crawler)", "Foo/1.0 (built on BarBot)", "Foo/1.0 (compatible; MSIE 6.0; Windows)",
			"Foo/1.0 (compatible; research project)", "Foo/1.0 (compatible; like Googlebot)", "Foo web spider/4.0",
			"Mozilla/5.0 (compatible; Foo; like Googlebot/2.1)", "Mozilla/5.0 (compatible; Yahoo! Foo)",
			chrome + " Foo", chrome + " Foo/2 (similar to Googlebot)", chrome + " Foo (+https://example.com/bot)",
		},
		"": {
			"", "Mozilla/5.0", chrome, chrome + " like TwitterBot", chrome + " Edg/120.0", chrome + " OPR/106.0", chrome + " YaBrowser/24.1",
			"Mozilla/5.0 (compatible; MSIE 9.0; Windows NT 6.1; Trident/5.0; SLCC2; .NET CLR 2.0)",
			"Mozilla/5.0 (compatible; Linux x86_64)",
			"Mozilla/5.0 (Linux; Android 9; CUBOT X19; SM-G960F/DS) AppleWebKit/537.36 Chrome/99.0 Mobile Safari/537.36",
			"Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Version/17.0 Mobile/15E148 Safari/604.1",
			"Mozilla/5.0 (Windows NT 10.0; Trident/7.0; rv:11.0) like Gecko",
			"Opera/9.80 (Windows NT 6.1; U; en) Presto/2.12.388 Version/12.16",
		},
	} {
		for _, header := range headers {
			if got := FromHeader(header); got != want {
				t.Errorf("%s: got %q; want %q", header, got, want)
			}
		}
	}
}

func TestRealHeaders(t *testing.T) {
	f, err := os.Open(corpus.Path(t, "user-agents.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	count, found, crawlers := 0, 0, 0
	for dec := json.NewDecoder(f); dec.More(); count++ {
		var c struct{ Token, Header string }
		if err := dec.Decode(&c); err != nil {
			t.Fatal(err)
		}
		if Same(FromHeader(c.Header), c.Token) {
			found++
		}
		if _, isCrawler := Identify(c.Header); isCrawler {
			crawlers++
		}
	}
	if t.Logf("%d of %d headers give their token", found, count); found == 0 || found*100 < count*97 {
		t.Error("that is under 97%")
	}
	if t.Logf("%d are taken for crawlers", crawlers); crawlers*100 < count*94 {
		t.Error("that is under 94%")
	}
}

func TestIdentify(t *testing.T) {
	const chrome = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36"
	for want, headers := range map[bool][]string{
		true: {
			"GoogleOther-Image/1.0", "Scrapy/2.11", "meta-externalagent/1.1", "curl/8.5.0", "WhatsApp/2.23 Android",
			"Mozilla/5.0 (compatible; Foo/1.0)", chrome + " FooBot", chrome + " FooScanner/2", chrome + " Foo (+https://example.com)",
			"Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X) Chrome/120.0 Mobile Safari/537.36 (compatible; GoogleOther)",
		},
		false: {
			"", "-", "*", chrome, chrome + " CoolNovo/2.0", chrome + " dwb", "Opera 9.6", "Lynx/2.8.7 libwww-FM/2.14", "Links (2.7; Linux; text)",
			"Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0; chromeframe/32.0.1700.107)",
			"Mozilla/5.0 (Linux; Android 9; CUBOT X19) AppleWebKit/537.36 Chrome/99.0 Mobile Safari/537.36 Instagram/300.0",
			"Dalvik/2.1.0 (Linux; U; Android 14)", "Reeder/2.1 CFNetwork/672.0.8 Darwin/14.0.0", "User-Agent: " + chrome,
		},
	} {
		for _, header := range headers {
			if token, got := Identify(header); got != want {
				t.Errorf("%s: got %q, %v; want %v", header, token, got, want)
			}
		}
	}
}
