package lines

import (
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
)

// Parse fills t from text, which it keeps. It finds where each line starts and
// what kind it is, and leaves the values until they are asked for.
func (t *Table) Parse(text string, d dialect.Dialect) {
	t.Text, t.Dialect = text, d
	// A search for LF alone is quick, and finds CRLF too. If some CR is left
	// over, the lines are found in a copy that has an LF in its place.
	if crlfs := t.findLines(text); crlfs != strings.Count(text, "\r") {
		t.findLines(strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text))
	}
	t.findBlocks()
}

// findLines fills t.starts with the lines that end in LF, and returns how many of them end in CRLF.
func (t *Table) findLines(text string) (crlfs int) {
	const mark = "\xEF\xBB\xBF" // Google skips a part of the byte order mark too
	at := 0
	for at < min(len(mark), len(text)) && text[at] == mark[at] {
		at++
	}
	starts := make([]uint32, 1, strings.Count(text, "\n")+3) // there is no line 0
	for at < len(text) {
		line := text[at:]
		if i := strings.IndexByte(line, '\n'); i >= 0 {
			if line = line[:i+1]; i > 0 && line[i-1] == '\r' {
				crlfs++
			}
		}
		// Nearly all lines start in one of a few ways that settle their kind.
		var kind Kind
		switch {
		case len(line) >= 9 && line[:9] == "Disallow:":
			kind = Disallow
		case line[0] == '\n' || line[0] == '\r' || line[0] == '#':
			kind = None
		case len(line) >= 11 && (line[:11] == "User-agent:" || line[:11] == "User-Agent:"):
			kind = Agent
		case len(line) >= 6 && line[:6] == "Allow:":
			kind = Allow
		case len(line) >= 8 && line[:8] == "Sitemap:":
			kind = Sitemap
		default:
			kind = kindOfLine(line, t.Dialect)
		}
		starts = append(starts, uint32(at)<<kindBits|uint32(kind))
		at += len(line)
	}
	starts = append(starts, uint32(len(text))<<kindBits)
	t.starts = starts
	return crlfs
}

func kindOfLine(line string, d dialect.Dialect) Kind {
	l := Line{Text: withoutLineEnd(line)}
	l.split(d)
	return l.Kind
}

func withoutLineEnd(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

// findBlocks divides the lines into groups. Only a rule ends a run of User-agent
// lines (RFC 9309, 2.2.4), and rules above the first run belong to no group.
func (t *Table) findBlocks() {
	blocks := make([]Block, 0, 64) // on the stack, so that t's are allocated once
	starts := t.starts[:len(t.starts)-1]
	next := func(from int, want func(Kind) bool) int {
		for i, start := range starts[from:] {
			if want(Kind(start & kindMask)) {
				return from + i
			}
		}
		return len(starts)
	}
	isAgent := func(k Kind) bool { return k == Agent }
	for start := next(1, isAgent); start < len(starts); {
		firstRule := next(start, Kind.IsRule)
		end := next(firstRule, isAgent)
		blocks, start = append(blocks, Block{int32(start), int32(firstRule), int32(end)}), end
	}
	t.Blocks = slices.Clone(blocks)
}
