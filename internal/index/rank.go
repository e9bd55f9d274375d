package index

import "github.com/robots/robots/internal/pattern"

// A Rank orders the rules that match a URL. The highest decides: the longest
// pattern, then an Allow (RFC 9309, 2.2.2), then the earliest line. The zero
// Rank means that no rule matches. The bits are laid out so that comparing two
// Ranks as numbers gives that order:
//
//	63       33   32    31             1     0
//	│  length  │ allow │ line, inverted │ blanket │
//
// Two rules differ in line or in length, so the last bit never affects the order.
type Rank uint64

func rankOf(normal string, allow bool, line int32) Rank {
	r := Rank(len(normal))<<33 | Rank(^uint32(line)<<1)
	if allow {
		r |= 1 << 32
	}
	if pattern.Blanket(normal) {
		r |= 1
	}
	return r
}

// Blanket reports whether the rule matches every URL.
func (r Rank) Blanket() bool { return r&1 != 0 }

// Len returns the length of the rule's pattern in normal form.
func (r Rank) Len() int { return int(r >> 33) }

// Allows reports whether the rule is an Allow, or there is none.
func (r Rank) Allows() bool { return r == 0 || r>>32&1 != 0 }

// Line returns the rule's line number. There must be a rule.
func (r Rank) Line() int32 { return int32(^uint32(r) >> 1) }
