// Package search answers questions about all URLs at once. It finds a URL that
// given rules decide, or shows that there is none.
//
// It works on templates. A template is a pattern that must match a whole path,
// and so stands for a set of paths: "/go/*" for all that start with "/go/". The
// trick is that a template can be given to the ordinary matcher as if it were a
// path. No rule holds "*" as text, so that byte can only fall within one of the
// rule's own wildcards, where any text would do as well. Hence a rule that matches
// the template matches all its paths. A rule that does not match it misses at
// least one: the path that has, for each "*", a byte that is in no rule.
//
// Say the question is whether "Disallow: /go/" decides some URL that this other
// group allows:
//
//	Disallow: /go
//	Allow: /*.pdf
//
// The first template is the rule's own, "/go/*". The other group disallows it, by
// its first line, so only an Allow that outranks that line can let one of its paths in. The search
// adds the constraint that "Allow: /*.pdf" decides too, and intersects the two
// patterns to "/go/*.pdf*". That template passes. It is filled in as "/go/x.pdf",
// and checked again as a real URL. Had no template passed, there would be no URL.
//
// Two patterns intersect in one template for each way in which their pieces can
// interleave or overlap. That can be very many, so a Search has a budget.
package search
