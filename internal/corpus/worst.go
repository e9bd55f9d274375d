package corpus

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// Worst returns files of about size bytes that are built to be slow, each
// with paths of up to urlSize bytes. The first fourteen make other parsers
// take seconds or gigabytes. The rest aim at this library's parser, index and search.
func Worst(size, urlSize int) []Site {
	const star = "User-agent: *\n"
	rep := strings.Repeat
	run := "/" + rep("a", urlSize-1)
	rng := rand.New(rand.NewPCG(9309, 4))
	coins := func(n int) string { // text of two letters, which no byte filter can tell apart
		b := make([]byte, n)
		for i := range b {
			b[i] = "ab"[rng.IntN(2)]
		}
		return string(b)
	}
	rules := func(size int, before, after string) string {
		return fill(size, func(i int) string { return "Disallow:/" + before + word(i) + after + "\n" })
	}
	agents := func(size int, after string) string {
		return fill(size, func(i int) string { return "User-agent:q" + word(i) + "\n" + after })
	}
	var sites []Site
	add := func(name, data string, links ...string) {
		sites = append(sites, Site{name, []byte(data), append(links, "/public", run)})
	}

	add("many_stars", star+"Disallow:/"+rep("*a", urlSize/2-96)+"b\n", run[:urlSize-1]+"b")
	add("few_stars", star+"Disallow:/"+rep("*a", 12)+"b\n", run[:59]+"b", run[:60])
	add("wildcard_rules", star+rules(size, "*a*", ""), run[:97]+"bbbb")
	add("agents_times_rules", star+agents(size/2, "")+rules(size/2, "", ""), "/bbbb")
	add("repeated_agent", fill(size, func(i int) string { return star + "Disallow:/" + word(i) + "\n" }), "/bbbb")
	add("many_groups", agents(size*4/5, "Disallow:/own\n")+star+rules(size/5, "", ""), "/own", "/bbbb")
	add("one_long_line", star+"Disallow: /"+rep("a", size-100))
	add("only_newlines", rep("\n", size-100))
	add("invalid_bytes", star+rules(size, rep("\x00\xff\xc0\xaf\xed\xa0\x80\x00\xe2\x82", 9), ""), "/%00%FF%C0%AF")
	escapes := rep("%61%2f%C3%a9%25%zz%", 100)
	add("percent_flood", star+rules(size, escapes, ""), "/"+escapes+"bbbb", "/"+rep("%61", urlSize/3))
	add("nested_prefixes", star+fill(size, func(i int) string {
		return []string{"Disallow:/", "Allow:/"}[i%2] + rep("a", i+1) + "\n"
	}), run[:500])
	add("long_pieces", star+rules(size, "*"+rep("a", 2000), ""), run[:min(urlSize, 2001)]+"bbbb")
	add("anchored_stars", star+rules(size, rep("*a", 45), "$"), run[:46]+"bbbb")
	add("many_dollars", star+"Disallow:/"+rep("a$", urlSize/2-96)+"\n", "/"+rep("a$", urlSize/2-97)+"a")

	add("two_letters", star+fill(size, func(int) string { return "Disallow:/*" + coins(24) + "\n" }), "/"+coins(urlSize-1))
	add("far_pieces", star+rules(size, "*ab*ac*", ""), "/ac"+alphabet+run[1:urlSize-40]+"bac")
	add("nested_pieces", star+fill(size, func(i int) string { return "Disallow:/*" + rep("a", i+2) + "*c\n" }),
		"/c"+rep("ab", urlSize/4-1)+run[1:urlSize/2])
	add("deep_trie", star+fill(size, func(i int) string { return "Disallow:/" + rep("a", i) + "b\n" }))
	add("one_rule_repeated", star+fill(size, func(int) string { return "Disallow:/a\n" }))
	add("shared_and_own", agents(size/4, "")+rules(size/4, "", "")+
		fill(size/3, func(i int) string { return "User-agent:q" + word(i) + "\nAllow:/" + word(i) + "/\n" })+
		star+rules(size/6, "x", ""))
	add("rule_pairs", star+rules(size/2, "*", "*long")+"User-agent:q\nDisallow:/\n"+
		fill(size/2, func(i int) string { return "Allow:/*" + word(i) + "$\n" }))
	add("interleavings", star+"Disallow:/p"+rep("*a", 20)+"*end$\nAllow:/*a*z"+rep("*", 50)+"end$\nAllow:/*z*a"+rep("*", 50)+"end$\n"+
		"User-agent:q\nDisallow:/\nAllow:/p"+rep("*z", 20)+"\n")
	own := func(size int) string {
		return fill(size, func(i int) string { return "User-agent:q" + word(i) + "\nAllow:/" + word(i) + "\n" })
	}
	add("split_fallback", rep(star+"Allow:\n", size/44)+star+"Disallow:/a\n"+agents(size/2, "Allow:\n"))
	add("long_guard", star+"Disallow:/a"+rep("*", size/2)+"\n"+own(size/2))
	add("many_exceptions", star+"Disallow:/a\n"+fill(size/2, func(i int) string { return "Allow:/b" + word(i) + "\n" })+own(size/2))
	add("costly_fallback", star+rules(size/2, "*/", "/")+"User-agent:q\nAllow:/\n"+rules(size/2, "", "/"))
	const period = 128 // with shorter and longer ones, pieces are found sooner
	cycle := rep(coins(period), urlSize/period+8)
	add("turning_pieces", star+fill(size, func(i int) string { return "Disallow:/*" + cycle[i%period:][:12+i/period] + "*c\n" }),
		"/c"+rep("x", 2*period)+cycle[:urlSize-2*period-2])
	// Escaping triples this URL, and its query gives it two forms.
	wide := rep(strings.NewReplacer("a", "\x80", "b", "\x91").Replace(coins(80)), urlSize/80+8)
	add("turning_escapes", star+fill(size, func(i int) string { return "Disallow:/*" + wide[i%80:][:12+i/80] + "*" + "c?"[i%2:][:1] + "\n" }),
		"/c?%2F"+rep("x", 200)+wide[:urlSize-206])
	add("near_misses", star+rules(size, rep("*aba", urlSize/130-1)+"*c", ""),
		"/c"+alphabet+rep("a", 35)+rep("ba"+rep("a", 126), urlSize/128-1))
	add("short_url", star+rules(size, "*a", "a"), "/"+alphabet+rep("a", 230), "/"+alphabet+rep("a", 30))
	deepest := int(math.Sqrt(float64(2*size))) - 16
	add("deepest_first", star+fill(size, func(i int) string { return "Disallow:/" + rep("\xff", max(deepest-i, 0)) + "b\n" }), "/\xff\xff")
	add("tiny_lines", rep("\x80\r", size/2-16))
	add("many_sitemaps", star+rules(size/2, "*", "")+fill(size/2, func(i int) string { return "Sitemap:http://a.example/" + word(i) + "\n" }))
	add("risky_edits", star+fill(size, func(i int) string { return "Disalow:/" + word(i) + "\nDisallow:_next/\nDisallowAI:/\n" }))
	add("many_signals", star+fill(size/2, func(i int) string { return "Content-Signal:" + word(i) + "=no\n" })+"Allow:/\n"+own(size/2))
	add("many_joins", fill(size/2, func(i int) string { return star + "Disallow:/" + word(i) + "\n" })+agents(size/2, "Allow:/\n"))
	comments := rep("# allow /a\n", size/23)
	add("many_comments", star+"Disallow:/a\nUser-agent:q\nAllow:/\n"+comments+"Allow:/b\n")
	add("shared_comments", star+"Disallow:/a\n"+comments+agents(size/4, "")+"Allow:/\n"+own(size/4))
	add("shared_records", star+"Disallow:/a\n"+strings.ReplaceAll(agents(size*2/5, ""), ":q", ":seo")+"Allow:/\n"+rep("X:1\n", size/8))
	add("bad_lines", fill(size, func(i int) string { return "Alow " + word(i) + "\n" }))
	return sites
}

// WorstNamed returns one of the worst files, of 200 KiB. It stops the test if there is none of that name.
func WorstNamed(tb testing.TB, name string) []byte {
	tb.Helper()
	for _, s := range Worst(200<<10, 2<<10) {
		if s.Name == name {
			return s.Data
		}
	}
	tb.Fatalf("no worst case is named %s", name)
	return nil
}

const alphabet = "bcdefghijklmnopqrstuvwxyz"

// word returns the ith word of four letters, none of them "a".
func word(i int) string {
	var b [4]byte
	for j := range b {
		b[3-j], i = alphabet[i%len(alphabet)], i/len(alphabet)
	}
	return string(b[:])
}

// fill joins line(0), line(1) and so on, up to a little under size bytes.
func fill(size int, line func(int) string) string {
	var b strings.Builder
	for i := 0; ; i++ {
		s := line(i)
		if b.Len()+len(s) > size-32 {
			return b.String()
		}
		b.WriteString(s)
	}
}
