package lines

import (
	"strings"

	"github.com/robots/robots/internal/dialect"
)

// A Kind says what a line is for.
type Kind uint8

// The kinds of line.
const (
	None Kind = iota // blank, a comment, or unreadable
	Agent
	Allow
	Disallow
	Sitemap
	Other // any other "key: value"
)

// IsRule reports whether k is Allow or Disallow.
func (k Kind) IsRule() bool { return k-Allow < 2 }

// String returns the usual spelling of the key, or "" for None and Other.
func (k Kind) String() string {
	return [...]string{Agent: "User-agent", Allow: "Allow", Disallow: "Disallow", Sitemap: "Sitemap", Other: ""}[k]
}

// spellings holds each key with the misspellings that crawlers accept.
var spellings = [...]struct {
	prefix string
	kind   Kind
}{
	{"disallow", Disallow}, {"user-agent", Agent}, {"allow", Allow}, {"sitemap", Sitemap},
	{"useragent", Agent}, {"user agent", Agent}, {"site-map", Sitemap},
	{"dissallow", Disallow}, {"dissalow", Disallow}, {"disalow", Disallow},
	{"diasllow", Disallow}, {"disallaw", Disallow},
}

// KindOf classifies a key that is not empty, in any case. Google takes any key
// that starts with a known spelling for that key.
func KindOf(key string, d dialect.Dialect) Kind {
	for i := range spellings {
		s := &spellings[i]
		if n := len(s.prefix); key[0]|0x20 == s.prefix[0] && len(key) >= n && strings.EqualFold(key[:n], s.prefix) &&
			(d == dialect.Google || IsEnding(key[n:])) {
			return s.kind
		}
	}
	return Other
}

// IsEnding reports whether what follows a known key leaves it the same key, as
// in "Disallows" and "Disallowed". A longer word, such as "DisallowAITraining",
// is another record (RFC 9309, 2.2.4).
func IsEnding(rest string) bool {
	n := 0
	for n < min(len(rest), 3) && IsKeyByte(rest[n]) {
		n++
	}
	return n <= 1 || n == 2 && rest[0]|0x20 == 'e' && rest[1]|0x20 == 'd'
}

// IsKeyByte reports whether c is a letter, a digit, "_" or "-".
func IsKeyByte(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' || c == '-' }
