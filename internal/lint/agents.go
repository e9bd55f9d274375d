package lint

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robots/robots/internal/agent"
	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
	"github.com/robots/robots/internal/printable"
)

// longList is the number of agents from which a file is taken to hold a block
// list that was copied from somewhere. Its odd names are not the owner's slips.
const longList = 20

// An agentLine is a User-agent line, split after its token.
type agentLine struct {
	n                  int32
	value, token, rest string
}

func checkAgents(l *linter) {
	var useless tally // lines that name no crawler, and are not worth correcting
	for n, value := range l.values(func(k lines.Kind) bool { return k == lines.Agent }) {
		token := agent.FromLine(value, dialect.RFC)
		a := agentLine{n, value, token, value[len(token):]}
		next, _ := utf8.DecodeRuneInString(a.rest)
		switch {
		case token == "" || agent.IsBrowserStyle(value):
			if l.Faulty[n] = true; !l.checkHiddenName(a) && !l.silent(n) {
				useless.add(n)
			}
		case a.rest == "":
			l.checkNearMiss(a)
		case next > unicode.MaxASCII && (unicode.IsLetter(next) || unicode.In(next, unicode.Dash, unicode.Mark, unicode.Cf)):
			l.reportCutName(a)
		case strings.Contains(strings.TrimRight(a.rest, ","), ",") && !strings.ContainsAny(a.rest, "([;:") && !strings.Contains(a.rest, " - "):
			l.reportList(a, strings.Split(strings.TrimRight(value, ","), ","))
		case strings.HasPrefix(strings.TrimPrefix(a.rest, "."), "*"):
			l.reportWildcard(a)
		case !l.checkLaterWords(a):
			l.checkNearMiss(a)
		}
	}
	if useless.count > 0 {
		l.report(finding(useless.first, Info, "crawlers match a name, not a header or a pattern, so this line%s reaches none", useless.others()))
	}
}

// rename reports a finding whose remedy is to write other names on a User-agent line.
func (l *linter) rename(f Finding, remedy string, names ...string) {
	// A crawler that gains a group stops reading "*".
	isNew := func(name string) bool { return name != agent.Any && l.file.Lookup(name) == nil }
	if slices.ContainsFunc(names, isNew) && l.starDisallows && !l.blockHasBlanket(f.Line) {
		remedy += ", and repeat the rules of * in this group, since a crawler that it names reads no other"
	}
	l.advise(f, remedy, l.src.setValues(f.Line, names...))
}

// checkHiddenName reports a header or a pattern if its owner would want to
// correct it, and returns whether it did.
func (l *linter) checkHiddenName(a agentLine) bool {
	bare := strings.Trim(a.value, `*^$+:/."' `)
	name, isShort := agent.FromHeader(bare), len(l.file.Groups()) < longList
	f := finding(a.n, Warning, "%s names no crawler", quote(a.value))
	if a.token != "" {
		f.Message = `crawlers match their name and not their whole header, and this line names "Mozilla"`
	} else if strings.HasPrefix(a.value, "*") {
		f.Message += `, because "*" works only alone`
	}
	switch {
	case bare == "" && strings.Contains(a.value, "*"):
		l.rename(f, `write "*", which puts these rules in force for every unnamed crawler`, agent.Any)
	case name != "" && l.file.Lookup(name) != nil:
		return false
	case agent.Lookup(name).Token != "", isShort && agent.SoundsLikeCrawler(name) && !strings.Contains(bare, ","):
		l.rename(f, write(name, "write only its name"), name)
	case isShort && a.token == "":
		f.Message += `; a name is written in full and starts with a letter, and "*" stands for all others`
		l.report(f)
	default:
		return false
	}
	return true
}

func (l *linter) reportCutName(a agentLine) {
	l.Faulty[a.n] = true
	f := finding(a.n, Warning, "a name is ASCII, so crawlers read %s only as far as %s", quote(a.value), quote(a.token))
	// Word processors turn a hyphen into a dash.
	name := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Dash, r) {
			return '-'
		}
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, a.value)
	if agent.FromLine(name, dialect.RFC) == name {
		l.rename(f, write(name, "use a plain hyphen"), name)
		return
	}
	f.Message += "; use the token that its operator documents"
	l.report(f)
}

func (l *linter) reportList(a agentLine, names []string) {
	f := finding(a.n, Warning, "crawlers read only the first name, %s", quote(a.token))
	for i := range names {
		if names[i] = strings.TrimSpace(names[i]); names[i] == "" || agent.FromLine(names[i], dialect.RFC) != names[i] {
			f.Message += "; a User-agent line has one name"
			l.report(f)
			return
		}
	}
	l.rename(f, "give each name its own User-agent line", names...)
}

func (l *linter) reportWildcard(a agentLine) {
	f := finding(a.n, Info, "a name has no wildcards, so this line reaches only a crawler named exactly %s", quote(a.token))
	// "Wget*" does reach Wget, but "Google*" does not reach Googlebot.
	if strings.Trim(a.rest, ".*") == "" && !agent.IsStem(a.token) && a.token != agent.Any {
		l.adviseHarmless(f, `remove the "*"`, l.src.setValues(a.n, a.token))
		return
	}
	f.Severity, f.Message = Warning, f.Message+"; each crawler needs its name in full"
	l.report(f)
}

// checkLaterWords finds a crawler that a space keeps from being named:
// "AhrefsBot SemrushBot" or "Googlebot Image". Other names with spaces are
// common in block lists, and their owners can do no better.
func (l *linter) checkLaterWords(a agentLine) bool {
	if a.rest[0] > ' ' || len(a.rest) > 1000 || strings.ContainsAny(a.rest, "(/") {
		return false
	}
	isMissed := func(name string) bool { return name != "" && l.file.Lookup(name) == nil }
	words := strings.Fields(a.value)
	meant := agent.Lookup(strings.Join(words, "-")).Token
	// "GPT Bot" fails to block. "Yandex Bot" works by its first word, and "Facebook Bot" among the welcome is for previews.
	if joined := agent.Lookup(strings.Join(words, "")); meant == "" && !agent.Same(joined.Fallback, a.token) && l.blockHasBlanket(a.n) {
		meant = joined.Token
	}
	if isMissed(meant) {
		l.Faulty[a.n] = !l.silent(a.n)
		l.rename(finding(a.n, Warning, "crawlers read only the first word, so this line names %s and not %s", quote(a.token), meant), write(meant, ""), meant)
		return true
	}
	for _, word := range words[1:] {
		if isMissed(word) && (agent.Lookup(word).Token != "" || agent.SoundsLikeCrawler(word) && agent.SoundsLikeCrawler(a.token)) {
			f := finding(a.n, Warning, "crawlers read only the first word, %s, so this line does not name %s", quote(a.token), printable.Short(word))
			names := slices.DeleteFunc(words, func(w string) bool {
				return w != a.token && (agent.FromLine(w, dialect.RFC) != w || agent.Lookup(w).Token == "" && !agent.SoundsLikeCrawler(w))
			})
			if slices.Contains(names, word) {
				l.rename(f, "give each name its own User-agent line", names...)
				return true
			}
			break
		}
	}
	return false
}

func (l *linter) checkNearMiss(a agentLine) {
	// A file that names the crawler too is only being thorough.
	if name := agent.Meant(a.token); name != "" && l.file.Lookup(name) == nil {
		l.Faulty[a.n] = !l.silent(a.n)
		l.rename(finding(a.n, Warning, "%s looks like a misspelling, and %s will not obey it", quote(a.token), name).about(a.token), write(name, ""), name)
	}
}

// blockOf returns the block that has line n among its User-agent lines or its rules.
func (l *linter) blockOf(n int32) lines.Block {
	i, _ := slices.BinarySearchFunc(l.table.Blocks, n, func(b lines.Block, n int32) int { return cmp.Compare(b.End, n+1) })
	return l.table.Blocks[i]
}

// blockHasBlanket reports whether the first rule in the block of line n disallows every URL.
func (l *linter) blockHasBlanket(n int32) bool {
	b := l.blockOf(n)
	return b.FirstRule < b.End && l.table.Kind(b.FirstRule) == lines.Disallow && pattern.Blanket(l.table.Value(b.FirstRule))
}
