package agent

import (
	"slices"
	"strings"

	"github.com/robots/robots/internal/typo"
)

// A Purpose is what a crawler fetches pages for.
type Purpose string

// The purposes. The root package says what each means.
const (
	Search     Purpose = "search"
	AITraining Purpose = "ai-training"
	AISearch   Purpose = "ai-search"
	UserFetch  Purpose = "user-fetch"
	Preview    Purpose = "preview"
	Ads        Purpose = "ads"
	SEO        Purpose = "seo"
	Monitor    Purpose = "monitor"
	Archive    Purpose = "archive"
)

// Purposes lists them all.
var Purposes = []Purpose{Search, AITraining, AISearch, UserFetch, Preview, Ads, SEO, Monitor, Archive}

// A Crawler is a row of the table. The root package's CrawlerInfo describes its fields.
type Crawler struct {
	Token, Operator string
	Purpose         Purpose
	Fallback        string
	IgnoresStar     bool
	IgnoresFile     bool
	MayIgnoreFile   bool
	FirstGroupOnly  bool // it does not merge the groups that name it
	Successor       string
	Source          string
}

// ReadsStar reports whether the crawler obeys "*" when no group names it.
func (c *Crawler) ReadsStar() bool { return !c.IgnoresStar && !c.IgnoresFile }

// Lookup returns the row for a token, or one that is zero.
func Lookup(token string) *Crawler {
	for _, c := range withInitial(token) {
		if Same(c.Token, token) {
			return c
		}
	}
	return &unknown
}

// withInitial returns the crawlers that start with the same letter as a token, and a few more.
func withInitial(token string) []*Crawler {
	if token == "" {
		return nil
	}
	return byInitial[token[0]%32]
}

var (
	unknown   Crawler
	byInitial = func() (all [32][]*Crawler) {
		for i := range Crawlers {
			at := Crawlers[i].Token[0] % 32 // the same for upper and lower case
			all[at] = append(all[at], &Crawlers[i])
		}
		return all
	}()
)

// IsStem reports whether a token is no known crawler, but the start of one, as "Google" is.
func IsStem(token string) bool {
	return Lookup(token).Token == "" && slices.ContainsFunc(withInitial(token), func(c *Crawler) bool {
		return len(c.Token) > len(token) && Same(c.Token[:len(token)], token)
	})
}

// lookalikes are real crawlers whose names are one slip from a known one.
var lookalikes = map[string]bool{"msrbot": true, "deeptrawl": true}

// isDistinctive reports whether a name that is one slip from c's is likely meant
// for it. Many real names are that near to a short one, or to one with a short
// suffix such as "SemrushBot-SA", so a short name must be one that owners often type.
func isDistinctive(c *Crawler) bool {
	suffix := c.Token[strings.LastIndexByte(c.Token, '-')+1:]
	return len(suffix) > 2 && len(c.Token) >= 9 || len(suffix) >= 6 && (c.Purpose == Search || c.Token == "GPTBot")
}

// Meant returns the known crawler that a token seems to misspell, or "".
func Meant(token string) string {
	for _, c := range withInitial(token) {
		if isDistinctive(c) && typo.Within(token, c.Token, 1) && Lookup(token).Token == "" && !lookalikes[Key(token)] {
			return c.Token
		}
	}
	return ""
}
