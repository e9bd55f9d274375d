package pattern

import "strings"

// Valid reports whether a pattern can match anything: every path starts with "/".
func Valid(pattern string) bool { return pattern != "" && (pattern[0] == '/' || pattern[0] == '*') }

// Plain reports whether a pattern or path is valid and every byte of it stands for itself.
func Plain(s string) bool { return MaskOf(s)&Special == 0 && s != "" && s[0] == '/' }

// PlainHead reports whether the first three bytes of s are Plain.
func PlainHead(s string) bool {
	return len(s) > 2 && s[0] == '/' && (masks[s[1]]|masks[s[2]])&Special == 0
}

// Blanket reports whether a pattern matches every URL, like "/" or "/*".
func Blanket(pattern string) bool {
	if len(pattern) > 1 && pattern[1] != '*' && pattern[0] != '*' {
		return false
	}
	if open, anchored := strings.CutSuffix(pattern, "$"); anchored {
		if !strings.HasSuffix(open, "*") {
			return false
		}
		pattern = open
	}
	rest := strings.Trim(pattern, "*")
	return rest == "/" || rest == "" && pattern != ""
}

// Unprefixed reports whether a pattern starts with a wildcard, so that it can match in any folder.
func Unprefixed(pattern string) bool { return strings.HasPrefix(strings.TrimPrefix(pattern, "/"), "*") }

// Prefix returns the text of a normal pattern up to its first wildcard or its anchor.
func Prefix(pattern string) string {
	prefix, _, _ := strings.Cut(strings.TrimSuffix(pattern, "$"), "*")
	return prefix
}

// IndexPage returns the second pattern that Google reads into an Allow for an
// index page: "/d/$" for "/d/index.html". It returns "" for any other.
func IndexPage(pattern string) string {
	i := strings.LastIndexByte(pattern, '/')
	if i < 0 || !strings.HasPrefix(pattern[i:], "/index.htm") {
		return ""
	}
	return pattern[:i+1] + "$"
}

// Excludes reports whether the first bytes of a pattern as written already
// show that it cannot match p, which saves normalising it.
func (p *Path) Excludes(raw string) bool {
	if raw == "" || raw[0] != '/' {
		return false
	}
	for i, text := 1, p.Text; i < len(raw) && masks[raw[i]]&Special == 0; i++ {
		if i >= len(text) || raw[i] != text[i] {
			return true
		}
	}
	return false
}
