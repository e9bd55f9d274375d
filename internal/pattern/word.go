package pattern

// word returns eight bytes as one number, the first lowest.
func word[S text](s S) uint64 {
	return uint64(s[7])<<56 | uint64(s[6])<<48 | uint64(s[5])<<40 | uint64(s[4])<<32 |
		uint64(s[3])<<24 | uint64(s[2])<<16 | uint64(s[1])<<8 | uint64(s[0])
}

const ones = 0x0101010101010101

// zeroBytes sets the high bit of each zero byte of w. Above the lowest it may set others too.
func zeroBytes(w uint64) uint64 { return (w - ones) &^ w & (ones * 0x80) }
