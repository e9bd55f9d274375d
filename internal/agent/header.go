package agent

import (
	"iter"
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
)

// FromHeader returns the token by which a crawler finds its group, given its
// name or its User-Agent header. It returns "" for a browser's header.
//
// Each word of the header that could be a name gets a [likelihood], and the
// first of the likeliest wins:
//
//	DoCoMo/2.0   N905i    (compatible;  FooBot/2.1;  like TwitterBot)
//	leading      unlikely               announced         skipped
func FromHeader(header string) string {
	token, _ := likeliest(header)
	return token
}

func likeliest(header string) (best string, top likelihood) {
	header = strings.TrimSpace(header)
	if first := FromLine(header, dialect.RFC); first == header || !strings.ContainsAny(header, " (") && !IsBrowserStyle(header) {
		return first, leading
	}
	var last string
	var h headerState
	for word := range h.words(header) {
		token, chance := h.read(word)
		if chance > top {
			best, top = token, chance
		}
		if token != "" || isPlatform(FromLine(word, dialect.RFC)) {
			last = token
		}
	}
	if best == "" && h.browserStyle {
		return last, unlikely // "… Safari/537.36 Foo"
	}
	return best, top
}

// Identify returns the token of a header from a log, and whether it is a
// crawler's. Rare browsers and apps have tokens too.
//
// Nearly every browser starts its header with "Mozilla", so a name in such a
// header is a crawler's only with some sign of it. Any other header is from a
// program, such as "Scrapy/2.11", unless it shows a person's device or browser.
func Identify(header string) (token string, isCrawler bool) {
	token, chance := likeliest(header)
	switch {
	case strings.Trim(token, "-*") == "" || isPlatform(token): // logs write "-" for no header
		return "", false
	case isCrawlerLike(token), containsAny(token, crawlerWords), containsAny(header, contactSigns):
		return token, true
	}
	return token, chance == announced || chance == leading && !containsAny(header, personSigns)
}

// The signs that Identify looks for, in lower case.
var (
	crawlerWords = strings.Fields("bot spider crawl scrap fetch scan preview monitor check")
	contactSigns = strings.Fields("http:// https:// www. @")
	personSigns  = strings.Fields(`mozilla/ webkit browser opera lynx links w3m dillo netsurf microsoft outlook
		android dalvik cfnetwork iphone ipad mobile midp maui`)
)

func containsAny(s string, lowerParts []string) bool {
	s = strings.ToLower(s)
	return slices.ContainsFunc(lowerParts, func(part string) bool { return strings.Contains(s, part) })
}

// A likelihood says how strongly a word's form and place mark it as the crawler's name.
type likelihood int

const (
	unlikely       likelihood = iota
	possible                  // "Foo/1.0" or "(FooBot)" in a browser's header
	leading                   // the first word, which HTTP reserves for the product itself
	crawlerLike               // "FooBot", or a known crawler
	announced                 // the word after "compatible" (RFC 9309, figure 1)
	leadingCrawler            // the first word, if it is also crawlerLike
)

// A headerState is what the words so far say about the next one.
type headerState struct {
	previous     string
	depth        int  // of parentheses
	browserStyle bool // the first word is a browser's
	inHandset    bool // this comment has named Android, so a model comes next
}

// words yields the words of a header, and keeps track of the comments that they are in.
func (h *headerState) words(header string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for header != "" {
			// Some servers log a space as "+".
			end := strings.IndexAny(header, " \t;,()+")
			switch {
			case end < 0:
				end = len(header)
			case end == 0:
				switch header[0] {
				case '(':
					h.depth++
				case ')':
					h.depth, h.inHandset = max(h.depth-1, 0), false
				}
				header = header[1:]
				continue
			}
			if !yield(header[:end]) {
				return
			}
			header = header[end:]
		}
	}
}

// read returns the token of the next word, or "" if that cannot be the crawler's name.
func (h *headerState) read(word string) (string, likelihood) {
	token := FromLine(word, dialect.RFC)
	rest, previous := word[len(token):], h.previous
	if rest == "!" && previous != "" { // "compatible; Yahoo! Slurp"
		return "", unlikely
	}
	h.previous, h.inHandset = word, h.inHandset || h.depth > 0 && Same(token, "Android")
	hasVersion := strings.HasPrefix(rest, "/")
	switch {
	case previous == "" && hasVersion && isPlatform(token):
		h.browserStyle = true
		return "", unlikely
	case previous == "" && isCrawlerLike(token):
		return token, leadingCrawler
	case previous == "" && token != "":
		return token, leading
	case token == "", token == Any, rest != "" && !hasVersion, // such as an address
		isPlatform(token), Same(previous, "like"), Same(token, "like"), Same(token, "compatible"):
		return "", unlikely
	case Same(previous, "compatible") && (h.browserStyle || hasVersion || isCrawlerLike(token)):
		return token, announced
	case h.browserStyle && isCrawlerLike(token) && h.depth > 0 && !hasVersion:
		return token, possible
	case h.browserStyle && isCrawlerLike(token), h.depth == 0 && SoundsLikeCrawler(token):
		return token, crawlerLike
	case h.inHandset || !h.browserStyle:
		return "", unlikely
	case hasVersion:
		return token, possible
	case h.depth > 0 || token[0]-'0' < 10: // a detail of the platform, or a version
		return "", unlikely
	}
	return token, unlikely
}

// IsBrowserStyle reports whether name is a header that starts like a browser's.
func IsBrowserStyle(name string) bool {
	const prefix = "mozilla/"
	return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
}

// platforms are the browsers, engines and systems that headers name beside the crawler.
var platforms = strings.Fields(`Mozilla AppleWebKit KHTML Gecko Trident Presto MSIE Chrome Chromium HeadlessChrome CriOS
	Safari Version Mobile Build Firefox FxiOS Edg Edge EdgA EdgiOS Opera OPR OPT OPX Vivaldi Brave Whale Silk Yowser GSA
	Konqueror SeaMonkey Epiphany PaleMoon Waterfox Electron IEMobile chromeframe Profile Configuration MMP
	Linux Ubuntu Debian Fedora FreeBSD OpenBSD Unix X11 Windows Win32 Win64 WOW64 x86_64 x64 Macintosh Mac Darwin CrOS
	Android iPhone iPad iOS CUBOT U`)

func isPlatform(token string) bool {
	return hasSuffix(token, "browser") || slices.ContainsFunc(platforms, func(p string) bool { return Same(p, token) })
}

func isCrawlerLike(token string) bool { return SoundsLikeCrawler(token) || Lookup(token).Token != "" }

// SoundsLikeCrawler reports whether a token ends as only the names of crawlers do.
func SoundsLikeCrawler(token string) bool {
	return hasSuffix(token, "bot") && !Same(token, "robot") || hasSuffix(token, "spider") || hasSuffix(token, "crawler")
}

func hasSuffix(token, end string) bool {
	return len(token) > len(end) && Same(token[len(token)-len(end):], end)
}
