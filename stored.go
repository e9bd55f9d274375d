package robots

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
)

// docs/stored.md describes both forms. A change to either needs a new version,
// and a reader for each older one.
const (
	storedVersion = 1
	binaryMagic   = "robots"
)

// jsonForm has either Text or Base64.
type jsonForm struct {
	Version   int      `json:"version"`
	Dialect   *Dialect `json:"dialect"`
	Truncated bool     `json:"truncated,omitempty"`
	Text      *string  `json:"text,omitempty"`
	Base64    []byte   `json:"base64,omitempty"`
}

// MarshalJSON returns the file's dialect and text as an object, which every
// later release can read.
func (r Robots) MarshalJSON() ([]byte, error) {
	text, d := r.Text(), r.Dialect()
	form := jsonForm{Version: storedVersion, Dialect: &d, Truncated: r.Truncated(), Text: &text}
	// encoding/json would replace invalid UTF-8, and some databases refuse a NUL in JSON.
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		form.Text, form.Base64 = nil, []byte(text)
	}
	return json.Marshal(form)
}

// UnmarshalJSON reads what MarshalJSON wrote. Anything else, such as {}, is an
// error and leaves r as it was. No other goroutine may be using r.
func (r *Robots) UnmarshalJSON(data []byte) error {
	var form jsonForm
	err := json.Unmarshal(data, &form)
	if form.Version > storedVersion { // a newer form may be why it failed
		return newerVersion(form.Version)
	}
	switch {
	case err != nil:
		return fmt.Errorf("robots: not a stored robots.txt: %w", err)
	case form.Version < 1 || form.Dialect == nil || (form.Text == nil) == (form.Base64 == nil):
		return errors.New(`robots: not a stored robots.txt: it needs "version", "dialect", and either "text" or "base64"`)
	case form.Text == nil:
		return r.restore(string(form.Base64), *form.Dialect, form.Truncated)
	}
	return r.restore(*form.Text, *form.Dialect, form.Truncated)
}

// MarshalBinary is like [Robots.MarshalJSON], but quicker and with a checksum.
// encoding/gob uses it.
func (r Robots) MarshalBinary() ([]byte, error) { return r.AppendBinary(nil) }

// AppendBinary appends what [Robots.MarshalBinary] returns to b.
func (r Robots) AppendBinary(b []byte) ([]byte, error) {
	start, truncated := len(b), byte(0)
	if r.Truncated() {
		truncated = 1
	}
	b = append(append(b, binaryMagic...), storedVersion, byte(r.Dialect()), truncated)
	b = append(b, r.Text()...)
	return binary.BigEndian.AppendUint32(b, crc32.ChecksumIEEE(b[start:])), nil
}

// UnmarshalBinary reads what MarshalBinary wrote. Anything else is an error and
// leaves r as it was. No other goroutine may be using r.
func (r *Robots) UnmarshalBinary(data []byte) error {
	const fields = 3
	rest, ok := bytes.CutPrefix(data, []byte(binaryMagic))
	if !ok || len(rest) < fields+crc32.Size {
		return errors.New("robots: not a stored robots.txt")
	}
	version, d, truncated := int(rest[0]), Dialect(rest[1]), rest[2]
	if version > storedVersion {
		return newerVersion(version)
	}
	end := len(data) - crc32.Size
	if crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) || version < 1 || d > Google || truncated > 1 {
		return errors.New("robots: the stored robots.txt is cut or damaged")
	}
	return r.restore(string(rest[fields:len(rest)-crc32.Size]), d, truncated == 1)
}

func newerVersion(version int) error {
	return fmt.Errorf("robots: the stored robots.txt has version %d, and this release reads up to %d", version, storedVersion)
}

// restore gives r a new file, so that groups from its old one stay as they are.
func (r *Robots) restore(text string, d Dialect, truncated bool) error {
	if r == nil {
		return errors.New("robots: cannot unmarshal into a nil *Robots; if a struct embeds it, give it a field name")
	}
	if len(text) > lines.MaxText {
		return errors.New("robots: the stored robots.txt is longer than any that a Parser reads")
	}
	r.file = &group.File{Truncated: truncated}
	r.file.Table.Parse(text, d.internal())
	return nil
}

// With no methods, encoding/json would turn a Group into {}, and that into one that allows everything.
var errStoredGroup = errors.New("robots: a Group cannot be stored; store its Robots")

// MarshalJSON returns an error: store the [Robots], and ask that for the group.
func (*Group) MarshalJSON() ([]byte, error) { return nil, errStoredGroup }

// UnmarshalJSON returns an error, as [Group.MarshalJSON] does.
func (*Group) UnmarshalJSON([]byte) error { return errStoredGroup }
