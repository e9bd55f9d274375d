package lint

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/record"
)

// A recordSyntax is how to write the value of a known record.
type recordSyntax struct {
	key     string
	example string
	valid   func(value string) bool
}

var knownRecords = []recordSyntax{
	{"Sitemap", "https://example.com/sitemap.xml", isAbsoluteURL},
	{record.CrawlDelay, "10", func(s string) bool { _, ok := record.Duration(s); return ok }},
	{record.RequestRate, "1/10s", func(s string) bool { _, _, _, _, ok := record.Rate(s); return ok }},
	{record.VisitTime, "0100-0700", func(s string) bool { _, _, ok := record.Window(s); return ok }},
	{record.ContentSignal, "search=yes, ai-train=no", func(s string) bool { _, _, ok := record.Signals(s); return ok }},
	{"Content-Usage", "train-ai=n", func(s string) bool { return strings.Contains(s, "=") }},
	{"Clean-param", "sid&ref /forum/", func(s string) bool { return s != "" && s[0] != '/' }},
	{"Host", "example.com", func(s string) bool { return s != "" && !strings.ContainsAny(s, " \t") }},
	{"License", "https://example.com/license.xml", isAbsoluteURL},
}

func isAbsoluteURL(s string) bool {
	// A path may be unencoded, so only what comes before it is parsed.
	scheme, rest, _ := strings.Cut(s, "://")
	host, _, _ := strings.Cut(rest, "/")
	u, err := url.Parse(scheme + "://" + host)
	return err == nil && u.Hostname() != "" && (u.Scheme == "http" || u.Scheme == "https" || u.Scheme == "ftp")
}

// records yields each record that has not been explained, with its syntax, or nil if it is unknown.
func (l *linter) records(yield func(group.Record, *recordSyntax) bool) {
	for rec := range l.file.Records {
		var syntax *recordSyntax
		key := cmp.Or(l.file.Table.Kind(int32(rec.Line)).String(), rec.Key) // "Site-map" is Sitemap
		if i := slices.IndexFunc(knownRecords, func(s recordSyntax) bool { return record.Is(key, s.key) }); i >= 0 {
			syntax = &knownRecords[i]
		}
		if !l.foreign && !l.explained[int32(rec.Line)] && !yield(rec, syntax) {
			return
		}
	}
}

func checkValues(l *linter) {
	for rec, syntax := range l.records {
		if syntax != nil && !syntax.valid(rec.Value) {
			l.explain(int32(rec.Line))
			l.reportf(int32(rec.Line), Warning, "crawlers cannot use %s as a %s and skip it; write it like %q",
				quote(rec.Value), syntax.key, syntax.key+": "+syntax.example)
		}
	}
}

func checkUnsupported(l *linter) {
	for rec, syntax := range l.records {
		switch line := int32(rec.Line); {
		case syntax != nil:
		case record.Is(rec.Key, "Noindex"):
			l.reportf(line, Warning, "search engines ignore Noindex in robots.txt; use a noindex meta tag or X-Robots-Tag header on the page, or Disallow to stop the fetch")
		case record.Is(rec.Key, "Nofollow"):
			l.reportf(line, Warning, "search engines ignore Nofollow in robots.txt; use a nofollow meta tag on the page, or Disallow to stop the fetch")
		default:
			l.reportf(line, Info, `%s is not a key that crawlers are known to read, so they skip the line; remove it, or start it with "#"`, quote(rec.Key))
		}
	}
}
