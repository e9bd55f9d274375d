// Package robots reads robots.txt (RFC 9309), says which URLs a crawler may
// fetch, and finds and mends the mistakes in such a file.
//
// A crawler obeys only the groups that name it. "User-agent: *" is a fallback
// and not a base, so a Disallow written only there does nothing for a crawler
// that has a group of its own. [Lint] finds each URL pattern that gets through
// this way, and [Fix] copies the missing rules.
//
//   - To get a verdict: [Parse] or [Read], then [Robots.Group] or
//     [Robots.Crawler], then [Group.Allowed] or [Group.Decide].
//   - To read other records: [Robots.Sitemaps], [Group.CrawlDelay],
//     [Group.RequestRates], [Group.ContentSignals], [Group.ContentUsage] and
//     [Group.Records].
//   - To look after a file: [Lint], [Fix] and [Diff].
//   - To prove what it is meant to do: [ParsePolicy] and [Policy.Check].
//   - To learn about a crawler: [LookupCrawler] and [Crawlers].
//   - To reproduce Google's verdicts: a [Parser] with the [Google] dialect.
//
// Package [github.com/robots/robots/robotshttp] makes an HTTP client obey
// robots.txt, and package [github.com/robots/robots/robotstest] checks a
// site's file from its unit tests.
//
// robots.txt is a request to crawlers and not access control (RFC 9309, 3).
package robots
