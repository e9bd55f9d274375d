package robotshttp

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"slices"
	"time"
)

// This file has the format of a saved Cache, which docs/stored.md describes. A
// change to it needs a new version, and a reader for each older one.
const (
	savedMagic   = "robotshttp cache "
	savedVersion = 1
)

// A record is written as its kind, its numbers and its strings. Times in it are
// relative to the moment of saving, so a step of the wall clock before then changes nothing.
type record interface {
	fields() (kind byte, numbers []*int64, strings []*[]byte)
}

const (
	headKind = 'H'
	paceKind = 'P'
	copyKind = 'C'
	endKind  = 'E' // followed by a checksum
)

type savedHead struct {
	seconds, nanoseconds int64 // since 1970
	dialect, sizeLimit   int64 // of the Parser
}

func (h *savedHead) fields() (byte, []*int64, []*[]byte) {
	return headKind, []*int64{&h.seconds, &h.nanoseconds, &h.dialect, &h.sizeLimit}, nil
}

type savedPace struct {
	last, owed, remember, pausedUntil time.Duration
	active, refusals                  int64
	scheme, host                      []byte
}

func (p *savedPace) fields() (byte, []*int64, []*[]byte) {
	return paceKind,
		[]*int64{(*int64)(&p.last), (*int64)(&p.owed), (*int64)(&p.remember), (*int64)(&p.pausedUntil), &p.active, &p.refusals},
		[]*[]byte{&p.scheme, &p.host}
}

// A savedCopy has either a file or a cause.
type savedCopy struct {
	fetched, expires, lifetime, unpacedUntil time.Duration
	status, failures, timedOut               int64

	scheme, host, header, token []byte
	address, etag, lastModified []byte
	cause, file                 []byte
}

func (c *savedCopy) fields() (byte, []*int64, []*[]byte) {
	return copyKind,
		[]*int64{(*int64)(&c.fetched), (*int64)(&c.expires), (*int64)(&c.lifetime), (*int64)(&c.unpacedUntil), &c.status, &c.failures, &c.timedOut},
		[]*[]byte{&c.scheme, &c.host, &c.header, &c.token, &c.address, &c.etag, &c.lastModified, &c.cause, &c.file}
}

// An encoder keeps its first error for end.
type encoder struct {
	out io.Writer
	w   *bufio.Writer
	sum hash.Hash32
	err error
}

func newEncoder(w io.Writer) *encoder {
	e := &encoder{out: w, sum: crc32.NewIEEE()}
	e.w = bufio.NewWriterSize(io.MultiWriter(w, e.sum), 64<<10)
	_, e.err = fmt.Fprintf(e.w, "%s%d\n", savedMagic, savedVersion)
	return e
}

func (e *encoder) write(r record) {
	kind, numbers, strings := r.fields()
	b := append(e.w.AvailableBuffer(), kind)
	for _, n := range numbers {
		b = binary.AppendVarint(b, *n)
	}
	for _, s := range strings {
		b = append(binary.AppendVarint(b, int64(len(*s))), *s...)
	}
	_, e.err = e.w.Write(b)
}

func (e *encoder) end() error {
	e.w.Write([]byte{endKind})
	if err := e.w.Flush(); err != nil {
		return err
	}
	return binary.Write(e.out, binary.BigEndian, e.sum.Sum32())
}

var (
	errNotSaved = errors.New("the input is not a saved Cache")
	errCut      = errors.New("the input is cut short")
	errDamaged  = errors.New("the input is damaged")
)

// A decoder reads records, and keeps the checksum of all that it has read.
type decoder struct {
	r         *bufio.Reader
	sum       uint32
	maxRecord int
	raw       []byte // the record that is being read
}

func newDecoder(r io.Reader, maxRecord int) (*decoder, error) {
	d := &decoder{r: bufio.NewReaderSize(r, 64<<10), maxRecord: maxRecord}
	start, err := d.r.Peek(len(savedMagic) + len("999\n"))
	line, _, whole := bytes.Cut(start, []byte("\n"))
	var version int
	_, notOurs := fmt.Sscanf(string(line), savedMagic+"%d", &version)
	startsLikeOurs := notOurs == nil || bytes.HasPrefix([]byte(savedMagic), start)
	switch {
	case !whole && err != nil && (startsLikeOurs || !errors.Is(err, io.EOF)):
		return nil, cutIfEnded(err)
	case !whole || notOurs != nil || version < 1:
		return nil, errNotSaved
	case version > savedVersion:
		return nil, fmt.Errorf("the input has version %d, and this release reads up to %d", version, savedVersion)
	}
	return d, d.take(len(line) + 1)
}

func cutIfEnded(err error) error {
	if err == io.EOF || err == io.ErrUnexpectedEOF { //nolint:errorlint // readers return these as they are
		return errCut
	}
	return err
}

// take adds the next n bytes to d.raw. It makes room as they come, since n may be damaged.
func (d *decoder) take(n int) error {
	for n > 0 {
		b, err := d.r.Peek(min(n, d.r.Size()))
		if err != nil {
			return cutIfEnded(err)
		}
		d.raw, n = append(d.raw, b...), n-len(b)
		_, _ = d.r.Discard(len(b)) // which cannot fail after Peek
	}
	return nil
}

func (d *decoder) number() (int64, error) {
	b, err := d.r.Peek(binary.MaxVarintLen64)
	switch n, size := binary.Varint(b); {
	case size > 0:
		return n, d.take(size)
	case size == 0 && err != nil:
		return 0, cutIfEnded(err)
	}
	return 0, errDamaged
}

// next reads the next record into r, if it is of r's kind. Its strings are good until the next call.
func (d *decoder) next(r record) (found bool, err error) {
	kind, numbers, strings := r.fields()
	if found, err = d.start(kind); !found {
		return false, err
	}
	for _, n := range numbers {
		if *n, err = d.number(); err != nil {
			return false, err
		}
	}
	for _, s := range strings {
		size, err := d.number()
		switch {
		case err != nil:
			return false, err
		case size < 0:
			return false, errDamaged
		case size > int64(d.maxRecord-len(d.raw)):
			return false, fmt.Errorf("the input is damaged, or has a copy too large for this Cache: %d bytes", size)
		}
		if err := d.take(int(size)); err != nil {
			return false, err
		}
		*s = slices.Clip(d.raw[len(d.raw)-int(size):])
	}
	return true, nil
}

// start begins the next record, if it is of some kind.
func (d *decoder) start(kind byte) (found bool, err error) {
	d.sum, d.raw = crc32.Update(d.sum, crc32.IEEETable, d.raw), d.raw[:0]
	if b, err := d.r.Peek(1); err != nil || b[0] != kind {
		return false, cutIfEnded(err)
	}
	return true, d.take(1)
}

// end checks that the input ends here, and that all of it is as it was written.
func (d *decoder) end() error {
	found, err := d.start(endKind)
	if err != nil {
		return err
	}
	sum := crc32.Update(d.sum, crc32.IEEETable, d.raw)
	rest, err := d.r.Peek(crc32.Size + 1)
	switch {
	case found && len(rest) < crc32.Size, err != nil && !errors.Is(err, io.EOF):
		return cutIfEnded(err)
	case !found || len(rest) > crc32.Size || binary.BigEndian.Uint32(rest) != sum:
		return errDamaged
	}
	return nil
}
