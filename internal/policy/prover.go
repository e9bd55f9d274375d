package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/index"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/search"
)

// The costs of the work round a search, in its steps.
const (
	costPerPair  = 16  // to see whether two paths can overlap
	costPerClaim = 200 // to look up or to note the answer for one agent and path
)

// A prover answers questions about the paths of one policy, in one dialect and within one budget.
type prover struct {
	policy *Policy
	search search.Search
	table  lines.Table         // a rule for each path, and then one for /robots.txt
	paths  []search.Constraint // each says that one of those rules matches
}

func newProver(p *Policy, d dialect.Dialect) *prover {
	pr := &prover{policy: p}
	pr.table.Parse("Disallow: "+strings.Join(append(slices.Clip(p.paths), pattern.RobotsTxt+"$"), "\nDisallow: "), d)
	for n := int32(1); n <= pr.table.Len(); n++ {
		sets := index.OfLines(&pr.table, n)
		pr.paths = append(pr.paths, search.Constraint{In: &search.Group{Sets: sets}, Rule: sets[0].AppendRules(nil, lines.Disallow)[0]})
	}
	return pr
}

// overriding returns the paths that take URLs from path i of claim c for an
// agent: those of its later claims that can overlap it, and /robots.txt.
func (pr *prover) overriding(c, i int, key string) (later []int) {
	for _, other := range pr.policy.claims[c+1:] {
		if pr.search.Spend(costPerPair) && other.isAbout(key) {
			for j := other.from; j < other.to && pr.search.Spend(costPerPair); j++ {
				if !search.Disjoint(pr.paths[i].Rule.Pattern, pr.paths[j].Rule.Pattern) {
					later = append(later, j)
				}
			}
		}
	}
	return append(later, len(pr.policy.paths))
}

// counterexample returns a URL of path i, and of none of the later paths, to
// which g does not give the verdict that is wanted.
func (pr *prover) counterexample(g *search.Group, allow bool, i int, later []int) (url string, found bool) {
	except := make([]index.Filter, len(later))
	for k, j := range later {
		except[k].Sets = pr.paths[j].In.Sets
	}
	// A pattern for one URL would also match its other spellings, which may get other verdicts.
	if path := strings.TrimSuffix(pr.policy.paths[i], "$"); !strings.Contains(path, "*") {
		if pr.table.Dialect == dialect.Google { // whose parser expects a URL that is escaped already
			path = strings.TrimSuffix(pr.paths[i].Rule.Pattern, "$")
		}
		match := func(sets index.Sets) index.Rank { return pr.search.Match(sets, path, pr.table.Dialect) }
		isTaken := slices.ContainsFunc(except, func(f index.Filter) bool { return match(f.Sets) != 0 })
		return pattern.AsURL(path), !isTaken && match(g.Sets).Allows() != allow
	}
	if allow {
		return pr.search.FindDisallowed(g, except, pr.paths[i])
	}
	return pr.search.FindAllowed(g, except, pr.paths[i])
}

// ErrTooComplex says that the budget ran out before a proof was done.
var ErrTooComplex = errors.New("the policy is too complex to check; use fewer lines or wildcards")

// checkOverrides returns an error for a claim that has no URL left for any of its agents.
func (p *Policy) checkOverrides() error {
	pr, allowsAll := newProver(p, dialect.RFC), new(search.Group)
	for c, claim := range p.claims {
		hasURL := func(a agent.Choice) bool {
			for i := claim.from; i < claim.to && !pr.search.Spent(); i++ {
				if _, found := pr.counterexample(allowsAll, false, i, pr.overriding(c, i, agent.Key(a.Name))); found {
					return true
				}
			}
			return false
		}
		switch {
		case slices.ContainsFunc(claim.agents, hasURL):
		case pr.search.Incomplete():
			return fmt.Errorf("line %d: %w", claim.line, ErrTooComplex)
		case claim.to-claim.from == 1 && pattern.IsRobotsTxt(strings.TrimSuffix(p.paths[claim.from], "$")):
			return fmt.Errorf("line %d: no rule applies to /robots.txt, so it proves nothing", claim.line)
		default:
			return fmt.Errorf("line %d: later lines override all of it, so it proves nothing; the last line holds, so put exceptions below", claim.line)
		}
	}
	return nil
}
