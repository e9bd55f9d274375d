package pattern

import "strings"

// MaxURL is the length of the longest URL that is matched at all.
const MaxURL = 64 << 10

// Target returns what follows the host of url: the path, query and fragment.
// A url that starts with one "/" or with "?" has no host.
func Target(url string) string {
	if url == "" {
		return ""
	}
	if url[0]-'!' > '~'-'!' || url[len(url)-1]-'!' > '~'-'!' {
		url = strings.TrimSpace(url)
	}
	if rest, ok := strings.CutPrefix(url, "https://"); ok {
		return rest[hostLen(rest):]
	}
	i := hostLen(url)
	if strings.HasPrefix(url[i:], "//") && (i == 0 || url[i-1] == ':') {
		i += 2 + hostLen(url[i+2:])
	}
	return url[i:]
}

func hostLen(s string) int {
	for i := range len(s) {
		if c := s[i]; c == '/' || c == '?' || c == '#' {
			return i
		}
	}
	return len(s)
}
