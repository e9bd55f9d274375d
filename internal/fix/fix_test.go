package fix

import (
	"fmt"
	"strings"
	"testing"

	"github.com/robots/robots/internal/corpus"
	"github.com/robots/robots/internal/lint"
)

const leaky = "User-agent: *\nDisallow: /go/\nUser-agent: a\nAllow: /\n"

// reasons returns why each gap was left.
func reasons(findings []lint.Finding) (all []string) {
	for _, f := range findings {
		if _, why, ok := strings.Cut(f.Message, "; not fixed, because "); ok {
			all = append(all, why)
		}
	}
	return all
}

func TestThePackagesExample(t *testing.T) {
	const text = "User-agent: *\nDisallow: /library/\nAllow: /library/docs/\n\nUser-agent: Googlebot\nAllow: /*.js$\n"
	if fixed, left := Fix([]byte(text), Options{}); string(fixed) != text+"Disallow: /library/\nAllow: /library/*.js$\nAllow: /library/docs/\n" || len(left) > 0 {
		t.Errorf("got\n%s%v", fixed, left)
	}
}

func TestGivingUp(t *testing.T) {
	for name, c := range map[string]struct {
		passes int
		data   []byte
	}{
		// One pass for the second key, one for the gap, and a third would find no more.
		"too many passes": {2, []byte(leaky + "User-agent: b\nDisallow: /\nDisallow: Disallow: /a\n")},
		"too much work":   {maxPasses, corpus.WorstNamed(t, "many_joins")},
	} {
		data := c.data
		fixed, left := inPasses(c.passes, data, Options{Also: []lint.Check{lint.Syntax}})
		if why := reasons(left); string(fixed) != string(data) || len(why) == 0 || why[len(why)-1] != string(tooComplex) {
			t.Errorf("%s: got %d bytes for %d, and %.200s", name, len(fixed), len(data), fmt.Sprint(why))
		}
	}
}

func TestTrialKeepsWhatPasses(t *testing.T) {
	before := lint.Lint([]byte(leaky))
	add := func(rule string) change { return &advice{[]lint.Edit{before.Source.Insert(3, rule)}} }
	trial := trial{before: before, strict: true}
	got := trial.best([]change{add("Disallow: /"), add("Allow: /go/a"), add("Disallow: a"), add("Disallow: /_next/"), add("Disallow: /b")})
	if want := strings.Replace(leaky, "/go/\n", "/go/\nDisallow: /b\n", 1); got == nil || got.Source.Text != want {
		t.Errorf("got %+v; want\n%s", got, want)
	}
}
