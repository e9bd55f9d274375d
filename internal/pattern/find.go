package pattern

import "bytes"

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
	i := bytes.Index(text[from:], []byte(piece)) // the conversion does not copy
	if i < 0 {
		p.Work += len(text) - from
		return notFound
	}
	p.Work += i
	return from + i
}
