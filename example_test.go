package robots_test

import (
	"fmt"
	"log"
	"net/url"
	"strings"

	"github.com/robots/robots"
)

const shop = `User-agent: *
Disallow: /go/

User-agent: Googlebot
Allow: /
`

func Example() {
	file := robots.Parse([]byte(shop))
	fmt.Println(file.Group("ExampleBot").Allowed("https://example.com/go/offer"))
	fmt.Println(file.Group("Googlebot").Allowed("https://example.com/go/offer"))
	// Output:
	// false
	// true
}

func ExampleRead() {
	file, err := robots.Read(strings.NewReader(shop))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Agents(), file.Group().Rules(), file.Truncated())
	// Output: [Googlebot] [Disallow: /go/] false
}

func ExampleParser() {
	data := []byte("User-agent: *\nDisallow: /~joe\n")
	google := robots.Parser{Dialect: robots.Google}
	fmt.Println(robots.Parse(data).Group().Allowed("/%7Ejoe"))
	fmt.Println(google.Parse(data).Group().Allowed("/%7Ejoe"))
	// Output:
	// false
	// true
}

func ExampleRobots_Group() {
	file := robots.Parse([]byte(shop))
	fmt.Println(file.Group("Mozilla/5.0 (compatible; Googlebot/2.1)").Rules())
	fmt.Println(file.Group("Googlebot-News").Rules())
	fmt.Println(file.Group("Googlebot-News", "Googlebot").Rules())
	// Output:
	// [Allow: /]
	// [Disallow: /go/]
	// [Allow: /]
}

func ExampleRobots_Crawler() {
	file := robots.Parse([]byte(shop))
	fmt.Println(file.Crawler("Applebot").Decide("/"))
	fmt.Println(file.Crawler("AdsBot-Google").Decide("/go/"))
	// Output:
	// allowed by line 5 (Allow: /) in the Googlebot group
	// allowed: this crawler ignores the * group, and no other binds it
}

func ExampleToken() {
	fmt.Println(robots.Token("Mozilla/5.0 (compatible; MJ12bot/v1.4.8; http://mj12bot.com/)"))
	// Output: MJ12bot
}

func ExampleGroup_AllowedURL() {
	group := robots.Parse([]byte(shop)).Group("ExampleBot")
	fmt.Println(group.AllowedURL(&url.URL{Path: "/go/offer"}))
	// Output: false
}

func ExampleGroup_Decide() {
	d := robots.Parse([]byte(shop)).Group("Googlebot").Decide("/go/offer")
	fmt.Println(d.Allowed, d.Rule.Line, d.Leaks)
	fmt.Println(d)
	// Output:
	// true 5 true
	// allowed by line 5 (Allow: /) in the Googlebot group; the * group and its line 2 (Disallow: /go/) are not consulted
}

func ExampleGroup_Records() {
	file := robots.Parse([]byte(`User-agent: *
Crawl-delay: 0.5
Request-rate: 10/1m
Visit-time: 0100-0700
Content-Signal: search=yes, ai-train=no
Content-Signal: /open/ ai-train=yes
Disallow: /private/

Sitemap: https://example.com/sitemap.xml
Host: example.com
`))
	group := file.Group("ExampleBot")
	fmt.Println(group.CrawlDelay())
	fmt.Println(group.RequestRates()[0].Interval())
	fmt.Println(group.ContentSignals("/open/data"))
	fmt.Println(group.Records("Visit-time"))
	fmt.Println(file.Sitemaps(), file.Records("Host"))
	// Output:
	// 500ms true
	// 6s
	// map[ai-train:yes search:yes]
	// [{Visit-time 0100-0700 4}]
	// [https://example.com/sitemap.xml] [{Host example.com 10}]
}

func ExampleLint() {
	for _, f := range robots.Lint([]byte(shop)) {
		fmt.Println(f.Line, f.Severity, f.Check, f.Agents)
		for _, leak := range f.Leaks {
			fmt.Println(leak.URL, "gets past line", leak.Rule.Line)
		}
	}
	// Output:
	// 4 warning missing-disallow [Googlebot]
	// /go/ gets past line 2
}

func ExampleFix() {
	fixed, left := robots.Fix([]byte(shop))
	fmt.Printf("%s%d findings left", fixed, len(left))
	// Output:
	// User-agent: *
	// Disallow: /go/
	//
	// User-agent: Googlebot
	// Disallow: /go/
	// Allow: /
	// 0 findings left
}

func ExampleFixer() {
	fixer := robots.Fixer{Agents: []string{"@search"}, Also: []robots.Check{robots.InvalidPattern}}
	fixed, _ := fixer.Fix([]byte("User-agent: *\nDisallow: /orders/:id\nUser-agent: bingbot\nAllow: /\n"))
	fmt.Printf("%s", fixed)
	// Output:
	// User-agent: *
	// Disallow: /orders/*
	// User-agent: bingbot
	// Disallow: /orders/*
	// Allow: /
}

func ExampleLookupCrawler() {
	c, ok := robots.LookupCrawler("Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)")
	fmt.Println(c.Token, c.Operator, c.Purpose, ok)
	// Output: GPTBot OpenAI ai-training true
}

func ExamplePolicy() {
	policy, err := robots.ParsePolicy([]byte("allow @search /\ndisallow Googlebot,GPTBot /go/*"))
	if err != nil {
		log.Fatal(err)
	}
	violations, err := policy.Check(robots.Parse([]byte(shop)))
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range violations {
		fmt.Println(v.Line, v.Agents, v.URL, v.Remedy)
	}
	// Output: 2 [Googlebot] /go/ add "Disallow: /go/" to the group at line 4
}

func ExampleDiff() {
	before := robots.Parse([]byte("User-agent: *\nDisallow: /go/\n"))
	changes, err := robots.Diff(before, robots.Parse([]byte(shop)))
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range changes {
		fmt.Println(c.Agents, c.URL, c.Before.Allowed, c.After.Allowed)
	}
	// Output: [Googlebot] /go/ false true
}
