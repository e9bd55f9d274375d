package audit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/printable"
)

const maxRangesBytes = 8 << 20

// Ranges are the addresses that real crawlers come from, by agent.Key.
type Ranges map[string]prefixSet

// Add reads more ranges for a crawler: the JSON that operators publish, or a range or an address on each line.
func (r Ranges) Add(token string, file io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxRangesBytes+1))
	if err != nil {
		return err
	}
	if len(data) > maxRangesBytes {
		return errors.New("it is larger than 8 MiB")
	}
	texts, err := listRanges(bytes.TrimSpace(data))
	if err != nil {
		return err
	}
	if len(texts) == 0 { // which would make every fetch an impostor's
		return errors.New(`it lists no address; operators' files look like {"prefixes":[{"ipv4Prefix":"192.0.2.0/24"}]}`)
	}
	key := agent.Key(token)
	prefixes := slices.Clone(r[key])
	for _, text := range texts {
		prefix, err := parsePrefix(strings.TrimSpace(text))
		if err != nil {
			return fmt.Errorf(`"%s" is not an IP address or a range such as 192.0.2.0/24`, printable.Short(text))
		}
		prefixes = append(prefixes, prefix)
	}
	r[key] = newPrefixSet(prefixes)
	return nil
}

func listRanges(data []byte) (texts []string, err error) {
	if !bytes.HasPrefix(data, []byte("{")) {
		for line := range strings.FieldsFuncSeq(string(data), func(c rune) bool { return c == '\n' || c == '\r' }) {
			line, _, _ = strings.Cut(line, "#")
			texts = append(texts, line)
		}
	} else {
		var file struct {
			Prefixes []struct{ IPv4Prefix, IPv6Prefix string }
		}
		if err := json.Unmarshal(data, &file); err != nil {
			return nil, fmt.Errorf("it is not an operator's JSON file: %w", err)
		}
		for _, p := range file.Prefixes {
			texts = append(texts, p.IPv4Prefix, p.IPv6Prefix)
		}
	}
	return slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }), nil
}

func parsePrefix(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Prefix(address.BitLen())
	}
	prefix, err := netip.ParsePrefix(text)
	return prefix.Masked(), err
}

// of returns the ranges of a crawler, or nil. One with none of its own has those of its
// fallback, if the operator is the same: Googlebot-Image has Googlebot's, but Applebot does not.
func (r Ranges) of(token string) prefixSet {
	if own := r[agent.Key(token)]; own != nil {
		return own
	}
	if c := agent.Lookup(token); c.Fallback != "" && agent.Lookup(c.Fallback).Operator == c.Operator {
		return r[agent.Key(c.Fallback)]
	}
	return nil
}

// A prefixSet is in order and has no overlaps, so that it can be searched by halves.
type prefixSet []netip.Prefix

func newPrefixSet(prefixes []netip.Prefix) (set prefixSet) {
	slices.SortFunc(prefixes, func(a, b netip.Prefix) int {
		return cmp.Or(a.Addr().Compare(b.Addr()), cmp.Compare(a.Bits(), b.Bits()))
	})
	for _, p := range prefixes {
		// Of two prefixes that overlap, one holds the other, and that one was sorted first.
		if len(set) == 0 || !set[len(set)-1].Overlaps(p) {
			set = append(set, p)
		}
	}
	return set
}

func (s prefixSet) contains(address netip.Addr) bool {
	i, found := slices.BinarySearchFunc(s, address, func(p netip.Prefix, a netip.Addr) int { return p.Addr().Compare(a) })
	return found || i > 0 && s[i-1].Contains(address)
}
