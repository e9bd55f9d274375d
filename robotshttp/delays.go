package robotshttp

import (
	"slices"
	"time"

	"github.com/robots/robots"
)

const (
	maxInterval = 10 * 365 * 24 * time.Hour // so that a few of them add up without overflow
	maxRates    = 8                         // any more count for all hours

	// A visit is remembered for the sake of other agents for no longer than
	// this. Many files give some unwanted crawler a delay of hours.
	maxForOthers = 10 * time.Minute
)

// delays are a group's Crawl-delay and Request-rates.
type delays struct {
	longest time.Duration // at any hour; zero if the group has no pace
	always  time.Duration
	rates   []robots.Rate // those that hold for part of the day

	forOthers    time.Duration // the longest that the file asks of any agent
	unpacedUntil time.Time     // earlier rules had no pace, so a request may have gone unrecorded as late as this
}

func delaysOf(file *robots.Robots, g *robots.Group) delays {
	d := groupDelays(g)
	if d.longest == 0 {
		return d
	}
	// Each record is read as a group of its own. Asking for each agent's group
	// would leave all of those groups in memory.
	for _, r := range slices.Concat(file.Records("Crawl-delay"), file.Records("Request-rate")) {
		alone := robots.Parse([]byte("User-agent: *\n" + r.Key + ":" + r.Value))
		d.forOthers = min(max(d.forOthers, groupDelays(alone.Group()).longest), maxForOthers)
	}
	return d
}

func groupDelays(g *robots.Group) (d delays) {
	d.always, _ = g.CrawlDelay()
	for _, r := range g.RequestRates() {
		if r.From != r.Until && len(d.rates) < maxRates {
			d.rates, d.longest = append(d.rates, r), max(d.longest, r.Interval())
		} else {
			d.always = max(d.always, r.Interval())
		}
	}
	d.longest = max(d.longest, d.always)
	return d
}

// at returns the longest interval that any record asks for at a time.
func (d *delays) at(now time.Time) time.Duration {
	interval := d.always
	for _, r := range d.rates {
		if r.Applies(now) {
			interval = max(interval, r.Interval())
		}
	}
	return interval
}
