package lint

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/record"
)

// A recordSyntax is how to write the value of a known record.
type recordSyntax struct {
	key     string
	example string
	valid   func(value string) bool // nil for any value
}

var knownRecords = []recordSyntax{
	{"Sitemap", "https://example.com/sitemap.xml", isAbsoluteURL},
	{record.CrawlDelay, "10", func(s string) bool { _, ok := record.Duration(s); return ok }},
	{record.RequestRate, "1/10s", func(s string) bool { _, _, _, _, ok := record.Rate(s); return ok }},
	{record.VisitTime, "0100-0700", func(s string) bool { _, _, ok := record.Window(s); return ok }},
	{record.ContentSignal, "search=yes, ai-train=no", contentSignal.accepts},
	{record.ContentUsage, "train-ai=n", contentUsage.accepts},
	{"Clean-param", "sid&ref /forum/", isCleanParam},
	{"Host", "example.com", func(s string) bool { return s != "" && !strings.ContainsAny(s, " \t") }},
	{record.License, "https://example.com/license.xml", isAbsoluteURL},
	{"Agentmap", "", nil},
	{"Schemamap", "", nil},
}

// syntaxOf returns the syntax of the record with a key, or nil if it is unknown.
func syntaxOf(key string) *recordSyntax {
	for i := range knownRecords {
		if record.Is(key, knownRecords[i].key) {
			return &knownRecords[i]
		}
	}
	return nil
}

func isAbsoluteURL(s string) bool { return hostOf(s) != "" }

// isCleanParam reports whether s is parameters joined by "&", and perhaps a path.
func isCleanParam(s string) bool {
	fields := strings.Fields(s)
	return len(fields) > 0 && s[0] != '/' && (len(fields) == 1 || len(fields) == 2 && pattern.Valid(fields[1]))
}

// records yields each record that is not faulty, with its syntax, or nil if it is unknown.
func (l *linter) records(yield func(group.Record, *recordSyntax) bool) {
	for rec := range l.file.Records {
		key := cmp.Or(l.table.Kind(int32(rec.Line)).String(), rec.Key) // "Site-map" is Sitemap
		if !l.NotRobots && !l.Faulty[int32(rec.Line)] && !yield(rec, syntaxOf(key)) {
			return
		}
	}
}

func checkValues(l *linter) {
	for rec, syntax := range l.records {
		n := int32(rec.Line)
		switch {
		case syntax == nil || syntax.valid == nil:
		case !syntax.valid(rec.Value):
			l.Faulty[n] = true
			f := finding(n, Warning, "crawlers cannot use %s as a %s and skip it", quote(rec.Value), syntax.key)
			if better := correctedPreference(syntax.key, rec.Value); better != "" && !l.silent(n) {
				l.adviseHarmless(f, write(better, "use its own labels and values"), l.src.setValues(n, better))
			} else {
				f.Message += fmt.Sprintf("; a good one is like %q", syntax.key+": "+syntax.example)
				l.report(f)
			}
		case syntax.key == "Sitemap" || syntax.key == "Host":
			address := rec.Value
			if !strings.Contains(address, "://") { // a Host may be bare
				address = "https://" + address
			}
			if host := hostOf(address); isUnreachable(host) {
				l.Faulty[n] = true
				l.report(finding(n, Warning, "crawlers cannot reach %s, so this %s is lost; it needs the site's public address", quote(host), syntax.key))
			}
		case syntax.key == record.CrawlDelay:
			l.checkDelay(n, rec.Value)
		}
	}
}

// checkDelay finds a Crawl-delay so long that it is likely meant in milliseconds.
func (l *linter) checkDelay(n int32, value string) {
	const tooLong = 5 * time.Minute
	delay, _ := record.Duration(value)
	if delay < tooLong || len(l.table.Blocks) == 0 || n < l.table.Blocks[0].Start {
		return
	}
	severity := Info // for a crawler that brings no visitors, it is a polite way to say no
	for at := l.blockOf(n).Start; at < n && severity == Info && l.search.Spend(64); at++ {
		if l.table.Kind(at) == lines.Agent {
			if purpose := agent.Lookup(agent.FromLine(l.table.Value(at), dialect.RFC)).Purpose; purpose != agent.SEO && purpose != agent.AITraining {
				severity = Warning
			}
		}
	}
	l.report(finding(n, severity, "a Crawl-delay is in seconds, so %s allows at most %d pages a day, and some crawlers give up on such a site; a usual one is 1 to 30",
		quote(value), max(24*time.Hour/delay, 1)))
}

func isIndexingKey(key string) bool { return record.Is(key, "Noindex") || record.Is(key, "Nofollow") }

func checkUnsupported(l *linter) {
	var noindex, needless, nofollow tally
	for rec, syntax := range l.records {
		switch n := int32(rec.Line); {
		case syntax != nil || l.silent(n):
		case record.Is(rec.Key, "Noindex") && pattern.Valid(rec.Value) && !l.search.Spent() &&
			!l.search.Match(l.file.Fallback().Sets(), strings.TrimSuffix(rec.Value, "$"), dialect.RFC).Allows():
			needless.add(n)
		case record.Is(rec.Key, "Noindex"):
			noindex.add(n)
		case record.Is(rec.Key, "Nofollow"):
			nofollow.add(n)
		default:
			l.report(finding(n, Info, "%s is not a key that crawlers are known to read, so they skip the line", quote(rec.Key)))
		}
	}
	if noindex.count > 0 {
		l.report(finding(noindex.first, Warning, "search engines ignore Noindex in robots.txt%s; use a noindex meta tag or X-Robots-Tag header on the page", noindex.others()))
	}
	if needless.count > 0 {
		l.report(finding(needless.first, Info, "search engines ignore Noindex in robots.txt%s, but a Disallow keeps them from these pages", needless.others()))
	}
	if nofollow.count > 0 {
		l.report(finding(nofollow.first, Warning, "search engines ignore Nofollow in robots.txt%s; use a nofollow meta tag on the page", nofollow.others()))
	}
	for rec := range l.file.Lookup("Googlebot").OrEmpty().Records {
		if n := int32(rec.Line); record.Is(rec.Key, record.CrawlDelay) && !l.Faulty[n] {
			l.report(finding(n, Info, "Googlebot ignores Crawl-delay; it slows down when a site answers 429 or 503").about("Googlebot"))
		}
	}
}
