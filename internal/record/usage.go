package record

import (
	"slices"
	"strings"
)

// UsageLabels are those of Content-Usage (draft-ietf-aipref-vocab-08): for search, for answers and for training.
var UsageLabels = [3]string{"search", "ai-use", "train-ai"}

// CutUsagePath splits a Content-Usage into its path, which may be empty, and its preferences.
func CutUsagePath(s string) (path, preferences string) {
	if !strings.HasPrefix(s, "/") {
		return "", s
	}
	if gap := strings.IndexAny(s, " \t"); gap > 0 {
		return s[:gap], strings.TrimLeft(s[gap:], " \t")
	}
	return s, ""
}

// Usage reads the preferences of a Content-Usage, which are a dictionary of
// RFC 9651. It returns "y", "n" or "" for each of the UsageLabels. With any
// fault in the syntax, they are all "".
func Usage(s string) (values [len(UsageLabels)]string, ok bool) {
	ok = dictionary(s, func(key, value string) {
		if i := slices.Index(UsageLabels[:], key); i >= 0 {
			values[i] = "" // the last of a key counts, whatever it says
			for _, known := range []string{"y", "n"} {
				if value == known {
					values[i] = known // which is no part of the file's text
				}
			}
		}
	})
	if !ok {
		clear(values[:])
	}
	return values, ok
}
