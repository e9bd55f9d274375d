// Package robotshttp makes a crawler obey robots.txt (RFC 9309, 2.3 to 2.5).
//
// A [Transport] does it for any [net/http.Client]:
//
//	client := &http.Client{Transport: &robotshttp.Transport{UserAgent: "ExampleBot/1.0"}}
//
// A scheduler that only has questions can use a [Cache] alone, and a crawler
// that fetches the file for itself, [FromResponse]. [Cache.Save] and
// [Cache.Load] carry the copies and the pace over a restart.
//
// # Promises
//
// These hold as the site's server sees them, for any mix of goroutines, agents,
// cancellations, failures and evictions:
//
//  1. What is sent was checked: the Host and the bytes that go out, against the
//     rules that are in force when the request leaves.
//  2. A copy serves only the agent that fetched it, by its product token.
//  3. The pace holds on arrival. Where an interval applies, one request is under
//     way at a time, and the interval runs from its response. A 429, or a 503
//     with Retry-After, pauses the origin.
//  4. Every request gets through, or is told when to retry.
//  5. Memory is bounded by [Cache.MaxBytes], and one origin cannot evict the rest.
//
// # Fetching
//
// The answer to GET /robots.txt is taken like this:
//
//   - 2xx: its rules. A body that breaks off, is partial or cannot be decoded is
//     unreachable, never a shorter file.
//   - 304: the copy is renewed.
//   - Other 3xx: followed for up to 10 hops, across hosts. More hops or no
//     usable Location count as 404. A redirect to anything but http or https,
//     from a public host to a private one, or to an address of over 64 KiB is
//     unreachable.
//   - 4xx other than 429: no rules.
//   - 429, 5xx, a network error or a time-out: unreachable. The last 2xx copy
//     holds, or else everything is disallowed.
//
// A copy is good for 24 hours, or for less if Cache-Control or Expires says so,
// but for at least a minute and ten of the site's intervals. An unreachable file
// is tried again after 30 seconds, then twice as long each time up to an hour,
// or after a longer Retry-After of up to 24 hours.
package robotshttp
