// Package gunzip reads the files that people keep either plain or compressed.
package gunzip

import (
	"bufio"
	"compress/gzip"
	"io"
)

// Magic is how gzip starts, and no text does.
const Magic = "\x1f\x8b"

// Reader returns the contents of r, less one layer of gzip if it has that.
func Reader(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	switch start, err := buffered.Peek(len(Magic)); {
	case string(start) == Magic:
		return gzip.NewReader(buffered)
	case err != nil && err != io.EOF:
		return nil, err
	}
	return buffered, nil
}
