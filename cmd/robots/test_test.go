package main

import (
	"testing"

	"github.com/robots/robots"
)

func TestPolicies(t *testing.T) {
	const policy = "\ndisallow * /go/*\n"
	equal(t, "a policy that holds", robotsWith(policy, "test", samples+"affiliate-mended.txt", "-"), result{})
	robotsWith(policy, "test", shop, "-").expect(t, 1, "<stdin>:2: error: Googlebot may fetch /go/; in "+shop+" it is allowed by line 5", `add "Disallow: /go/"`)
	robotsWith("disallow @search /go/*", "test", shop, "-").expect(t, 1, "Googlebot, Googlebot-Image, Googlebot-News and 2 more may", "agents: ")
	robotsWith(policy, "test", "-format", "github", shop, "-").expect(t, 1, "::error file=<stdin>,line=2,title=policy::Googlebot may")
	robotsWith(policy, "test", "-format", "sarif", shop, "-").expect(t, 1, `"ruleId":"policy"`, `"id":"policy"`, "docs/policies.md", `"startLine":2`, `"executionSuccessful":true`)
	rows := decode[[]robots.Violation](t, robotsWith(policy, "test", "-format", "json", shop, "-"))
	if len(rows) != 1 || rows[0].Line != 2 || rows[0].URL != "/go/" || rows[0].Decision.Rule.Line != 5 || rows[0].Remedy == "" {
		t.Errorf("got %+v", rows)
	}
	robotsWith("disallow @user-fetch /go/*\nallow APIs-Google,YandexCalendar /*", "test", shop, "-").expect(t, 0, "documented to ignore robots.txt: FeedFetcher-Google")
	robotsWith("\xFF\xFE#\x00\n\x00", "test", "-", samples+"news.policy").expect(t, 1, "UTF-16")

	robotsWith("", "test", shop).expect(t, 2, "needs a robots.txt, and a policy")
	robotsWith("", "test", "-format", "sarif", shop, "-").expect(t, 2, "<stdin>: the policy is empty", `"executionSuccessful":false`)
	robotsWith("<html>", "test", "-", samples+"news.policy").expect(t, 2, "no robots.txt: this is a web page")
	robotsWith("", "test", "none.txt", samples+"news.policy").expect(t, 2, "none.txt")
}
