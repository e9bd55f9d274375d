package search

// budget is the work allowed to one Search. It is counted in steps, not time,
// so that results repeat. A step takes about a nanosecond.
const budget = 250_000_000

// What the parts of a search cost, in steps. Matching counts its own.
const (
	costPerPair     = 4  // to see whether two rules start alike
	costPerSet      = 16 // to turn to one more set of rules
	costPerTemplate = 32 // to build a template, apart from its bytes
	costPerJudgment = 64 // to judge a template, apart from its bytes and the matching
	costPerPathByte = 4  // to copy and normalise a byte of a path
	costPerRuleByte = 8  // to read a byte of a group's rules
)

// Reset starts a new budget.
func (s *Search) Reset() { s.steps, s.unsure = 0, false }

// Spend charges work to the budget and reports whether it may go on.
func (s *Search) Spend(steps int) bool {
	s.steps = min(s.steps+min(steps, budget), budget)
	return !s.Spent()
}

// Steps returns the work charged so far.
func (s *Search) Steps() int { return s.steps }

// Spent reports whether the budget is used up.
func (s *Search) Spent() bool { return s.steps >= budget }

// Incomplete reports whether a question was left open, so that finding no URL
// may not mean that there is none.
func (s *Search) Incomplete() bool { return s.unsure || s.Spent() }
