package robots

import "github.com/robots/robots/internal/agent"

// A Purpose is what a crawler fetches pages for. On the command line, in a
// [Fixer] and in package robotstest, "@" and a purpose stands for its crawlers.
type Purpose string

// The purposes. A crawler that has several is listed under its main one.
const (
	PurposeSearch     Purpose = "search"      // a search engine's index
	PurposeAITraining Purpose = "ai-training" // data for training models
	PurposeAISearch   Purpose = "ai-search"   // an index for an assistant's answers
	PurposeUserFetch  Purpose = "user-fetch"  // a page that a user asked for
	PurposePreview    Purpose = "preview"     // the preview of a shared link
	PurposeAds        Purpose = "ads"         // checking ads, or the pages that show them
	PurposeSEO        Purpose = "seo"         // site audits and link indexes
	PurposeMonitor    Purpose = "monitor"     // uptime, quality and abuse checks
	PurposeArchive    Purpose = "archive"     // web archives
)

// CrawlerInfo is what is documented about a known crawler.
type CrawlerInfo struct {
	Token    string  `json:"token"`
	Operator string  `json:"operator"`
	Purpose  Purpose `json:"purpose"`

	// Fallback is the token whose group it obeys, before "*", if it has none of its own.
	Fallback string `json:"fallback,omitempty"`

	IgnoresStar   bool `json:"ignoresStar,omitempty"`   // it obeys only a group that names it
	IgnoresFile   bool `json:"ignoresFile,omitempty"`   // it obeys no group, and [Robots.Crawler] gives it none
	MayIgnoreFile bool `json:"mayIgnoreFile,omitempty"` // it is said to disobey at times; its verdicts are those of its group

	Successor string `json:"successor,omitempty"` // if the token is retired, the one that replaced it
	Source    string `json:"source"`              // the address of the page or list that says all this
}

// Crawlers returns the known crawlers, in a new slice.
func Crawlers() []CrawlerInfo {
	all := make([]CrawlerInfo, len(agent.Crawlers))
	for i := range all {
		all[i] = crawlerInfo(&agent.Crawlers[i])
	}
	return all
}

// LookupCrawler returns the known crawler with a name, in any case, or with a User-Agent header.
func LookupCrawler(nameOrHeader string) (CrawlerInfo, bool) {
	c := agent.Lookup(Token(nameOrHeader))
	return crawlerInfo(c), c.Token != ""
}

// Token returns the product token by which a crawler finds its group, given
// its name or its whole User-Agent header: "Googlebot" for "Mozilla/5.0
// (compatible; Googlebot/2.1)". The name may stand after a platform or a
// handset, or last with no version. Token returns "" if it finds none, as in
// the header of a common browser; a rarer browser gives its own name.
func Token(userAgent string) string { return agent.FromHeader(userAgent) }

func crawlerInfo(c *agent.Crawler) CrawlerInfo {
	return CrawlerInfo{c.Token, c.Operator, Purpose(c.Purpose), c.Fallback, c.IgnoresStar, c.IgnoresFile, c.MayIgnoreFile, c.Successor, c.Source}
}
