// Package agent knows the names of crawlers: how to find one in a User-agent
// line or header, and what its operator says about it.
package agent

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robots/robots/internal/dialect"
)

// Any is the token of the fallback group.
const Any = "*"

// Token returns the product token that the value of a User-agent line starts
// with, Any, or "" if there is none.
//
// RFC 9309 (2.2.1) and Google allow letters, "_" and "-". Real crawlers have
// digits and dots in their names too, like MJ12bot.
func Token(value string, d dialect.Dialect) string {
	if rest, ok := strings.CutPrefix(value, Any); ok {
		if r, _ := utf8.DecodeRuneInString(rest); rest == "" || unicode.IsSpace(r) && (r <= ' ' || d == dialect.RFC) {
			return Any
		}
	}
	n := 0
	for i := range len(value) {
		c := value[i]
		if c|0x20-'a' < 26 || c == '_' || c == '-' || c-'0' < 10 && d == dialect.RFC {
			n = i + 1
		} else if c != '.' || d == dialect.Google {
			break
		}
	}
	return value[:n]
}

// Caller returns the token by which a crawler that calls itself name finds its
// group. Google's parser takes the name whole.
func Caller(name string, d dialect.Dialect) string {
	if d == dialect.Google {
		return name
	}
	name = strings.TrimSpace(name)
	if IsBrowserStyle(name) {
		return fromHeader(name)
	}
	return Token(name, dialect.RFC)
}

// Check returns an error for a name, typed by a person, that would silently be
// taken for some other agent.
func Check(name string) error {
	token := Caller(name, dialect.RFC)
	if token == "" && !IsBrowserStyle(name) {
		return fmt.Errorf("%q is not the name of a crawler", name)
	}
	// A header goes on with a version or a comment.
	rest := strings.TrimPrefix(strings.TrimSpace(name), token)
	if !IsBrowserStyle(name) && rest != "" && !strings.ContainsAny(rest, "/(") {
		return fmt.Errorf("%q would be read as %q; give one name, with nothing round it", name, token)
	}
	return nil
}

// IsBrowserStyle reports whether name is a header that starts like a browser's.
func IsBrowserStyle(name string) bool {
	const prefix = "mozilla/"
	return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
}

// browserParts are the products in a browser-style header that name no crawler.
var browserParts = []string{
	"Mozilla", "AppleWebKit", "KHTML", "Gecko", "Chrome", "Chromium", "HeadlessChrome", "CriOS",
	"Safari", "Version", "Mobile", "Build", "Firefox", "FxiOS", "Edg", "Edge", "EdgA", "OPR",
	"Trident", "MSIE", "Konqueror", "SamsungBrowser", "Ubuntu",
}

// fromHeader finds the crawler in a browser-style header. That is the word
// after "compatible" (RFC 9309, figure 1), or else the first word that has a
// version, sounds like a crawler or is a well-known one, and is no part of a browser.
func fromHeader(header string) string {
	var guess, previous string
	for word := range strings.FieldsFuncSeq(header, isSeparator) {
		token := Token(word, dialect.RFC)
		rest := word[len(token):]
		if rest == "!" { // "compatible; Yahoo! Slurp"
			continue
		}
		announced := strings.EqualFold(previous, "compatible")
		previous = word
		if token == "" || token == Any || rest != "" && rest[0] != '/' || // an address
			slices.ContainsFunc(browserParts, func(part string) bool { return Same(part, token) }) {
			continue
		}
		if announced {
			return token
		}
		if guess == "" && (rest != "" || soundsLikeCrawler(token) || Lookup(token).Name != "") {
			guess = token
		}
	}
	return guess
}

func isSeparator(r rune) bool { return r == ' ' || r == ';' || r == ',' || r == '(' || r == ')' }

func soundsLikeCrawler(token string) bool {
	return slices.ContainsFunc([]string{"bot", "spider", "crawler"}, func(end string) bool {
		// CUBOT is a make of phone.
		return len(token) > len(end) && Same(token[len(token)-len(end):], end) && token != "CUBOT"
	})
}

// Same reports whether two tokens are equal but for ASCII case.
func Same(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// AppendKey appends the map key of a token: itself in lower case.
func AppendKey(dst []byte, token string) []byte {
	for _, c := range []byte(token) {
		if c-'A' < 26 {
			c |= 0x20
		}
		dst = append(dst, c)
	}
	return dst
}

// Key returns the map key of a token.
func Key(token string) string { return string(AppendKey(nil, token)) }
