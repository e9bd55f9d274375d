package lines

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/robots/robots/internal/dialect"
)

const (
	// DefaultMaxBytes is how much of a file is read unless the caller sets a limit.
	DefaultMaxBytes = 2 << 20

	// GoogleMaxBytes is how much Google reads, and the least that any crawler must (RFC 9309, 2.5).
	GoogleMaxBytes = 500 << 10
)

// Limit returns how many bytes of a file to read, given those asked for: zero or less for the dialect's default.
func Limit(d dialect.Dialect, maxBytes int) int {
	switch {
	case maxBytes > 0:
		return min(maxBytes, MaxBytes)
	case d == dialect.Google:
		return GoogleMaxBytes
	}
	return DefaultMaxBytes
}

// Text returns a copy of the whole lines within the first limit bytes of data, as UTF-8.
func Text(data []byte, d dialect.Dialect, limit int) (_ string, truncated bool) {
	// One byte more shows whether the last line is whole.
	text, truncated := data[:min(len(data), limit+1)], len(data) > limit
	if d == dialect.RFC && IsUTF16(text) {
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // replaces what it cannot decode
	}
	if truncated {
		text = text[:bytes.LastIndexAny(text, "\r\n")+1]
	}
	return string(text), truncated
}

// IsUTF16 reports whether data starts with a UTF-16 byte order mark.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xFF\xFE")) || bytes.HasPrefix(data, []byte("\xFE\xFF"))
}
