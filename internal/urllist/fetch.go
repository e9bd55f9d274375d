package urllist

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/robots/robots/internal/printable"
	"github.com/robots/robots/robotshttp"
)

// The protocol's limits on a sitemap or an index. They keep a site from sending a list without end.
const (
	maxSitemapEntries = 50_000
	maxSitemapBytes   = 50 << 20 // once unzipped
)

var (
	errTooManyEntries = errors.New("it has over 50,000 entries, the limit for a sitemap; to check it anyway, save it and give the file")
	errTooManyBytes   = errors.New("it is over 50 MiB, the limit for a sitemap; to check it anyway, save it and give the file")
)

// Fetch returns the entries of the list at an http(s) address. For a sitemap
// index they are those of each sitemap that it names. Nothing is asked of any
// other site, and what cannot be followed is an error.
func (o Options) Fetch(address string) Entries {
	return func(yield func(Entry, error) bool) {
		// The index is read to its end first, or its connection would time out meanwhile.
		var sitemaps []Entry
		for e, err := range o.fetch(address) {
			if err == nil && e.inIndex {
				sitemaps = append(sitemaps, e)
			} else if !yield(e, err) {
				return
			}
		}
		empty := len(sitemaps) > 0
		for _, sitemap := range sitemaps {
			if !sameSite(address, sitemap.Text) {
				yield(Entry{}, sitemap.errorf("%s is not on this site; to check it, give its address", printable.Short(sitemap.Text)))
				return
			}
			for e, err := range o.fetch(sitemap.Text) {
				if errors.Is(err, errNoURL) { // generators list a sitemap for each kind of page, used or not
					continue
				}
				if e.inIndex {
					e, err = Entry{}, sitemap.errorf("%s is an index too, which an index may not name; to check it, give its address", e.List)
				}
				if empty = false; !yield(e, err) || err != nil && e.Text == "" {
					return
				}
			}
		}
		if empty {
			yield(Entry{}, fmt.Errorf("the sitemaps of %s have %w", address, errNoURL))
		}
	}
}

// fetch returns the entries at one address.
func (o Options) fetch(address string) Entries {
	return func(yield func(Entry, error) bool) {
		resp, err := o.get(address)
		if err != nil {
			yield(Entry{}, err)
			return
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			yield(Entry{}, fmt.Errorf("%s answered %d", address, resp.StatusCode))
			return
		}
		o.read(address, resp.Body, true)(yield)
	}
}

func (o Options) get(address string) (*http.Response, error) {
	const maxRedirects = 10
	req, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if req.URL.User != nil {
		return nil, errors.New("crawlers send no credentials; save the list and give its path")
	}
	req.Header.Set("User-Agent", o.UserAgent)
	client := http.Client{Timeout: 2 * time.Minute, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if !sameSite(address, next.URL.String()) {
			return fmt.Errorf("%s redirects to this other site; to check it, give its address", address)
		}
		if len(via) > maxRedirects {
			return errors.New("it redirects too many times")
		}
		return nil
	}}
	return client.Do(req)
}

// sameSite reports whether two addresses have one host and port. The scheme and
// a leading "www." may differ, since sites redirect between those.
func sameSite(a, b string) bool {
	host := func(address string) string {
		origin, _ := robotshttp.Origin(address)
		u, err := url.Parse(origin)
		if err != nil {
			return ""
		}
		return strings.TrimPrefix(u.Host, "www.")
	}
	return host(a) != "" && host(a) == host(b)
}

// sizeLimit fails past maxSitemapBytes, where an io.LimitReader would seem to end.
type sizeLimit struct {
	r    io.Reader
	read int
}

func (s *sizeLimit) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	if s.read += n; s.read > maxSitemapBytes {
		return 0, errTooManyBytes
	}
	return n, err
}
