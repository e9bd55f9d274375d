package pattern

import "math/bits"

// Scanning a long URL once for each of many wildcard rules costs their
// product. So when scanning has cost about as much as indexing the URL would,
// a finder tells which stretch to scan.
const (
	indexAfter = 64  // steps for each byte of the URL
	shortPath  = 256 // never worth an index
	notFound   = -1
)

// find returns the first offset of piece in text at or after from.
func (p *Path) find(text []byte, form int, piece string, from int) int {
	p.Work += 8
	if piece == "" {
		return from
	}
	last := len(text) - len(piece)
	if len(text) <= shortPath || p.Work <= indexAfter*len(text) {
		return p.scan(text, piece, from, last)
	}
	for {
		here := from / stretch
		if at := p.scan(text, piece, from, min(stretch*(here+1)-1, last)); at != notFound {
			return at
		}
		if p.finders[form] == nil {
			p.finders[form] = newFinder(text)
		}
		if from = stretch * p.finders[form].next(piece, here, &p.Work); from < 0 {
			return notFound
		}
	}
}

// scan returns the first offset of piece in text between from and last.
func (p *Path) scan(text []byte, piece string, from, last int) int {
	for at := from; at <= last; at++ {
		if at = candidate(text, piece, at, last); at > last {
			break
		}
		if p.Work += 6 + len(piece)/32; hasPrefix(text[at:], piece) {
			p.Work += (at - from) / 8
			return at
		}
	}
	p.Work += max(last-from, 0) / 8
	return notFound
}

// candidate skips, eight at a time, the offsets from which text lacks the first
// or last byte of piece. It may read past the end of text, within its capacity.
func candidate(text []byte, piece string, from, last int) int {
	end := len(piece) - 1
	head, tail := ones*uint64(piece[0]), ones*uint64(piece[end])
	tails := text[end:min(cap(text), last+end+8)]
	heads := text[:len(tails)]
	for ; from >= 0 && from < len(tails)-7; from += 8 { // the first test spares bounds checks
		if hits := zeroBytes((word(heads[from:from+8]) ^ head) | (word(tails[from:from+8]) ^ tail)); hits != 0 {
			return from + bits.TrailingZeros64(hits)/8
		}
	}
	return from
}
