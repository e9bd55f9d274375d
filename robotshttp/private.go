package robotshttp

import (
	"net/netip"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var sharedAddresses = netip.MustParsePrefix("100.64.0.0/10") // private to a carrier or a cloud (RFC 6598)

// isPrivate reports whether a host is localhost or a literal address that is
// not public. It looks up no name.
func isPrivate(host string) bool {
	host = strings.TrimSuffix(asDialled(host), ".")
	if addr, err := netip.ParseAddr(host); err == nil {
		addr = addr.Unmap()
		return !addr.IsGlobalUnicast() || addr.IsPrivate() || sharedAddresses.Contains(addr) || addr.Is4() && addr.As4()[0] == 0
	}
	// Some resolvers take "2130706433" or "0x7f.1" for an address. No real name ends in a number.
	last := host[strings.LastIndexByte(host, '.')+1:]
	return last == "localhost" || strings.HasPrefix(last, "0x") || strings.Trim(last, "0123456789") == ""
}

// asDialled undoes the Unicode spellings that net/http maps to ASCII before it dials.
func asDialled(host string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '。':
			return '.'
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(host))
}
