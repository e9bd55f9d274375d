package pattern

import "math/bits"

// Scanning a URL once for each of many wildcard rules costs their product. So
// once scanning has cost about as much as indexing the URL would, a finder takes
// over. These are in steps.
const (
	indexCost        = 64 << 10
	indexCostPerByte = 64
)

const notFound = -1

// find returns the first offset of piece in text at or after from.
func (p *Path) find(text []byte, form int, piece string, from int) int {
	p.Work += 8
	switch {
	case piece == "":
		return from
	case p.Work <= indexCost+indexCostPerByte*len(text):
		return p.scan(text, piece, from)
	case p.finders[form] == nil:
		p.finders[form] = newFinder(string(text))
	}
	return p.finders[form].find(piece, from, &p.Work)
}

func (p *Path) scan(text []byte, piece string, from int) int {
	for at, last := from, len(text)-len(piece); at <= last; at++ {
		if at = candidate(text, piece, at); at > last {
			break
		}
		if p.Work += 6 + len(piece)/32; hasPrefix(text[at:], piece) {
			p.Work += (at - from) / 8
			return at
		}
	}
	p.Work += (len(text) - from) / 8
	return notFound
}

// candidate skips, eight at a time, the offsets from which text lacks the first
// or last byte of piece. It may read past the end of text, within its capacity.
func candidate(text []byte, piece string, from int) int {
	end := len(piece) - 1
	head, tail := ones*uint64(piece[0]), ones*uint64(piece[end])
	tails := text[end:min(cap(text), len(text)+7)]
	heads := text[:len(tails)]
	for ; from >= 0 && from < len(tails)-7; from += 8 { // the first test spares bounds checks
		if hits := zeroBytes((word(heads[from:from+8]) ^ head) | (word(tails[from:from+8]) ^ tail)); hits != 0 {
			return from + bits.TrailingZeros64(hits)/8
		}
	}
	return from
}
