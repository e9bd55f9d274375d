package agent

import (
	"slices"
	"strings"
)

// IsGuest reports whether a crawler is one that owners let past their rules on
// purpose: it shows, checks or keeps their pages, and is no public search engine.
// For a crawler that is not in the table it goes by the value of its User-agent line.
func IsGuest(token, value string) bool {
	switch c := Lookup(token); c.Purpose {
	case Preview, Ads, SEO, Monitor, Archive:
		return true
	case "":
		value = strings.ToLower(value)
		return slices.ContainsFunc(guestWords, func(word string) bool { return strings.Contains(value, word) })
	default:
		return c.Token == "Googlebot-Image" || c.Token == "Storebot-Google" // which checks prices in the cart
	}
}

var guestWords = []string{
	// Checkers, previews, audits and advertising
	"validator", "checker", "monitor", "audit", "accessib", "preview", "prerender", "social", "echobox", "flipboard",
	"seo", "metrics", "archive", "mediapartners", "opebot", "advertising", "-ad-", "adcrawler", "contextual", "ctxcrawler",
	// Products that fill a site's own search box
	"addsearch", "algolia", "cludo", "coveo", "elastic", "endeca", "funnelback", "gsa-", "-gsa",
	"kendra", "mindbreeze", "ms search", "search360", "swiftbot", "usasearch",
}

// IsDefunct reports whether a token is that of a search service which has closed.
// Old files still name many of them.
func IsDefunct(token string) bool {
	return slices.ContainsFunc(defunct, func(name string) bool { return Same(name, token) })
}

var defunct = []string{
	"Alexabot", "ArchitextSpider", "BecomeBot", "BlogPulseLive", "Cliqzbot", "Gulliver", "JikeSpider", "psbot", "Robozilla",
	"Scooter", "ScoutJet", "Sosospider", "Teoma", "Twiceler", "Yahoo-Blogs", "Yahoo-MMCrawler", "ZyBorg",
}
