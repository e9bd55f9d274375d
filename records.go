package robots

import (
	"iter"
	"strings"
	"time"

	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/record"
)

// A Record is a line other than User-agent, Allow and Disallow (RFC 9309,
// 2.2.4), as written but for comments and surrounding space.
type Record struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	Line  int    `json:"line"`
}

// Records returns the file's records with the given key, in any case, in file
// order and whatever group they are in. An empty key gives them all, and
// "Sitemap" takes in the spellings that crawlers accept for it.
func (r *Robots) Records(key string) []Record { return withKey(r.orEmpty().Records, key) }

// Records is like [Robots.Records] for the records that apply to the group's
// agent: those below a User-agent line that names it, up to the next group.
//
// A group with no License has the file's: those above the first group, or that
// a blank line or a Sitemap sets apart from a group's last rule.
func (g *Group) Records(key string) []Record {
	records := withKey(g.orEmpty().Records, key)
	if len(records) == 0 && strings.EqualFold(key, record.License) {
		return withKey(g.orEmpty().File().UngroupedRecords, key)
	}
	return records
}

// Sitemaps returns the value of each Sitemap line that has one, as written and
// in file order. They belong to the file and not to any group.
func (r *Robots) Sitemaps() []string {
	var urls []string
	for _, rec := range r.Records("Sitemap") {
		if rec.Value != "" {
			urls = append(urls, rec.Value)
		}
	}
	return urls
}

// CrawlDelay returns the group's first valid Crawl-delay: the time to leave
// between requests. It reads "10", "0.5", "1,5" and "10s". The result is never
// negative, and one too long for a Duration is the longest Duration.
func (g *Group) CrawlDelay() (time.Duration, bool) { return g.orEmpty().CrawlDelay() }

// A Rate is a Request-rate record, such as "10/1m 0600-0845".
type Rate struct {
	Requests int           `json:"requests"` // at least 1
	Per      time.Duration `json:"per"`

	// From and Until are the part of the day in which the rate holds, as times
	// since midnight UTC. They are equal if it always holds.
	From  time.Duration `json:"from"`
	Until time.Duration `json:"until"`
}

// Interval returns the time between requests that keeps to the rate.
func (r Rate) Interval() time.Duration { return r.Per / time.Duration(max(r.Requests, 1)) }

// Applies reports whether the rate holds at t. Its hours may span midnight.
func (r Rate) Applies(t time.Time) bool {
	now := t.Sub(t.Truncate(24 * time.Hour))
	if r.From < r.Until {
		return r.From <= now && now < r.Until
	}
	return r.From <= now || now < r.Until
}

// RequestRates returns the group's valid Request-rate records in file order.
// There may be several, for different hours.
func (g *Group) RequestRates() []Rate {
	var rates []Rate
	for value := range g.orEmpty().Values(record.RequestRate) {
		if requests, per, from, until, ok := record.Rate(value); ok {
			rates = append(rates, Rate{requests, per, from, until})
		}
	}
	return rates
}

// ContentSignals returns what the group's Content-Signal records say about
// url, such as {"search": "yes", "ai-train": "no"}, in lower case. Any label
// and value may occur, and a missing label means that nothing is said. For
// each label the longest matching path wins, then "no", then the first line; a
// record with no path matches every URL. The url is read as in [Group.Allowed].
func (g *Group) ContentSignals(url string) map[string]string {
	if len(url) > pattern.MaxURL {
		return nil
	}
	rules := g.orEmpty()
	return rules.ContentSignals(rules.Target(url))
}

// ContentUsage returns what the group's Content-Usage records say about url
// (draft-ietf-aipref-attach): "y" or "n" for any of "train-ai", "ai-use" and
// "search". A missing label means that nothing is said.
//
// Paths start with "/", and match as in [Group.ContentSignals]. Only the records
// with the longest path count, even if they have bad syntax and so say nothing.
// Among those, "n" wins. Nothing is said of a disallowed URL.
func (g *Group) ContentUsage(url string) map[string]string {
	if len(url) > pattern.MaxURL {
		return nil
	}
	rules := g.orEmpty()
	return rules.ContentUsage(rules.Target(url))
}

func withKey(all iter.Seq[group.Record], key string) []Record {
	var records []Record
	for rec := range all {
		if key == "" || strings.EqualFold(rec.Key, key) || rec.IsSitemap && strings.EqualFold(key, "Sitemap") {
			// These are copies, or each would keep the whole file in memory.
			records = append(records, Record{strings.Clone(rec.Key), strings.Clone(rec.Value), rec.Line})
		}
	}
	return records
}
