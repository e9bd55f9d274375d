package report

import (
	"fmt"
	"io"
	"time"

	"github.com/robots/robots/internal/printable"
)

// A Progress is one line on a terminal that says how far a long job has got.
// A nil Progress shows nothing. It is not safe for concurrent use.
type Progress struct {
	terminal io.Writer
	next     time.Time // when the line may next be drawn
	shown    bool
}

// redrawEvery is also how long a job may take and show no progress at all.
const redrawEvery = 200 * time.Millisecond

// NewProgress returns a Progress that writes to a terminal.
func NewProgress(terminal io.Writer) *Progress {
	return &Progress{terminal: terminal, next: time.Now().Add(redrawEvery)}
}

// Set replaces the line, unless it was drawn only a moment ago.
func (p *Progress) Set(text string) {
	if p != nil && time.Now().After(p.next) {
		fmt.Fprint(p.terminal, "\r\x1b[K", printable.Short(text))
		p.next, p.shown = time.Now().Add(redrawEvery), true
	}
}

// Clear removes the line. Call it before any other output.
func (p *Progress) Clear() {
	if p != nil && p.shown {
		fmt.Fprint(p.terminal, "\r\x1b[K")
		p.shown = false
	}
}
