package corpus

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

var (
	words = strings.Fields(`about account admin api archive article blog cart catalog category
		checkout comment compare customer docs download en event feed forum gallery help images
		include login media news order page preview print private product profile review search
		session shop sort static store tag theme tmp topic upload user video view wiki`)
	agents = strings.Fields("Googlebot bingbot GPTBot CCBot Yandex MJ12bot AhrefsBot ia_archiver Baiduspider")
)

// Generated returns n files with links, shaped like real ones: most are small,
// a few are large, and about one rule in eight has a wildcard. They are the
// same on every call.
func Generated(n int) []Site {
	g := generator{rand.New(rand.NewPCG(9309, 1))}
	sites := make([]Site, n)
	for i := range sites {
		host := fmt.Sprintf("www.%s%d.example", g.word(), i)
		data := fmt.Appendf(nil, "# robots.txt for %s\n\n", host)
		data = g.appendGroup(data, "*", 1<<g.IntN(9))
		for range g.IntN(4) {
			data = g.appendGroup(data, agents[g.IntN(len(agents))], 1<<g.IntN(5))
		}
		sites[i] = Site{Name: host, Data: fmt.Appendf(data, "Sitemap: https://%s/sitemap.xml\n", host)}
		for range 80 {
			sites[i].Links = append(sites[i].Links, g.link(host))
		}
	}
	return sites
}

// Literal returns a site with that many different rules and no wildcard. Its
// links do not depend on the number, but for the tenth that hit a rule.
func Literal(rules int) Site {
	g, links := generator{rand.New(rand.NewPCG(9309, 2))}, generator{rand.New(rand.NewPCG(9309, 3))}
	site := Site{Name: fmt.Sprint(rules), Data: []byte("User-agent: *\n")}
	paths := make([]string, rules)
	for i := range paths {
		paths[i] = fmt.Sprintf("%s-%d/", g.path(3), i)
		site.Data = fmt.Appendf(site.Data, "Disallow: %s\n", paths[i])
	}
	for range 100 {
		site.Links = append(site.Links, "https://www.example.com"+paths[g.IntN(rules)]+"index.html")
		for range 9 {
			site.Links = append(site.Links, links.link("www.example.com"))
		}
	}
	return site
}

type generator struct{ *rand.Rand }

func (g generator) word() string { return words[g.IntN(len(words))] }

func (g generator) path(maxDepth int) string {
	path := ""
	for range 1 + g.IntN(maxDepth) {
		path += "/" + g.word()
	}
	return path
}

func (g generator) link(host string) string {
	link := "https://" + host + g.path(4)
	switch g.IntN(50) {
	case 0:
		return link + "/caf%C3%A9%20menu"
	case 1, 2, 3, 4, 5:
		return fmt.Sprintf("%s?%s=%d", link, g.word(), g.IntN(1000))
	}
	return fmt.Sprintf("%s-%s-%d.html", link, g.word(), g.IntN(100000))
}

func (g generator) appendGroup(data []byte, agent string, rules int) []byte {
	data = fmt.Appendf(data, "User-agent: %s\n", agent)
	for range rules {
		switch g.IntN(24) {
		case 0:
			data = fmt.Appendf(data, "Allow: %s\n", g.path(3))
		case 1:
			data = fmt.Appendf(data, "Disallow: /*?%s=\n", g.word())
		case 2:
			data = fmt.Appendf(data, "Disallow: /*%s/\n", g.path(1))
		case 3:
			data = fmt.Appendf(data, "Disallow: %s/*.pdf$\n", g.path(2))
		default:
			data = fmt.Appendf(data, "Disallow: %s/%s/\n", g.path(2), g.word())
		}
	}
	return append(data, '\n')
}
