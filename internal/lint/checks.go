package lint

// A Check is the stable name of a kind of Finding.
type Check string

// The checks. The root package has the same constants.
const (
	MissingDisallow   Check = "missing-disallow"
	MissingSignal     Check = "missing-signal"
	FusedGroups       Check = "fused-groups"
	EmptyGroup        Check = "empty-group"
	RuleOutsideGroup  Check = "rule-outside-group"
	DeadRule          Check = "dead-rule"
	InvalidPattern    Check = "invalid-pattern"
	InvalidAgent      Check = "invalid-agent"
	RetiredAgent      Check = "retired-agent"
	Syntax            Check = "syntax"
	InvalidValue      Check = "invalid-value"
	UnsupportedRecord Check = "unsupported-record"
	GoogleDiffers     Check = "google-differs"
	BlocksEverything  Check = "blocks-everything"
	BlockedSearch     Check = "blocked-search"
	BlockedSitemap    Check = "blocked-sitemap"
	BlockedAssets     Check = "blocked-assets"
	Encoding          Check = "encoding"
	NotRobots         Check = "not-robots"
	TooLarge          Check = "too-large"
	AnalysisLimit     Check = "analysis-limit"
)

// A Description is a check with its documentation.
type Description struct {
	ID            Check
	run           func(*linter)
	Summary, Help string
}

// Checks run in this order. A cause comes before its symptoms, so that it can
// keep them from being reported.
var Checks = []Description{
	{NotRobots, checkNotRobots, "The file is a web page, a program or a template.",
		"Crawlers skip every line that is not a record. Serve plain text at /robots.txt, and lint the file that is served, not its source."},
	{Encoding, checkEncoding, "The file is not plain UTF-8.",
		"Most crawlers find no rules in UTF-16, and skip a line that starts with an invisible character. Save the file as UTF-8."},
	{TooLarge, checkTooLarge, "There are records past 500 KiB.",
		"Google stops reading at 500 KiB. Shorten the file, for example with wildcards."},
	{Syntax, checkSyntax, "A line is misspelt or unreadable.",
		`Each record is a key, a colon and a value, on a line of its own. A comment starts with "#".`},
	{InvalidAgent, checkAgents, "A User-agent line does not reach the crawler that it is meant for.",
		`A line names one crawler by its product token, such as "Googlebot", with no header, list or wildcard round it.`},
	{InvalidPattern, checkPatterns, "A rule does not match the URLs that it seems to.",
		`A rule has one path, which starts with "/". Only "*" and a final "$" are special, and all else must be in the URL as written.`},
	{InvalidValue, checkValues, "A known record has a value that crawlers cannot use.",
		"Crawlers skip a Sitemap, Crawl-delay or other record whose value they cannot read or reach."},
	{GoogleDiffers, checkGoogleDiffers, "Google misses the plain meaning of a line.",
		"Google takes unusual spaces for text, never matches a raw space, and takes any key that starts with Allow or Disallow for a rule."},
	{UnsupportedRecord, checkUnsupported, "Crawlers ignore a record.",
		"Noindex and Nofollow work in a meta tag or an X-Robots-Tag header, not in robots.txt. Google ignores Crawl-delay."},
	{RuleOutsideGroup, checkOutsideGroup, "A rule or a signal stands above the first User-agent line.",
		"No crawler obeys it there. Put a User-agent line above it."},
	{FusedGroups, checkFusedGroups, "A group with no rules takes those of the next.",
		`Only an Allow or Disallow line ends a group; a Crawl-delay or a blank line does not. An empty "Disallow:" is enough.`},
	{RetiredAgent, checkRetired, "The file names a token that its crawler does not use.",
		"The crawler looks for its current token, and so is not kept out. Name that as well."},
	{MissingDisallow, checkMissingDisallow, "A named group lacks a Disallow of the * group.",
		`A crawler obeys only the groups that name it: "User-agent: *" is a fallback, not a base. Repeat the rule in the named group, as "robots fix" does. ` +
			`If the gap is meant, add "# robots:ignore missing-disallow" to the User-agent line or to the rule.`},
	{MissingSignal, checkMissingSignal, "A named group lacks an opt-out of the * group.",
		"Content-Signal and Content-Usage belong to their group, so a crawler with a group of its own does not see those under *. Repeat them."},
	{EmptyGroup, checkEmptyGroup, "The last group has no rules.",
		"Its crawlers may fetch every URL, whatever the * group says. Give it the rules that it should have."},
	{DeadRule, checkDeadRules, "A rule decides no URL.",
		"The longest matching rule decides, and Allow wins a tie. This one always loses."},
	{BlocksEverything, checkBlocksEverything, "The * group shuts the whole site.",
		"That is often meant. If the site should be found, disallow only the paths to keep out."},
	{BlockedSearch, checkBlockedSearch, "Googlebot or bingbot is shut out of a site that others may crawl.",
		"The site will drop out of that search engine. To opt out of Google's AI training alone, name Google-Extended."},
	{BlockedSitemap, checkBlockedSitemap, "A rule blocks a sitemap that the file lists.",
		"Search engines obey robots.txt when they fetch a sitemap. Allow the sitemap, and any that it lists."},
	{BlockedAssets, checkBlockedAssets, "A rule keeps search engines from scripts or styles.",
		"A search engine renders a page before it indexes it. Without its scripts and styles it may see an empty or broken page."},
	{AnalysisLimit, func(*linter) {}, "A check was stopped before its end.",
		"The file may have more problems than are shown. Use fewer rules, groups or wildcards."},
}
