package bench

import (
	"os"
	"strings"
	"testing"

	"github.com/temoto/robotstxt"

	"github.com/robots/robots"
)

// TestVerdictsThatChange runs the table in docs/temoto.md.
func TestVerdictsThatChange(t *testing.T) {
	page, err := os.ReadFile("../docs/temoto.md")
	if err != nil {
		t.Fatal(err)
	}
	word, rows := map[bool]string{true: "allow", false: "disallow"}, 0
	for line := range strings.Lines(strings.ReplaceAll(string(page), "`", "")) {
		row := strings.Split(strings.Trim(line, "| \n"), " | ")
		if len(row) != 6 || row[0] == "Why" {
			continue
		}
		rows++
		data, agent, path := []byte(strings.ReplaceAll(row[1], "; ", "\n")+"\n"), row[2], row[3]
		theirs := "error"
		if file, err := robotstxt.FromBytes(data); err == nil {
			theirs = word[file.TestAgent(path, agent)]
		}
		if ours := word[robots.Parse(data).Group(agent).Allowed(path)]; theirs != row[4] || ours != row[5] {
			t.Errorf("%s: temoto gives %s and we give %s", row[0], theirs, ours)
		}
	}
	if rows == 0 {
		t.Error("no table")
	}
}

// TestStatuses runs temoto's column of the other table.
func TestStatuses(t *testing.T) {
	for status, want := range map[int]string{404: "no rules", 429: "no rules", 503: "disallow all", 301: "an error"} {
		got := "an error"
		if file, err := robotstxt.FromStatusAndString(status, ""); err == nil {
			got = map[bool]string{true: "no rules", false: "disallow all"}[file.TestAgent("/", agent)]
		}
		if got != want {
			t.Errorf("%d: temoto gives %s; want %s", status, got, want)
		}
	}
}
