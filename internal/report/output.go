// Package report writes results for people and programs: text, JSON, SARIF and
// patches. Text from a file stays text in each of them.
package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/robots/robots/internal/printable"
)

// A Writer is buffered output. It keeps its first error for Flush.
type Writer struct {
	*bufio.Writer
	Terminal bool
}

// Err returns the first error so far, so that a long job can stop once nobody reads its output.
func (w *Writer) Err() error {
	_, err := w.Write(nil)
	return err
}

type colour string

const (
	red    colour = "31"
	green  colour = "32"
	yellow colour = "33"
	cyan   colour = "36"
)

// paint colours s for a terminal that wants it.
func (w *Writer) paint(c colour, s string) string {
	if !w.Terminal || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return s
	}
	return "\x1b[" + string(c) + "m" + s + "\x1b[0m"
}

// Verbatim outputs text byte for byte, unless a terminal would act on it.
func (w *Writer) Verbatim(text []byte) {
	if !w.Terminal {
		w.Write(text)
		return
	}
	for line := range bytes.Lines(text) {
		line = bytes.ReplaceAll(bytes.TrimRight(line, "\r\n"), []byte("\t"), []byte(" "))
		fmt.Fprintln(w, printable.String(string(line)))
	}
}

// writeJSON outputs a value on one line.
func writeJSON[T any](w *Writer, value T) { w.Write(marshal(value)) }

// marshal returns a value as JSON. Beyond what JSON demands, it escapes every
// character that a terminal might act on.
func marshal[T any](value T) []byte {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(value); err != nil {
		panic(err) // the values are this program's own
	}
	text := bytes.TrimSpace(buf.Bytes())
	if !bytes.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return text
	}
	var escaped []byte
	for _, r := range string(text) {
		if strconv.IsPrint(r) {
			escaped = utf8.AppendRune(escaped, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped
}

// An Array outputs its elements as they come, one a line.
type Array[T any] struct {
	W       *Writer
	started bool
}

// Add outputs an element.
func (j *Array[T]) Add(value T) {
	j.next()
	writeJSON(j.W, value)
}

// next outputs what comes before an element.
func (j *Array[T]) next() {
	if j.started {
		j.W.WriteString(",\n")
	} else {
		j.W.WriteString("[\n")
	}
	j.started = true
}

// End closes the array.
func (j *Array[T]) End() {
	if j.started {
		j.W.WriteString("\n]\n")
	} else {
		j.W.WriteString("[]\n")
	}
}
