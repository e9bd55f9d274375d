package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robots/robots/internal/index"
)

// Fold returns findings for people to read. Where a long list of groups are
// written alike and have the same gap, one warning stands for them all.
func Fold(all []Finding) []Finding {
	type kind struct {
		rules  *index.Rule // which Gaps of groups that are written alike share
		advice string
	}
	kindOf := func(f *Finding) kind {
		_, advice, _ := strings.Cut(f.Message, ", which may fetch ")
		return kind{&f.Gap.Rules[0], advice}
	}
	alike := map[kind][]*Finding{}
	for i := range all {
		if f := &all[i]; f.Gap != nil {
			alike[kindOf(f)] = append(alike[kindOf(f)], f)
		}
	}
	if len(alike) == 0 {
		return all
	}
	folded := make([]Finding, 0, len(all))
	for i, f := range all {
		if f.Gap != nil {
			if same := alike[kindOf(&f)]; len(same) >= longList && same[0] == &all[i] {
				f = merged(same, kindOf(&f).advice)
			} else if len(same) >= longList {
				continue
			}
		}
		folded = append(folded, f)
	}
	return folded
}

func merged(same []*Finding, advice string) Finding {
	f := *same[0]
	f.Agents = slices.Clip(f.Agents)
	for _, other := range same[1:] {
		f.Agents = append(f.Agents, other.Agents...)
	}
	f.Message = fmt.Sprintf("the * group does not apply to %s, in %d groups written alike from here to line %d, which may fetch %s",
		listOf(f.Agents), len(same), same[len(same)-1].Line, strings.Replace(advice, " in this group", " in each group", 1))
	return f
}
