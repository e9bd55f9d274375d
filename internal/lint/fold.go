package lint

import (
	"fmt"
	"slices"

	"github.com/robots/robots/internal/index"
)

// Fold returns findings for people to read. Where a long list of groups are
// written alike and have the same gap, one warning stands for all that get the same advice.
func Fold(all []Finding) []Finding {
	type kind struct {
		rules           *index.Rule // which Gaps of groups that are written alike share
		advice, caveats string
	}
	kindOf := func(f *Finding) kind { return kind{&f.Gap.Rules[0], f.Gap.advice, f.Message[f.Gap.caveatsAt:]} }
	alike, lengths := map[kind][]*Finding{}, map[*index.Rule]int{}
	for i := range all {
		if f := &all[i]; f.Gap != nil {
			alike[kindOf(f)] = append(alike[kindOf(f)], f)
			lengths[kindOf(f).rules]++
		}
	}
	if len(alike) == 0 {
		return all
	}
	folded := make([]Finding, 0, len(all))
	for i, f := range all {
		if f.Gap != nil && lengths[kindOf(&f).rules] >= longList {
			if same := alike[kindOf(&f)]; same[0] != &all[i] {
				continue
			} else if len(same) > 1 {
				f = merged(same)
			}
		}
		folded = append(folded, f)
	}
	return folded
}

func merged(same []*Finding) Finding {
	f := *same[0]
	f.Agents = slices.Clip(f.Agents)
	for _, other := range same[1:] {
		f.Agents = append(f.Agents, other.Agents...)
	}
	f.Message = fmt.Sprintf("the * group does not apply to %s, in %d groups written alike from here to line %d, which may fetch %s in each group%s",
		listOf(f.Agents), len(same), same[len(same)-1].Line, f.Gap.advice, f.Message[f.Gap.caveatsAt:])
	return f
}
