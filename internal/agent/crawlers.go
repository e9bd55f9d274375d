package agent

import "github.com/robots/robots/internal/typo"

// A Crawler is what an operator documents about how its crawler picks a group.
type Crawler struct {
	Name        string
	Parent      string // whose group it obeys when it has none of its own
	IgnoresAny  bool   // it never reads the "*" group
	IgnoresFile bool   // it reads no group at all
}

// crawlers lists the well-known crawlers. Those with only a name follow the
// RFC, and are here so that a misspelling can be recognised.
var crawlers = []Crawler{
	{Name: "Googlebot"},
	{Name: "Googlebot-Image", Parent: "Googlebot"},
	{Name: "Googlebot-News", Parent: "Googlebot"},
	{Name: "Googlebot-Video", Parent: "Googlebot"},
	{Name: "Google-CloudVertexBot", Parent: "Googlebot"},
	{Name: "Google-InspectionTool", Parent: "Googlebot"},
	{Name: "GoogleOther"},
	{Name: "GoogleOther-Image", Parent: "GoogleOther"},
	{Name: "GoogleOther-Video", Parent: "GoogleOther"},
	{Name: "Google-Extended"},
	{Name: "Storebot-Google"},
	{Name: "AdsBot-Google", IgnoresAny: true},
	{Name: "AdsBot-Google-Mobile", IgnoresAny: true},
	{Name: "AdsBot-Google-Mobile-Apps", IgnoresAny: true},
	{Name: "APIs-Google", IgnoresAny: true},
	{Name: "Mediapartners-Google", IgnoresAny: true},
	{Name: "Google-Safety", IgnoresAny: true, IgnoresFile: true},

	{Name: "Applebot", Parent: "Googlebot"},
	{Name: "Applebot-Extended"},
	{Name: "bingbot", Parent: "msnbot"},
	{Name: "msnbot"},
	{Name: "Yandex"},
	{Name: "YandexBot", Parent: "Yandex"},
	{Name: "YandexImages", Parent: "Yandex"},
	{Name: "Baiduspider"},
	{Name: "Baiduspider-image", Parent: "Baiduspider"},
	{Name: "Baiduspider-news", Parent: "Baiduspider"},
	{Name: "Baiduspider-video", Parent: "Baiduspider"},

	{Name: "Amazonbot"}, {Name: "Amzn-SearchBot"}, {Name: "Amzn-User"},
	{Name: "GPTBot"}, {Name: "OAI-SearchBot"}, {Name: "OAI-AdsBot"}, {Name: "ChatGPT-User"},
	{Name: "ClaudeBot"}, {Name: "Claude-SearchBot"}, {Name: "Claude-User"},
	{Name: "PerplexityBot"}, {Name: "Perplexity-User"},
	{Name: "meta-externalagent"}, {Name: "meta-externalfetcher"}, {Name: "meta-webindexer"},
	{Name: "DuckDuckBot"}, {Name: "DuckAssistBot"},
	{Name: "CCBot"}, {Name: "Bytespider"},
}

// Lookup returns the entry for a token, or one that is zero.
func Lookup(token string) *Crawler {
	for _, c := range Around(token) {
		if Same(c.Name, token) {
			return c
		}
	}
	return &unknown
}

// Around returns the crawlers whose names may start like a token.
func Around(token string) []*Crawler {
	if token == "" {
		return nil
	}
	return byInitial[token[0]%32]
}

var (
	unknown   Crawler
	byInitial = func() (all [32][]*Crawler) {
		for i := range crawlers {
			at := crawlers[i].Name[0] % 32
			all[at] = append(all[at], &crawlers[i])
		}
		return all
	}()
)

// lookalikes are real crawlers whose names are one slip from a well-known one.
var lookalikes = map[string]bool{"msrbot": true}

// Meant returns the well-known crawler that a token seems to misspell, or "".
func Meant(token string) string {
	for _, c := range Around(token) {
		// Too many other names are one slip from a short one.
		if len(c.Name) >= 6 && typo.Within(token, c.Name, 1) && Lookup(token).Name == "" && !lookalikes[Key(token)] {
			return c.Name
		}
	}
	return ""
}
