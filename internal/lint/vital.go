package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/search"
)

// A Vital is a URL that search engines need: the home page, a sitemap, or a
// typical script or style. No advice and no fix may close one to them.
type Vital struct {
	Kind VitalKind
	URL  string
	Line int32 // of a sitemap

	// A rule blocks an asset only if its pattern holds this text. Otherwise
	// "Disallow: /_" would be blamed for a framework that the site may not use.
	marker string
	sure   bool // pages that load such an asset are hardly readable without it
}

// A VitalKind says what a [Vital] is, as part of a sentence.
type VitalKind string

// The kinds of Vital.
const (
	HomePage VitalKind = "the home page"
	Sitemap  VitalKind = "a sitemap"
	Asset    VitalKind = "scripts or styles that it renders pages with"
)

// searchEngines are the crawlers that nearly every site wants.
var searchEngines = []string{"Googlebot", "bingbot"}

var typicalVitals = []Vital{
	{HomePage, "/", 0, "", true},
	{Asset, "/_next/static/chunks/main.js", 0, "_next", true},
	{Asset, "/_next/static/css/main.css", 0, "_next", true},
	{Asset, "/_nuxt/entry.js", 0, "_nuxt", true},
	{Asset, "/_astro/index.js", 0, "_astro", true},
	{Asset, "/_app/immutable/entry/app.js", 0, "_app/", true},      // SvelteKit
	{Asset, "/_framework/blazor.web.js", 0, "_framework", true},    // Blazor
	{Asset, "/etc.clientlibs/site/main.js", 0, "clientlibs", true}, // Adobe Experience Manager
	{Asset, "/x/app.js", 0, ".js", true},
	{Asset, "/x/app.css", 0, ".css", true},
	{Asset, "/wp-includes/js/jquery/jquery.js", 0, "wp-includes", false},
	{Asset, "/wp-content/themes/x/style.css", 0, "wp-content", false},
	{Asset, "/wp-content/plugins/x/app.js", 0, "wp-content", false},
	{Asset, "/misc/drupal.js", 0, "misc", false},
	{Asset, "/modules/x/x.css", 0, "modules", false},
	{Asset, "/themes/x/style.css", 0, "themes", false},
	{Asset, "/templates/x/css/style.css", 0, "templates", false}, // Joomla
	{Asset, "/typo3conf/ext/x/app.js", 0, "typo3conf", false},
	{Asset, "/typo3temp/assets/app.css", 0, "typo3temp", false},
	{Asset, "/build/assets/app.js", 0, "build/", false}, // Laravel and Remix
	{Asset, "/static/js/main.js", 0, "static", false},
	{Asset, "/static/css/main.css", 0, "static", false},
	{Asset, "/assets/app.js", 0, "assets", false},
	{Asset, "/assets/app.css", 0, "assets", false},
	{Asset, "/js/app.js", 0, "js", false},
	{Asset, "/css/app.css", 0, "css", false},
}

var wordPressAssets = []string{
	"/wp-includes/js/jquery/jquery.js", "/wp-includes/css/dist/style.css",
	"/wp-content/themes/x/style.css", "/wp-content/themes/x/app.js", "/wp-content/plugins/x/app.js", "/wp-content/plugins/x/style.css",
}

// AssetEndings are those of scripts and styles.
var AssetEndings = []string{".js", ".css"}

// Vitals returns the home page, typical assets and the file's sitemaps.
func (s *Source) Vitals() []Vital {
	if s.vitals != nil {
		return s.vitals
	}
	s.vitals = slices.Clip(typicalVitals)
	for _, folder := range s.wordPressFolders() {
		// The platform is known, so any rule that matches is to blame, such as "/wp-" or "/*?".
		for _, path := range wordPressAssets {
			s.vitals = append(s.vitals, Vital{Kind: Asset, URL: folder + path + "?ver=1"})
		}
	}
	for n := int32(1); n <= s.File.Table.Len(); n++ {
		if s.File.Table.Kind(n) == lines.Sitemap {
			if url := s.File.Table.Value(n); mayBeOwnHost(hostOf(url)) {
				s.vitals = append(s.vitals, Vital{Kind: Sitemap, URL: url, Line: n})
			}
		}
	}
	return s.vitals
}

// wordPressFolders returns the first few folders in which rules show WordPress to be. The root is "".
func (s *Source) wordPressFolders() (folders []string) {
	const most, longest = 3, 100
	if !strings.Contains(s.Text, "/wp-") {
		return nil
	}
	for t, n := &s.File.Table, int32(1); n <= t.Len() && len(folders) < most; n++ {
		if t.Kind(n).IsRule() {
			folder, _, found := strings.Cut(t.Value(n), "/wp-")
			folder = strings.TrimRight(folder, "/*")
			if found && len(folder) <= longest && (folder == "" || folder[0] == '/') && !strings.ContainsAny(folder, "*?") && !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

// matches reports whether a pattern in its normal form matches v.
func (v *Vital) matches(normal string) bool {
	target := pattern.Target(v.URL, dialect.RFC)
	p := pattern.NewPath(make([]byte, 0, 64), target, pattern.MaskOf(target), dialect.RFC)
	return p.Matches(normal)
}

// mayBeOwnHost reports whether a sitemap's host can be the one that serves the
// file. A file store is another host, with a robots.txt of its own.
func mayBeOwnHost(host string) bool {
	first, _, _ := strings.Cut(host, ".")
	return host != "" && !slices.Contains([]string{"cdn", "static", "assets", "media", "storage", "s3", "sitemap", "sitemaps"}, first) &&
		!strings.HasSuffix(host, ".amazonaws.com") && !strings.HasSuffix(host, ".cloudfront.net")
}

// BlockedBy returns the Disallow by which g blocks v, or 0. A blanket counts
// only for the home page: it shuts the site, which is another matter.
func (v *Vital) BlockedBy(g *group.Group, s *search.Search) index.Rank {
	if s.Spent() {
		return 0
	}
	t := &g.File().Table
	match := s.Match
	if v.Kind != Sitemap { // these are few and short, so they need no budget
		match = index.Sets.Match
	}
	r := match(g.Sets(), g.Target(v.URL), t.Dialect)
	if r.Allows() || v.Kind != HomePage && r.Blanket() || !strings.Contains(t.Value(r.Line()), v.marker) {
		return 0
	}
	return r
}

// Harm says how a changed file would cut the site off from search engines where
// this one does not: "keep Googlebot from the home page". It returns "" if it
// would not, which holds only if the budget was enough.
func (s *Source) Harm(changed *Source, budget *search.Search) string {
	home, everyone := typicalVitals[:1], append(slices.Clip(searchEngines), agent.Any)
	return cmp.Or(
		firstClosed(s.File, changed.File, everyone, home, budget),
		firstClosed(s.Google(), changed.Google(), everyone, home, budget),
		firstClosed(s.File, changed.File, searchEngines, s.Vitals(), budget))
}

func firstClosed(before, after *group.File, agents []string, vitals []Vital, budget *search.Search) string {
	for _, name := range agents {
		was, now := before.Crawler(name), after.Crawler(name)
		for i := range vitals {
			if v := &vitals[i]; v.BlockedBy(now, budget) != 0 && v.BlockedBy(was, budget) == 0 {
				return "keep " + strings.Replace(name, agent.Any, "unnamed crawlers", 1) + " from " + string(v.Kind)
			}
		}
	}
	return ""
}
