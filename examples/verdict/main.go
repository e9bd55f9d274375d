// Verdict prints what a robots.txt says about a URL, and why.
package main

import (
	"fmt"

	"github.com/robots/robots"
)

const text = `User-agent: *
Disallow: /go/

User-agent: Googlebot
Allow: /
`

func main() {
	file := robots.Parse([]byte(text))
	for _, agent := range []string{"ExampleBot", "Googlebot"} {
		fmt.Println(agent, "is", file.Group(agent).Decide("https://example.com/go/offer"))
	}
}
