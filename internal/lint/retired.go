package lint

import (
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
)

// notCrawlers are the names of products and companies, which owners write for
// the crawler that gathers their data.
var notCrawlers = map[string]string{
	"chatgpt": "GPTBot", "openai": "GPTBot", "claude": "ClaudeBot", "anthropic": "ClaudeBot", "perplexity": "PerplexityBot",
	"gemini": "Google-Extended", "bard": "Google-Extended", "googlebot-extended": "Google-Extended",
	"commoncrawl": "CCBot", "common crawl": "CCBot",
}

// checkRetired finds a token that no longer, or never did, reach a crawler that the file does not otherwise name.
func checkRetired(l *linter) {
	var reported []string
	for _, g := range l.file.Groups() {
		n, successor := g.Line(), agent.Lookup(g.Token()).Successor
		problem := "%s is a retired token, and its successor %s does not obey this group"
		if successor == "" {
			successor, problem = notCrawlers[strings.ToLower(l.table.Value(n))], "no crawler goes by %s, and %s does not obey this group"
		}
		if successor == "" || l.file.Lookup(successor) != nil || slices.Contains(reported, successor) || l.silent(n) {
			continue
		}
		f := finding(n, Warning, problem, quote(l.table.Value(n)), successor).about(successor)
		switch isShut := l.shuttingRule(g) != 0; {
		case l.shuttingRule(l.file.Fallback()) != 0:
			continue // the successor is kept out anyway
		case isShut && l.blockHasBlanket(n):
			l.adviseHarmless(f, "write \"User-agent: "+successor+"\" below it", l.src.Insert(n+1, "User-agent: "+successor))
		case isShut || l.disallowsMoreThanStar(g):
			f.Message += "; it needs a group of its own, with these rules and those of *"
			l.report(f)
		case agent.Lookup(g.Token()).Token == "":
			f.Message += "; it reads * in its place"
			l.report(f)
		default:
			continue // its successor is kept from as much by "*"
		}
		reported = append(reported, successor)
	}
}

// disallowsMoreThanStar reports whether g has a Disallow that "*" lacks.
func (l *linter) disallowsMoreThanStar(g *group.Group) bool {
	inStar := index.Patterns(l.search.Group(l.file.Fallback().Sets()).Disallows)
	return slices.ContainsFunc(l.search.Group(g.Sets()).Disallows, func(r index.Rule) bool { return !inStar[r.Pattern] })
}
