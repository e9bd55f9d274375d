package robots

import (
	"iter"
	"strings"
	"time"

	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/record"
)

// A Record is a line other than User-agent, Allow and Disallow (RFC 9309,
// 2.2.4), as written but for comments and surrounding space.
type Record struct {
	Key   string
	Value string
	Line  int
}

// Records returns the file's records with the given key, in any case, in file
// order and whatever group they are in. An empty key gives them all.
func (r *Robots) Records(key string) []Record {
	r = r.orEmpty()
	return withKey(r.records(1, r.table.Len()+1), key)
}

// Records is like [Robots.Records] for the records that apply to the group's
// agent: those below a User-agent line that names it, up to the next group.
func (g *Group) Records(key string) []Record { return withKey(g.orEmpty().records, key) }

// Sitemaps returns the value of each Sitemap line that has one, as written and
// in file order. They belong to the file and not to any group.
func (r *Robots) Sitemaps() []string {
	r = r.orEmpty()
	var urls []string
	for rec := range r.records(1, r.table.Len()+1) {
		if r.table.Kind(int32(rec.Line)) != lines.Sitemap || rec.Value == "" {
			continue
		}
		// With no colon after the key, the line was split at that of "https:".
		if gap := strings.LastIndexAny(rec.Key, " \t"); gap >= 0 && strings.HasPrefix(rec.Value, "//") {
			rec.Value = rec.Key[gap+1:] + ":" + rec.Value
		}
		urls = append(urls, rec.Value)
	}
	return urls
}

// CrawlDelay returns the group's first valid Crawl-delay: the time to leave
// between requests. It reads "10", "0.5", "1,5" and "10s". The result is never
// negative, and one too long for a Duration is the longest Duration.
func (g *Group) CrawlDelay() (time.Duration, bool) {
	for value := range g.values(record.CrawlDelay) {
		if d, ok := record.Duration(value); ok {
			return d, true
		}
	}
	return 0, false
}

// A Rate is a Request-rate record, such as "10/1m 0600-0845".
type Rate struct {
	Requests int // at least 1
	Per      time.Duration

	// From and Until are the part of the day in which the rate holds, as times
	// since midnight UTC. They are equal if it always holds.
	From, Until time.Duration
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
	for value := range g.values(record.RequestRate) {
		if requests, per, from, until, ok := record.Rate(value); ok {
			rates = append(rates, Rate{requests, per, from, until})
		}
	}
	return rates
}

// ContentSignals returns what the group's Content-Signal records say about
// url, such as {"search": "yes", "ai-train": "no"}, in lower case. Any label
// and value may occur, and a missing label means that nothing is said. For
// each label the longest matching path wins, then the first line; a record
// with no path matches every URL. The url is read as in [Group.Allowed].
func (g *Group) ContentSignals(url string) map[string]string {
	if len(url) > pattern.MaxURL {
		return nil
	}
	google := g.orEmpty().google
	target := pattern.Target(url, google)
	p := pattern.NewPath(nil, target, pattern.MaskOf(target), google)
	values, weights := map[string]string{}, map[string]int{}
	for value := range g.values(record.ContentSignal) {
		path, signals, _ := record.Signals(value)
		if path, _ = pattern.Normal(path, google); !p.Matches(path) {
			continue
		}
		for _, s := range signals {
			if weight, ok := weights[s.Label]; !ok || len(path) > weight {
				values[s.Label], weights[s.Label] = s.Value, len(path)
			}
		}
	}
	return values
}

// records yields the records on the lines from start up to end.
func (r *Robots) records(start, end int32) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for n := start; n < end; n++ {
			if r.table.Kind(n) >= lines.Sitemap {
				if key, value := r.table.Record(n); !yield(Record{key, value, int(n)}) {
					return
				}
			}
		}
	}
}

func (g *Group) records(yield func(Record) bool) {
	for _, m := range g.mentions {
		for rec := range g.file.records(m.line, g.file.table.Blocks[m.block].End) {
			if !yield(rec) {
				return
			}
		}
	}
}

// values yields the value of each of g's records that counts as name.
func (g *Group) values(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rec := range g.orEmpty().records {
			if record.Is(rec.Key, name) && !yield(rec.Value) {
				return
			}
		}
	}
}

func withKey(all iter.Seq[Record], key string) []Record {
	var records []Record
	for rec := range all {
		if key == "" || strings.EqualFold(rec.Key, key) {
			records = append(records, rec)
		}
	}
	return records
}
