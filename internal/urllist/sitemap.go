package urllist

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/robots/robots/internal/printable"
)

// readSitemap reads each <loc> of a <urlset> or a <sitemapindex> (sitemaps.org).
func (l *list) readSitemap() error {
	const (
		locDepth = 3  // <urlset><url><loc>; the <image:loc> of a page lies deeper
		maxDepth = 32 // the decoder keeps every open element
	)
	d := xml.NewDecoder(l.text)
	// The protocol allows only UTF-8, and the decoder reports bytes that are not.
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var (
		depth, openLoc int // openLoc is the depth of the <loc> being read, or 0
		entry          Entry
		text           []byte
	)
	for {
		if openLoc == 0 {
			l.budget.renew()
		}
		token, err := d.Token()
		switch t := token.(type) {
		case nil:
			if errors.Is(err, io.EOF) {
				return nil
			} else if errors.Is(err, errTooLong) {
				return fmt.Errorf("an element is %w", err)
			}
			return err
		case xml.Directive: // few pages are XML beyond this point
			if strings.HasPrefix(strings.ToLower(string(t)), "doctype html") {
				return notSitemap("html")
			}
		case xml.StartElement:
			switch depth++; {
			case depth == 1:
				if entry.inIndex = t.Name.Local == "sitemapindex"; !entry.inIndex && t.Name.Local != "urlset" {
					return notSitemap(t.Name.Local)
				}
			case depth > maxDepth:
				return fmt.Errorf("its elements are nested over %d deep", maxDepth)
			case depth <= locDepth && strings.EqualFold(t.Name.Local, "loc"):
				entry.Line, _ = d.InputPos()
				openLoc, text = depth, text[:0]
			}
		case xml.CharData:
			if openLoc != 0 {
				text = append(text, t...)
			} else if depth == 0 && trim(string(t)) != "" {
				return fmt.Errorf(`"%s" stands outside the sitemap`, printable.Short(trim(string(t))))
			}
		case xml.EndElement:
			if depth--; depth < openLoc {
				entry.Text, openLoc = trim(string(text)), 0
				if err := l.add(entry); err != nil {
					return err
				}
			}
		}
	}
}

func notSitemap(root string) error {
	if strings.EqualFold(root, "html") {
		return errors.New("it is a web page, not a sitemap")
	}
	return fmt.Errorf("it starts with <%s>, and a sitemap with <urlset> or <sitemapindex>", printable.Short(root))
}
