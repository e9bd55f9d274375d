package audit

import (
	"bytes"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/pattern"
)

// A request is a readable line of a log. Its fields may point into the buffer
// that the line was read to, so that a browser's line costs no allocation.
type request struct {
	time      timestamp
	host      []byte // empty if the log has none
	client    []byte
	target    []byte // as it was sent, with the log's escapes undone
	userAgent []byte
}

// targetOf returns the middle of a request line such as "GET /a HTTP/1.1". Servers log
// malformed requests too, so the target may hold spaces and the version may be missing.
func targetOf(requestLine []byte) []byte {
	target := requestLine[bytes.IndexByte(requestLine, ' ')+1:]
	if i := bytes.LastIndexByte(target, ' '); i >= 0 && bytes.HasPrefix(target[i:], []byte(" HTTP/")) {
		return target[:i]
	}
	return target
}

// isFetch is false for "OPTIONS *", for CONNECT, and for noise that a server logs as a request.
func (r *request) isFetch() bool {
	return bytes.HasPrefix(r.target, []byte("/")) || bytes.Contains(r.target, []byte("://"))
}

// path returns the path and query of a fetch. Spaces and bytes outside ASCII are
// percent-encoded: the matcher would take a no-break space at the end for padding.
func (r *request) path() string {
	path := string(r.target)
	if slices.ContainsFunc(r.target, needsEncoding) {
		var encoded []byte
		for _, c := range r.target {
			if needsEncoding(c) {
				encoded = fmt.Appendf(encoded, "%%%02X", c)
			} else {
				encoded = append(encoded, c)
			}
		}
		path = string(encoded)
	}
	if path[0] != '/' { // a whole URL, as a proxy is sent
		return "/" + strings.TrimPrefix(pattern.Target(path, dialect.RFC), "/")
	}
	return path
}

func needsEncoding(c byte) bool { return c <= ' ' || c > '~' }

// address returns the client's IP address, if that is what the log has.
func (r *request) address() (netip.Addr, bool) {
	address, err := netip.ParseAddr(string(hostname(r.client)))
	return address.Unmap().WithZone(""), err == nil
}

// hostname strips a host or an address of its port, brackets and final dot.
func hostname(host []byte) []byte {
	if inner, ok := bytes.CutPrefix(host, []byte("[")); ok {
		host, _, _ = bytes.Cut(inner, []byte("]"))
	} else if name, port, _ := bytes.Cut(host, []byte(":")); bytes.IndexByte(port, ':') < 0 { // or else it is IPv6
		host = name
	}
	return bytes.TrimSuffix(host, []byte("."))
}
