package index

// A prefixFilter tells, from the two bytes after the "/", that no rule's prefix
// can fit a URL. It is a table of 32 by 32 bits, indexed by the low five bits of
// those bytes. Like a Bloom filter, it may say "perhaps" wrongly, but never "no".
type prefixFilter [32]uint32

func (f *prefixFilter) add(prefix string) {
	if len(prefix) > 2 {
		f[prefix[1]%32] |= 1 << (prefix[2] % 32)
	} else {
		f[prefix[1]%32] = 1<<32 - 1 // "/a" fits whatever comes next
	}
}

func (f *prefixFilter) has(first, second byte) bool { return f[first%32]>>(second%32)&1 != 0 }
