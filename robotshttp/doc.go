// Package robotshttp makes a crawler obey robots.txt (RFC 9309, 2.3 to 2.5).
//
// A [Transport] does it for any [net/http.Client]:
//
//	client := &http.Client{Transport: &robotshttp.Transport{UserAgent: "ExampleBot/1.0"}}
//
// A scheduler that only has questions can use a [Cache] alone.
//
// The answer to GET /robots.txt is taken like this:
//
//   - 2xx: its rules. A body that breaks off is unreachable, never a shorter file.
//   - 304: the copy is renewed.
//   - Other 3xx: followed for up to 10 hops, across hosts. More hops or no
//     usable Location count as 404. A redirect to anything but http or https,
//     or from a public host to a private one, is unreachable.
//   - 4xx other than 429: no rules.
//   - 429, 5xx, a network error or a time-out: unreachable. The last good copy
//     holds, or else everything is disallowed.
//
// A copy is good for 24 hours, or for a shorter max-age but at least a minute.
// An unreachable file is tried again after 30 seconds, then twice as long each
// time up to an hour, or after a longer Retry-After of up to 24 hours.
package robotshttp
