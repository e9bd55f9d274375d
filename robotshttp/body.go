package robotshttp

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/gunzip"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/printable"
)

const (
	maxHeaderBytes = 64 << 10
	maxGzipLayers  = 3
	gzipBytes      = 48 << 10 // a gzip.Reader, with its window
)

// otherCodings are the registered content codings that a fetch does not decode.
var otherCodings = []string{"aes128gcm", "br", "compress", "dcb", "dcz", "deflate", "exi", "pack200-gzip", "x-compress", "zstd"}

// sizeLimit returns how much of a file p looks at.
func sizeLimit(p robots.Parser) int { return lines.Limit(dialect.Dialect(p.Dialect), p.MaxBytes) }

// readBody returns the text of a response, up to one byte past limit. A body
// that it cannot decode is an error: read as text, it would allow everything.
func readBody(resp *http.Response, limit int, reserve func(bytes int) error) ([]byte, error) {
	// The header stays in memory for as long as the body takes to come.
	size := headerBytes(resp.Header)
	if size > maxHeaderBytes {
		return nil, errors.New("its header is over 64 KiB")
	}
	if resp.Uncompressed {
		size += gzipBytes
	}
	if err := reserve(size); err != nil {
		return nil, err
	}
	body, layers, err := removeGzip(resp.Body, limit, reserve)
	if err != nil {
		return nil, err
	}
	text, err := readAtMost(body, firstBuffer(resp), limit+1, reserve)
	switch {
	case err == nil && len(text) == 0 && layers == 0 && resp.ContentLength > 0:
		return nil, errors.New("its body has a length but no text, as if it had been read already")
	case err != nil || len(text) == 0:
		return nil, err
	}
	for _, coding := range listItems(resp.Header, "Content-Encoding") {
		switch {
		case coding == "identity":
		case (coding == "gzip" || coding == "x-gzip") && layers > 0:
			layers--
		// Servers also put words here that are no coding, such as "UTF-8".
		case slices.Contains(otherCodings, coding) || !strings.HasPrefix(http.DetectContentType(text), "text/"):
			return nil, fmt.Errorf("it is encoded as %s, which cannot be read", printable.Short(coding))
		}
	}
	return text, nil
}

func headerBytes(h http.Header) (size int) {
	const perLine = 64
	for field, values := range h {
		for _, value := range values {
			size += perLine + len(field) + len(value)
		}
	}
	return size
}

// removeGzip removes each layer of gzip. It goes by the first bytes and not by
// Content-Encoding, all of which net/http deletes once it has removed one layer.
func removeGzip(r io.Reader, limit int, reserve func(bytes int) error) (body io.Reader, layers int, err error) {
	for ; ; layers++ {
		start, err := readAtMost(r, len(gunzip.Magic), len(gunzip.Magic), reserve)
		r = io.MultiReader(bytes.NewReader(start), r)
		switch {
		case err != nil:
			return nil, 0, err
		case string(start) != gunzip.Magic:
			return r, layers, nil
		case layers == maxGzipLayers:
			return nil, 0, errors.New("it is compressed too many times over")
		}
		if err := reserve(gzipBytes); err != nil {
			return nil, 0, err
		}
		// Gzip can be endless and yet hold no text. Real text does not grow this much.
		if r, err = gzip.NewReader(io.LimitReader(r, 2*int64(limit)+64<<10)); err != nil {
			return nil, 0, fmt.Errorf("gzip: %w", err)
		}
	}
}

// firstBuffer returns a size that holds most files and the end of their input. A site may claim any length.
func firstBuffer(resp *http.Response) int {
	return int(min(max(resp.ContentLength, 1<<10-1), 32<<10-1)) + 1
}

// readAtMost is io.ReadAll with a limit, which reserves its buffer as that grows from a first size.
func readAtMost(r io.Reader, first, limit int, reserve func(bytes int) error) ([]byte, error) {
	var buf []byte
	for len(buf) < limit {
		if len(buf) == cap(buf) {
			size := max(2*cap(buf), first)
			if size >= limit-1 { // a limit is often one more than a power of two
				size = limit
			}
			if err := reserve(size - cap(buf)); err != nil {
				return nil, err
			}
			buf = append(make([]byte, 0, size), buf...)
		}
		n, err := r.Read(buf[len(buf):cap(buf)])
		if buf = buf[:len(buf)+n]; err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return buf, nil
}
