package robots_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/robots/robots"
)

// This file is a plain reading of docs/matching.md that shares no code with
// the library. It does not decode UTF-16, and has no size limits.

type slowFile struct {
	google bool
	groups map[string][]slowRule
}

type slowRule struct {
	robots.Rule
	normal string // with slowStar and slowEnd for "*" and the anchor
}

// Neither byte survives normalising in a pattern of either dialect.
const slowStar, slowEnd = "\xFE", "\xFF"

var (
	origin   = regexp.MustCompile(`^https?://[^/?#]*`)
	lineEnd  = regexp.MustCompile(`\r\n|\r|\n`)
	knownKey = regexp.MustCompile(`^(user-agent|useragent|user agent|allow|disallow|dissallow|dissalow|disalow|diasllow|disallaw)([\w-]*)`)
	tokenOf  = map[bool]*regexp.Regexp{false: regexp.MustCompile(`^[\w.-]*[\w-]`), true: regexp.MustCompile(`^[A-Za-z_-]+`)}
)

func slowParse(data []byte, google bool) slowFile {
	text := string(data)
	for _, mark := range []string{"\xEF\xBB\xBF", "\xEF\xBB", "\xEF"} {
		if strings.HasPrefix(text, mark) {
			text = text[len(mark):]
			break
		}
	}
	f := slowFile{google, map[string][]slowRule{}}
	var agents []string
	inRules := false
	for i, line := range lineEnd.Split(text, -1) {
		key, value := f.split(line)
		known := knownKey.FindStringSubmatch(key)
		switch {
		case known == nil, !google && len(known[2]) > 1 && known[2] != "ed":
		case strings.HasPrefix(key, "user"):
			if inRules {
				agents, inRules = nil, false
			}
			token := strings.ToLower(tokenOf[google].FindString(value))
			if value == "*" || strings.HasPrefix(value, "*") && !strings.HasPrefix(f.trim(value[1:]+"x"), value[1:]) {
				token = "*"
			}
			if token != "" && !slices.Contains(agents, token) {
				agents, f.groups[token] = append(agents, token), append([]slowRule{}, f.groups[token]...)
			}
		default:
			inRules = true
			rules := f.rules(robots.Rule{Allow: known[1] == "allow", Pattern: value, Line: i + 1})
			for _, token := range agents {
				f.groups[token] = append(f.groups[token], rules...)
			}
		}
	}
	return f
}

func (f slowFile) trim(s string) string {
	if f.google {
		return strings.Trim(s, " \t\v\f")
	}
	return strings.TrimFunc(s, slowSpace)
}

func slowSpace(r rune) bool { return r == 0 || unicode.IsSpace(r) }

// split returns a line's key, in lower case, and its value.
func (f slowFile) split(line string) (key, value string) {
	if f.google {
		line, _, _ = strings.Cut(line[:min(len(line), 16663)], "\x00")
	}
	line, _, _ = strings.Cut(line, "#")
	key, value, ok := strings.Cut(f.trim(line), ":")
	if !ok {
		words := strings.FieldsFunc(key, slowSpace)
		if f.google {
			words = strings.FieldsFunc(key, func(r rune) bool { return r == ' ' || r == '\t' })
		}
		if len(words) != 2 {
			return "", ""
		}
		key, value = words[0], words[1]
	}
	lower := []byte(f.trim(key))
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower), f.trim(value)
}

func (f slowFile) rules(r robots.Rule) []slowRule {
	if !strings.HasPrefix(r.Pattern, "/") && !strings.HasPrefix(r.Pattern, "*") {
		return nil
	}
	body, anchored := strings.CutSuffix(r.Pattern, "$")
	pieces := strings.Split(body, "*")
	for i := range pieces {
		pieces[i] = f.normalise(pieces[i])
	}
	normal := f.fold(strings.Join(pieces, slowStar))
	if anchored {
		normal += slowEnd
	}
	rules := []slowRule{{r, normal}}
	if i := strings.LastIndex(normal, "/"); f.google && r.Allow && i >= 0 && strings.HasPrefix(normal[i:], "/index.htm") {
		rules = append(rules, slowRule{r, normal[:i+1] + slowEnd})
	}
	return rules
}

func (f slowFile) normalise(s string) string {
	var out []byte
	for i := 0; i < len(s); i++ {
		c, escaped := s[i], false
		if c == '%' && i+3 <= len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, escaped, i = byte(n), true, i+2
			}
		}
		unsafe := c <= ' ' || c > '~' || strings.ContainsRune("\"<>\\^`{|}", rune(c))
		if f.google && (escaped || c >= 0x80) || !f.google && (unsafe || escaped && strings.ContainsRune("/?#&=%", rune(c))) {
			out = fmt.Appendf(out, "%%%02X", c)
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}

func (f slowFile) fold(s string) string {
	if path, query, ok := strings.Cut(s, "?"); ok && !f.google {
		return path + "?" + strings.ReplaceAll(query, "%2F", "/")
	}
	return s
}

func (f slowFile) group(token string) []slowRule {
	if rules, ok := f.groups[strings.ToLower(token)]; ok {
		return rules
	}
	return f.groups["*"]
}

// decide returns the rule that decides a path or a URL, or the zero rule.
func (f slowFile) decide(token, url string) (best slowRule) {
	url = strings.TrimRightFunc(url, func(r rune) bool { return unicode.IsSpace(r) && (r != ' ' || !f.google) })
	path, _, _ := strings.Cut(url[len(origin.FindString(url)):], "#")
	path = "/" + strings.TrimPrefix(path, "/")
	if !f.google {
		if path = f.normalise(path); path == "/robots.txt" {
			return best
		}
	}
	folded := f.fold(path)
	for _, r := range f.group(token) {
		text := path
		if strings.Contains(r.normal, "?") {
			text = folded
		}
		if (len(r.normal) > len(best.normal) || len(r.normal) == len(best.normal) && r.Allow && !best.Allow) && slowMatch(r.normal, text) {
			best = r
		}
	}
	return best
}

func (r slowRule) allows() bool { return r.Allow || r.Line == 0 }

func (r slowRule) isBlanket() bool { return slowMatch(r.normal, "/") && slowMatch(r.normal, "/\x01") }

// slowMatch keeps every offset of text that the pattern so far can reach.
func slowMatch(normal, text string) bool {
	reach := []int{0}
	for i := 0; i < len(normal) && len(reach) > 0; i++ {
		switch normal[i] {
		case slowEnd[0]:
			return reach[len(reach)-1] == len(text)
		case slowStar[0]:
			for reach = reach[:1]; reach[len(reach)-1] < len(text); {
				reach = append(reach, reach[len(reach)-1]+1)
			}
		default:
			next := reach[:0]
			for _, at := range reach {
				if at < len(text) && text[at] == normal[i] {
					next = append(next, at+1)
				}
			}
			reach = next
		}
	}
	return len(reach) > 0
}

// leak returns the rule of "*" past which a URL leaks for an agent, or the zero rule.
func (f slowFile) leak(token, url string) robots.Rule {
	d := f.decide("*", url)
	if d.allows() || d.isBlanket() {
		return robots.Rule{}
	}
	if !f.decide(token, url).allows() {
		return robots.Rule{}
	}
	for _, r := range f.group(token) {
		isWildcard := strings.HasPrefix(r.Pattern, "*") || strings.HasPrefix(r.Pattern, "/*")
		alone := slowFile{f.google, map[string][]slowRule{"*": {r}}}
		if r.Allow && !r.isBlanket() && (isWildcard || len(r.normal) >= len(d.normal)) && alone.decide("*", url).Line != 0 {
			return robots.Rule{}
		}
	}
	return d.Rule
}
