package pattern

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"

	"github.com/robots/robots/internal/dialect"
)

// MaxURL is the length of the longest URL that is matched at all.
const MaxURL = 64 << 10

// Target returns what follows the host of url: the path, query and fragment.
// A url that starts with one "/" or with "?" has no host.
// Surrounding space is dropped, except that Google matches trailing blanks.
func Target(url string, d dialect.Dialect) string {
	const usual = "https://"
	if url != "" && (url[0]-'!' > '~'-'!' || url[len(url)-1]-'!' > '~'-'!') {
		url = trim(url, d)
	}
	if len(url) > len(usual) && url[:len(usual)] == usual {
		return url[len(usual)+HostLen(url[len(usual):]):]
	}
	i := HostLen(url)
	if strings.HasPrefix(url[i:], "//") && (i == 0 || url[i-1] == ':') {
		i += 2 + HostLen(url[i+2:])
	}
	return url[i:]
}

func trim(url string, d dialect.Dialect) string {
	return strings.TrimRightFunc(strings.TrimLeftFunc(url, unicode.IsSpace), func(r rune) bool {
		return unicode.IsSpace(r) && (r != ' ' || d == dialect.RFC)
	})
}

// HostLen returns the offset of the first "/", "?" or "#", or else len(s).
func HostLen(s string) int {
	// This is on the path of every verdict, so it tests eight bytes at a time. The
	// three differ only in the bits that are cleared here. Five other bytes pass
	// too, which few hosts have, and the loop below sorts those out.
	const eachByte, differ = 0x0101010101010101, '/' ^ '?' | ('/' ^ '#')
	i := 0
	for ; i < len(s)-7; i += 8 {
		w := binary.LittleEndian.Uint64([]byte(s[i:i+8]))&^(eachByte*differ) ^ eachByte*'#'
		if zeroBytes := (w - eachByte) &^ w & (eachByte * 0x80); zeroBytes != 0 {
			i += bits.TrailingZeros64(zeroBytes) / 8
			break
		}
	}
	for ; i < len(s); i++ {
		if c := s[i]; c == '/' || c == '?' || c == '#' {
			return i
		}
	}
	return len(s)
}

// RobotsTxt is the path of the file itself.
const RobotsTxt = "/robots.txt"

// IsRobotsTxt reports whether a target is the file itself, however it is spelt.
func IsRobotsTxt(target string) bool {
	if len(target) < len(RobotsTxt) || target[1] != 'r' && target[1] != '%' {
		return false
	}
	const longest = 3 * len(RobotsTxt) // with every byte escaped, and a "#"
	var buf [6 * (longest + 1)]byte
	target = target[:min(len(target), longest)]
	p := NewPath(buf[:0], target, MaskOf(target), dialect.RFC)
	return string(p.Text) == RobotsTxt
}

// AsURL returns a target in a form that [Target] reads back as it is. One that
// starts with "//" would be taken for a host, and so is given one.
func AsURL(target string) string {
	if strings.HasPrefix(target, "//") {
		return "https://example.com" + target
	}
	return target
}
