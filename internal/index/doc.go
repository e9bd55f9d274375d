// Package index finds, among many rules, the one that decides a URL.
//
// A [Set] answers its first URL by reading its rules in turn, and builds a trie
// for the rest. Take these rules:
//
//	1  Disallow: /cart
//	2  Disallow: /shop/a/
//	3  Allow:    /shop/b/*.jpg
//	4  Disallow: /*?sid=
//
// Rule 4 has no literal prefix but "/", so it goes in a list of unprefixed rules
// that every URL is tried against. The others are sorted by their prefixes:
//
//	root, byte 1 ─ c ─ rule 1
//	             └ s ─ byte 6 ─ a ─ rule 2
//	                          └ b ─ rule 3
//
// A node looks only at the first byte in which its children differ, and a real
// one is split only when it has more than 16 rules. The URL "/shop/b/x.jpg" has
// "s" at byte 1 and "b" at byte 6, and so reaches rule 3. So does "/sxxx/b", which
// is why each rule that is reached is then matched in full. Of the rules that
// match, the one with the highest [Rank] decides.
//
// Two quick tests spare most URLs all of that. The prefix filter shows that no
// prefix starts like "/news", and the URL's [pattern.Mask] shows that it has no
// "?", which rule 4 needs.
package index
