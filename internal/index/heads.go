package index

// heads knows how the prefixes of rules begin, by the low bits of the two bytes
// after the "/". Most URLs begin in another way.
type heads [32]uint32

func (h *heads) add(prefix string) {
	if len(prefix) > 2 {
		h[prefix[1]%32] |= 1 << (prefix[2] % 32)
	} else {
		h[prefix[1]%32] = 1<<32 - 1
	}
}

func (h *heads) has(first, second byte) bool { return h[first%32]>>(second%32)&1 != 0 }
