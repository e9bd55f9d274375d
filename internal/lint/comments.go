package lint

import (
	"regexp"
	"strings"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/group"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// What an owner's comments say. A comment counts only if it is plain: any word that could turn its meaning rules it out.
var (
	saysAllowed    = regexp.MustCompile(`(?i)^[#\s]*(allow|disallow\s*:)`)
	saysEverything = regexp.MustCompile(`(?i)\b(allow|access|crawl|index)\b.*\beverything\b|\b(full|complete|unrestricted|unlimited) access\b`)
	saysBlock      = regexp.MustCompile(`(?i)\b(block|ban|exclude|disallow)(s|ed|d|ned|ing)?\b`)
	saysOtherwise  = regexp.MustCompile(`(?i)\b(except\w*|but|else|other|not?|don.?t|can.?t|cannot|never|apart|aside|besides|excluding|outside|without|unless|minus)\b`)
	saysOnePart    = regexp.MustCompile(`(?i)\b(ai|llms?|train\w*|gemini|copilot|images?|photos?|pictures?|videos?|news|ads?|adsense|shopping|pdfs?|cache|folders?|director\w+|sections?|pages?)\b`)
	saysAgent      = regexp.MustCompile(`(?i)^[#\s]*user-agent\s*:\s*[^*\s]`)
)

// commentedPaths returns the paths that comments in g's blocks say are let in:
// "User-agent: Applebot # Allow /tickets", or a Disallow that is commented out.
// It also reports whether one lets in all paths, as "# Allow everything" does.
func (l *linter) commentedPaths(g *group.Group) (paths map[string]bool, all bool) {
	const stepsPerLine, stepsPerByte = 64, 256 // of a comment, for the regular expressions
	if !l.src.hasComments {
		return nil, false
	}
	paths, doubt := map[string]bool{}, false
	for _, a := range g.AgentLines() {
		b := l.table.Blocks[a.Block]
		// The comments right above a User-agent line are about its block.
		start, end := l.src.CommentsAbove(b.Start), b.End
		if end <= l.table.Len() {
			end = l.src.CommentsAbove(end)
			l.search.Spend(stepsPerLine * int(b.End-end))
		}
		for n := start; n < end && !l.search.Spent(); n++ {
			line := l.src.Line(n)
			if !l.search.Spend(stepsPerLine+len(line.Text)+stepsPerByte*len(line.Comment)) || line.Comment == "" {
				continue
			}
			all = all || saysEverything.MatchString(line.Comment)
			doubt = doubt || saysOtherwise.MatchString(line.Comment) || saysBlock.MatchString(line.Comment)
			if !saysAllowed.MatchString(line.Comment) {
				continue
			}
			for word := range strings.FieldsFuncSeq(line.Comment, func(r rune) bool { return strings.ContainsRune(" \t:;,\"'", r) }) {
				if pattern.Valid(word) {
					paths[barePath(word)] = true
				} else if saysOtherwise.MatchString(word) { // "Allow /a, but not /b"
					break
				}
			}
		}
	}
	return paths, all && !doubt && !g.HasDisallow()
}

// commentsSayBlock reports whether the comments on g's first line, or right above it, say to block its crawler.
func (l *linter) commentsSayBlock(g *group.Group) bool {
	var comments string
	for n := max(l.src.CommentsAbove(g.Line()), g.Line()-5); n <= g.Line(); n++ {
		comments += " " + strings.ToLower(l.src.Line(n).Comment)
	}
	// "Block Google's AI" above Googlebot's name is the very slip to look for.
	return strings.Contains(comments, strings.TrimSuffix(agent.Key(g.Token()), "bot")) &&
		saysBlock.MatchString(comments) && !saysOnePart.MatchString(comments) && !saysOtherwise.MatchString(comments)
}

// commentedAgentAbove returns the line of a User-agent that was commented out
// between rule n and an earlier rule of its block, or 0.
func (l *linter) commentedAgentAbove(n int32) int32 {
	if !l.src.hasComments || n == l.blockOf(n).FirstRule {
		return 0
	}
	for at := n - 1; l.table.Kind(at) == lines.None; at-- {
		if saysAgent.MatchString(l.src.Line(at).Comment) {
			return at
		}
	}
	return 0
}
