package record

import "testing"

func TestIs(t *testing.T) {
	for key, want := range map[string]bool{"crawl-DELAY": true, "Crawl-delays": true, "Crawl-delay (s)": true, "Crawl-delay-ms": false, "Crawl": false} {
		if got := Is(key, CrawlDelay); got != want {
			t.Errorf("%s: got %v; want %v", key, got, want)
		}
	}
}
