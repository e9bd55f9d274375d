package agent

import (
	"slices"
	"strings"
)

// IsGuest reports whether a crawler is one that owners let past their rules on
// purpose: it shows or checks pages for them, and puts none in a public index.
// For a crawler that is not in the table it goes by the value of its User-agent line.
func IsGuest(token, value string) bool {
	switch c := Lookup(token); c.Purpose {
	case Preview, Ads, SEO, Monitor:
		return true
	case "":
		value = strings.ToLower(value)
		return slices.ContainsFunc(guestWords, func(word string) bool { return strings.Contains(value, word) })
	default:
		return c.Token == "Googlebot-Image"
	}
}

var guestWords = []string{
	// Checkers, previews and advertising
	"validator", "checker", "monitor", "audit", "accessib", "preview", "prerender", "social",
	"advertising", "-ad-", "adcrawler", "contextual", "ctxcrawler",
	// Products that fill a site's own search box
	"addsearch", "algolia", "cludo", "coveo", "elastic", "endeca", "funnelback", "gsa-crawler",
	"kendra", "mindbreeze", "ms search", "search360", "swiftbot", "usasearch",
}
