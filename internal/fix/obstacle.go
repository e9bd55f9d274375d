package fix

import (
	"fmt"
	"strings"

	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lint"
)

// An obstacle is why a missing Disallow was left. It ends the sentence "not fixed, because".
type obstacle string

const (
	// For a whole file or group:
	notRobots     obstacle = "the file is not a plain robots.txt"
	inUTF16       obstacle = "the file is UTF-16"
	noRoom        obstacle = "the file would be over 500 KiB"
	tooComplex    obstacle = "the file is too complex to show that a change is safe"
	notAsked      obstacle = "only other agents were to be fixed"
	opensInGoogle obstacle = "a copy would open URLs for Google's parser"
	newProblem    obstacle = "a copy would bring a problem of its own"
	unfinished    obstacle = "a copy would hide that the group keeps nothing else out"
	hidesGap      obstacle = "with only some of the rules copied, the others would seem left out on purpose"

	// For one rule:
	blanketWins   obstacle = `a copy would lose to this group's Allow for every URL; write that as "Allow: /"`
	cancelsAllow  obstacle = `a copy would cancel an Allow of this group; if that Allow is meant, make it as long as the rule by adding "*"`
	beatsWildcard obstacle = "a copy would override this group's wildcard Allows, and no plain Allow can keep those in force"
	faultyRule    obstacle = "the rule, or an Allow that belongs with it, has a fault to correct first"
)

func overrides(allow int32) obstacle {
	return obstacle(fmt.Sprintf("the Allow on line %d must go with it, and would override one of this group's own Disallows", allow))
}

func blocksVital(kind lint.VitalKind) obstacle {
	return obstacle("a copy would keep a search engine from " + kind)
}

// describe gives the obstacle of each of some rules, such as "A (for line 2-4, 9); and because B (for line 7)".
// A range stands for the rules that are within it, and not for every line.
func describe(rules []index.Rule, obstacleOf func(line int32) obstacle) string {
	var order []obstacle
	ranges := map[obstacle][]string{}
	for start, end := 0, 0; start < len(rules); start = end {
		why := obstacleOf(rules[start].Line())
		for end < len(rules) && obstacleOf(rules[end].Line()) == why {
			end++
		}
		if start == 0 && end == len(rules) {
			return string(why)
		}
		text := fmt.Sprint(rules[start].Line())
		if end-start > 1 {
			text += fmt.Sprint("-", rules[end-1].Line())
		}
		if ranges[why] == nil {
			order = append(order, why)
		}
		ranges[why] = append(ranges[why], text)
	}
	const most = 100
	parts := make([]string, min(len(order), most))
	for i, why := range order[:len(parts)] {
		list := strings.Join(ranges[why][:min(len(ranges[why]), most)], ", ")
		if len(ranges[why]) > most {
			list += " and more"
		}
		parts[i] = fmt.Sprintf("%s (for line %s)", why, list)
	}
	return strings.Join(parts, "; and because ")
}
