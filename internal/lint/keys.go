package lint

import (
	"strings"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/record"
	"github.com/robots/robots/internal/typo"
)

// mainKeys are the keys that a misspelt or misplaced word is taken for.
var mainKeys = []string{"User-agent", "Disallow", "Allow", "Sitemap", record.CrawlDelay}

// usualKey returns the right spelling of a line's key, or "" if it is unknown.
func usualKey(line *lines.Line) string {
	if line.Kind != lines.Other {
		return line.Kind.String()
	}
	for _, key := range []string{record.CrawlDelay, record.RequestRate, record.ContentSignal, record.ContentUsage} {
		if record.Is(line.Key, key) {
			return key
		}
	}
	return ""
}

func hasColon(line *lines.Line) bool { return strings.IndexByte(line.Body, ':') >= 0 }

// firstWord returns the letters, digits, "_" and "-" that b starts with.
func firstWord(b string) string {
	n := 0
	for n < len(b) && lines.IsKeyByte(b[n]) {
		n++
	}
	return b[:n]
}

// A keyAt is a key, and the offsets of the text that stands for it and of what follows that.
type keyAt struct {
	key        string
	start, end int
}

// nearKey returns the key that a line's first word misspells or lacks a colon
// after, with the offset of the value. The key is "" if there is none.
func nearKey(line *lines.Line) keyAt {
	word, value := line.Key, line.Value
	if !hasColon(line) {
		word = firstWord(line.Body)
		value = strings.TrimLeft(line.Body[len(word):], " \t=;：")
		if strings.ContainsAny(value, " \t") && value[0] != '/' { // prose: "Allow all crawlers"
			return keyAt{}
		}
	}
	for _, key := range mainKeys {
		if len(word) <= len(key)+2 && typo.Within(word, key, len(key)/4) {
			return keyAt{key, len(word), len(line.Body) - len(value)}
		}
	}
	return keyAt{}
}

// secondKey returns the first key of a record that stands inside text. The key is "" if there is none.
func secondKey(text string) keyAt {
	for rest := text; ; {
		before, after, found := strings.Cut(rest, ":")
		if !found {
			return keyAt{}
		}
		offset := len(text) - len(rest)
		before, rest = strings.TrimRight(before, " \t"), after
		for _, key := range mainKeys {
			at := len(before) - len(key)
			if at < 0 || !strings.EqualFold(before[at:], key) {
				continue
			}
			// "/wiki/Sitemap:Index" is a path, but "/a/Sitemap: https://…" is not.
			if at == 0 || before[at-1] <= ' ' || len(after) == 0 || after[0] <= ' ' || after[0] == '/' || after[0] == '*' ||
				key == "Sitemap" && strings.HasPrefix(after, "http") {
				return keyAt{key, offset + at, len(text) - len(after)}
			}
		}
	}
}
