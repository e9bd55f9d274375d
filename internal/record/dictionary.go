package record

import (
	"net/url"
	"strings"
	"unicode/utf8"
)

const (
	digits  = "0123456789"
	lower   = "abcdefghijklmnopqrstuvwxyz"
	letters = lower + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// dictionary reports whether s is a dictionary of RFC 9651 (4.2.2). It calls
// member with each key and its value as written, less any parameters.
func dictionary(s string, member func(key, value string)) bool {
	for p := (&fieldParser{s}); p.rest != ""; {
		key, value := p.key(), ""
		if key == "" {
			return false
		}
		if p.take("=") {
			start := p.rest
			readValue := p.item
			if p.take("(") {
				readValue = p.innerList
			}
			if !readValue() {
				return false
			}
			value = start[:len(start)-len(p.rest)]
		}
		if !p.parameters() {
			return false
		}
		member(key, value)
		if p.span(" \t"); p.rest == "" {
			break
		}
		comma := p.take(",")
		if p.span(" \t"); !comma || p.rest == "" {
			return false
		}
	}
	return true
}

// A fieldParser has a method for each part of the syntax, which consumes that part.
type fieldParser struct{ rest string }

func (p *fieldParser) take(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

func (p *fieldParser) startsWithAny(set string) bool {
	return p.rest != "" && strings.IndexByte(set, p.rest[0]) >= 0
}

// span consumes and returns the leading bytes that are in a set.
func (p *fieldParser) span(set string) string {
	start := p.rest
	for p.startsWithAny(set) {
		p.rest = p.rest[1:]
	}
	return start[:len(start)-len(p.rest)]
}

func (p *fieldParser) key() string {
	if !p.startsWithAny(lower + "*") {
		return ""
	}
	return p.span(lower + digits + "_-.*")
}

func (p *fieldParser) parameters() bool {
	for p.take(";") {
		if p.span(" "); p.key() == "" || p.take("=") && !p.item() {
			return false
		}
	}
	return true
}

func (p *fieldParser) innerList() bool {
	for p.span(" "); !p.take(")"); p.span(" ") {
		if !p.item() || !p.parameters() || !p.startsWithAny(" )") {
			return false
		}
	}
	return true
}

func (p *fieldParser) item() bool {
	switch {
	case p.startsWithAny(letters + "*"): // a token
		return p.span(letters+digits+"!#$%&'*+-.^_`|~:/") != ""
	case p.take(`"`):
		return p.quoted()
	case p.take(`%"`):
		return p.displayString()
	case p.take(":"): // bytes
		p.span(letters + digits + "+/=")
		return p.take(":")
	case p.take("?"):
		return p.take("0") || p.take("1")
	}
	isDate := p.take("@")
	p.take("-")
	whole := len(p.span(digits))
	if isDate || !p.take(".") {
		return 1 <= whole && whole <= 15
	}
	fraction := len(p.span(digits))
	return 1 <= whole && whole <= 12 && 1 <= fraction && fraction <= 3
}

func (p *fieldParser) quoted() bool {
	for !p.take(`"`) {
		if p.take(`\`) && !p.startsWithAny(`"\`) || p.rest == "" || isUnprintable(rune(p.rest[0])) {
			return false
		}
		p.rest = p.rest[1:]
	}
	return true
}

func (p *fieldParser) displayString() bool {
	escaped, rest, closed := strings.Cut(p.rest, `"`)
	text, err := url.PathUnescape(escaped)
	p.rest = rest
	return closed && err == nil && utf8.ValidString(text) && !strings.ContainsFunc(escaped, isUnprintable)
}

func isUnprintable(r rune) bool { return r < ' ' || r > '~' }
