package robots_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	addRule     = regexp.MustCompile(`^add "(.*)" to the group at line (\d+)$`)
	replaceLine = regexp.MustCompile(`^replace line (\d+) with "(.*)"$`)
	addGroup    = regexp.MustCompile(`^add a group: "(.*?)" and "([^"]*)"(?:; put it above line (\d+), .*)?$`)
)

// follow does what a remedy says, or returns nil if that takes more than adding or replacing lines.
func follow(remedy string, lines []string) []string {
	lines = slices.Clone(lines)
	remedy, _, _ = strings.Cut(remedy, `; the "$" means`)
	number := func(s string) int { n, _ := strconv.Atoi(s); return n }
	if m := addRule.FindStringSubmatch(remedy); m != nil {
		at := number(m[2])
		for at < len(lines) && strings.HasPrefix(lines[at], "User-agent") {
			at++
		}
		return slices.Insert(lines, at, m[1])
	}
	if m := replaceLine.FindStringSubmatch(remedy); m != nil {
		lines[number(m[1])-1] = m[2]
		return lines
	}
	if m := addGroup.FindStringSubmatch(remedy); m != nil && m[3] != "" {
		return slices.Insert(lines, number(m[3])-1, m[1], m[2])
	} else if m != nil {
		return append(lines, m[1], m[2])
	}
	return nil
}

// TestRemediesDoNoHarm follows remedies on random files. They must come to
// an end, and change no verdict for another agent or for a URL outside the claim.
func TestRemediesDoNoHarm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	urls := []string{"/", "/a", "/ab", "/a/", "/a/b", "/a/b.css", "/b", "/b/", "/b/a/", "/c.css", "/a/?q", "/?q", "/shop/", "/shop/a.css", "/shop/?q"}
	followed := 0
	for range 20_000 {
		var lines []string
		for range 1 + random.IntN(3) {
			lines = append(lines, "User-agent: "+pick("*", "x", "y"))
			for range random.IntN(4) {
				lines = append(lines, pick("Allow: ", "Disallow: ")+pick("/", "/a", "/a/", "/a/b", "/shop/", "/*.css$", "/*/a/", "/*?", "/a$"))
			}
		}
		name, path := pick("x", "z"), pick("/*", "/", "/a", "/a*", "/a/*", "/*.css", "/*?*", "/shop/*")
		policy, before := pick("allow ", "disallow ")+name+" "+path, parse(strings.Join(lines, "\n"))
		story, claimed := fmt.Sprintf("for %q on %q", policy, lines), parse("User-agent: *\nDisallow: "+path+"$").Group("*")
		for step, after := 0, before; ; step++ {
			found := violations(t, policy, after)
			if len(found) == 0 {
				break
			}
			if lines = follow(found[0].Remedy, lines); lines == nil {
				break
			}
			story, after = story+"; "+found[0].Remedy, parse(strings.Join(lines, "\n"))
			if followed++; step > 12 {
				t.Fatalf("%s: there is no end to it", story)
			}
			for _, url := range urls {
				for _, agent := range []string{"x", "y", "z", "other"} {
					// The rule of "*" that a group lacks is copied whole.
					mayChange := agent == name && (!claimed.Allowed(url) || before.Group(agent).Decide(url).Leaks)
					if !mayChange && before.Group(agent).Allowed(url) != after.Group(agent).Allowed(url) {
						t.Fatalf("%s: %s changes for %s", story, url, agent)
					}
				}
			}
		}
	}
	if followed < 1000 {
		t.Errorf("only %d remedies were followed", followed)
	}
}
