// This is the test that a site keeps beside its robots.txt.
package site_test

import (
	"testing"

	"github.com/robots/robots/robotstest"
)

func TestRobots(t *testing.T) {
	site := robotstest.File(t, "public/robots.txt")
	site.Disallows("/go/amazon/B0CL6H35DY") // for every named agent, and an unnamed one
	site.For("Googlebot").Allows("/", "/blog/")
	site.LintClean()
}

// TestPolicy proves what the site's owner means, for every URL.
func TestPolicy(t *testing.T) {
	robotstest.File(t, "public/robots.txt").Policy("robots.policy")
}
