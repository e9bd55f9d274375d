package audit

import (
	"slices"

	"github.com/robots/robots"
)

// A Result is the outcome of an audit, and its form in JSON.
type Result struct {
	Totals
	Days     []Day     `json:"days"`     // the dates of the lines that were counted, in order
	Crawlers []Crawler `json:"crawlers"` // worst first
}

// Found reports whether any crawler broke a rule or got in by a missing one.
func (r *Result) Found() bool {
	return slices.ContainsFunc(r.Crawlers, func(c Crawler) bool { return c.Faults() > 0 })
}

// Totals describe the logs as a whole.
type Totals struct {
	Lines           int64    `json:"lines"` // that are not blank
	Unreadable      int64    `json:"unreadable"`
	FirstUnreadable string   `json:"firstUnreadable,omitempty"` // where it is, and why
	Skipped         int64    `json:"skipped"`                   // by the Host and Since of the options
	Hosts           []string `json:"hosts,omitempty"`           // the first few that crawlers fetched from
}

// A Crawler is what one crawler did.
type Crawler struct {
	Agent    string         `json:"agent"` // its token, or Others
	Operator string         `json:"operator,omitempty"`
	Purpose  robots.Purpose `json:"purpose,omitempty"`
	Counts

	HasRanges  bool  `json:"hasRanges,omitempty"`  // its addresses were checked
	Unverified int64 `json:"unverified,omitempty"` // fetches that could not be, because the log has no IP address for them

	Days  []DayCounts `json:"days"`  // in order
	Rules []RuleCount `json:"rules"` // most fetches first
}

// Faults is the number of fetches that the crawler or the file is to blame for.
func (c Crawler) Faults() int64 { return c.Disallowed + c.LeakedByMistake() }

// LeakedByMistake is Leaked, less the fetches through gaps that are meant.
func (c Crawler) LeakedByMistake() int64 {
	n := c.Leaked
	for _, r := range c.Rules {
		if r.Meant {
			n -= r.Fetches
		}
	}
	return n
}

// Others is the Agent under which unknown crawlers are counted together, once there are too many.
const Others = "(others)"

// Counts are numbers of requests.
type Counts struct {
	Fetches    int64 `json:"fetches"` // all but the forged ones
	Disallowed int64 `json:"disallowed"`
	Leaked     int64 `json:"leaked"`
	Exempt     int64 `json:"exempt"`
	Forged     int64 `json:"forged"` // from outside the crawler's ranges
}

// Unwanted is the number of fetches that some rule of the file disallows.
func (c Counts) Unwanted() int64 { return c.Disallowed + c.Leaked + c.Exempt }

func (c *Counts) add(more Counts) {
	c.Fetches += more.Fetches
	c.Disallowed += more.Disallowed
	c.Leaked += more.Leaked
	c.Exempt += more.Exempt
	c.Forged += more.Forged
}

// DayCounts are a crawler's requests on one day.
type DayCounts struct {
	Day Day `json:"day"`
	Counts
}

// A RuleCount is the fetches by one crawler that one Disallow did not prevent.
type RuleCount struct {
	Kind    Kind        `json:"kind"`
	Rule    robots.Rule `json:"rule"`
	Group   string      `json:"group,omitempty"` // the token of the group that the crawler obeys
	Meant   bool        `json:"meant,omitempty"` // it leaked, and Lint has no warning about that
	Fetches int64       `json:"fetches"`
	First   Day         `json:"first"`
	Last    Day         `json:"last"`
	Samples []string    `json:"samples"` // the first few URLs
}

// A Kind says why a Disallow did not prevent a fetch.
type Kind string

// The kinds.
const (
	Disallowed Kind = "disallowed" // the crawler broke it
	Leaked     Kind = "leaked"     // it is under "*", and the crawler's group lacks it
	Exempt     Kind = "exempt"     // the crawler is documented to ignore it
)
