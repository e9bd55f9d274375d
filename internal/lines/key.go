package lines

import "strings"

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

// KindOf classifies a key that is not empty. Keys count by prefix, in any case.
func KindOf(key []byte) Kind {
	for i := range spellings {
		s := &spellings[i]
		if n := len(s.prefix); key[0]|0x20 == s.prefix[0] && len(key) >= n && strings.EqualFold(string(key[:n]), s.prefix) {
			return s.kind
		}
	}
	return Other
}
