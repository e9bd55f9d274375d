package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"unicode/utf16"

	"github.com/robots/robots/internal/printable"
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && isDevice(f)
}

func isDevice(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

type colour string

const (
	red    colour = "31"
	green  colour = "32"
	yellow colour = "33"
	cyan   colour = "36"
)

// paint colours s for a terminal that wants it.
func (a *app) paint(c colour, s string) string {
	if !a.terminal || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return s
	}
	return "\x1b[" + string(c) + "m" + s + "\x1b[0m"
}

// writeVerbatim outputs text byte for byte, unless a terminal would act on it.
func (a *app) writeVerbatim(text []byte) {
	if !a.terminal {
		a.out.Write(text)
		return
	}
	for line := range bytes.Lines(text) {
		line = bytes.ReplaceAll(bytes.TrimRight(line, "\r\n"), []byte("\t"), []byte(" "))
		fmt.Fprintln(a.out, printable.String(string(line)))
	}
}

// writeJSON outputs a value on one line. Beyond what JSON demands, it escapes
// every character that a terminal might act on.
func writeJSON[T any](a *app, value T) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(value); err != nil {
		panic(err) // the values are this program's own
	}
	text := bytes.TrimSpace(buf.Bytes())
	if !bytes.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		a.out.Write(text)
		return
	}
	for _, r := range string(text) {
		if strconv.IsPrint(r) {
			a.out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(a.out, `\u%04x`, unit)
		}
	}
}

// A jsonArray outputs its elements as they come, one a line.
type jsonArray[T any] struct {
	*app
	started bool
}

func (j *jsonArray[T]) add(value T) {
	if j.started {
		j.out.WriteString(",\n")
	} else {
		j.out.WriteString("[\n")
	}
	j.started = true
	writeJSON(j.app, value)
}

func (j *jsonArray[T]) end() {
	if j.started {
		j.out.WriteString("\n]\n")
	} else {
		j.out.WriteString("[]\n")
	}
}
