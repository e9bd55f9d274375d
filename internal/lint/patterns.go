package lint

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/robots/robots/internal/dialect"
	"github.com/robots/robots/internal/lines"
	"github.com/robots/robots/internal/pattern"
)

// These are tried only on the few patterns that hold one of their marks.
var (
	straySpace     = regexp.MustCompile(`/\s+[^\s/]`)
	severalPaths   = regexp.MustCompile(`[^\s](\s*[,;]\s*|\s+)/[^\s]|[^\s/*][,;]?\s+\*`)
	regexpSyntax   = regexp.MustCompile(`\\[.dw?/+]|\[\^?\w*\w-\w[^\]]*\][+*]|\[\^?\w-\w[^\]]*\]|\([^()|]+\|[^()]+\)|\(\.[*+]\)|/\.\+|[^/]/\.\*|^/\.\*[^/$]`)
	strayAnchor    = regexp.MustCompile(`^[^?]*\w\$.|[^=]\$[^\w({$]`)
	routeSegment   = regexp.MustCompile(`^(:[A-Za-z_]\w*[*+]?|\[\[?(\.\.\.)?\w[\w-]*\]\]?|\{(?:\*\w*|\w+)\}|<\w+(:\w+)?>)([*$]|\.\w+)?$`)
	contentRoute   = regexp.MustCompile(`(?i)slug|handle|^/(products?|blogs?|posts?|articles?|news|category|categories|collections)/[^/]*/?$`)
	rawPercent     = regexp.MustCompile(`%[0-9A-Fa-f]?[^0-9A-Fa-f*$]`)
	percentInWords = regexp.MustCompile(`[A-Za-z]{3}%[G-Zg-z]`)             // as likely a broken %20
	percentPair    = regexp.MustCompile(`%[A-Za-z_]{3,}%|%u[0-9A-Fa-f]{4}`) // a mailer's placeholder or a script's escape, which URLs do hold
)

// A patternFault is what is wrong with a pattern.
type patternFault struct {
	severity Severity
	problem  string
	remedy   string   // the advice; "" if the problem says all
	better   []string // the patterns that were surely meant, if any
}

func checkPatterns(l *linter) {
	for n, value := range l.values(lines.Kind.IsRule) {
		if pattern.Valid(value) && !hasMark(value) || value == "" || l.NotRobots && !pattern.Valid(value) {
			continue
		}
		fault := faultOf(value)
		if host := hostOfRule(value); host != "" {
			fault = l.hostFault(value, host)
		}
		if fault.problem != "" {
			l.Faulty[n] = true
			l.reportPattern(n, value, fault)
		}
	}
}

func (l *linter) reportPattern(n int32, value string, fault patternFault) {
	f := finding(n, fault.severity, "%s %s", quote(value), fault.problem)
	switch {
	case l.silent(n):
	case slices.ContainsFunc(fault.better, func(p string) bool { return hasMark(p) && faultOf(p).problem != "" || !pattern.Valid(p) }):
		l.report(f) // it has a further fault
	case fault.better == nil:
		f.Message = strings.TrimSuffix(f.Message+"; "+fault.remedy, "; ")
		l.report(f)
	case l.table.Kind(n) == lines.Disallow && slices.ContainsFunc(fault.better, l.mayBlockVital):
		l.advise(f, fault.remedy, l.src.setValues(n, fault.better...))
	default:
		l.adviseHarmless(f, fault.remedy, l.src.setValues(n, fault.better...))
	}
}

// mayBlockVital reports whether a pattern matches the home page or another vital URL.
// It is the quick test that spares most edits a trial.
func (l *linter) mayBlockVital(raw string) bool {
	normal, _ := pattern.Normal(raw, dialect.RFC)
	return slices.ContainsFunc(l.src.Vitals(), func(v Vital) bool {
		return strings.Contains(raw, v.marker) && (!l.trials.Spend(64+4*len(v.URL)) || v.matches(normal))
	})
}

func faultOf(value string) patternFault {
	if !pattern.Valid(value) {
		return unrootedFault(value)
	}
	switch body := strings.TrimSuffix(value, "$"); {
	case strings.ContainsAny(body, " \t") && straySpace.MatchString(body):
		return patternFault{Warning, `matches only URLs with a space after that "/"`, `a path has no spaces, and a remark starts with "#"`, nil}
	case strings.ContainsAny(body, " \t,;") && severalPaths.MatchString(body):
		return patternFault{Warning, "is read as one path", "give each path a line of its own", splitPaths(value)}
	case (strings.ContainsAny(body, `\[(`) || strings.Contains(body, "/.*") || strings.Contains(body, "/.+")) && regexpSyntax.MatchString(body):
		return patternFault{Warning, "is not read as a regular expression", `only "*" and a final "$" are special, and all else must be in the URL as written`, nil}
	case strings.Contains(body, "$") && strayAnchor.MatchString(value):
		return patternFault{Warning, `matches only URLs with a real "$" in them`, `"$" means the end of the URL only where it stands last`, nil}
	case strings.Contains(body, "%") && rawPercent.MatchString(body) && !percentPair.MatchString(body):
		if percentInWords.MatchString(body) {
			return patternFault{Warning, `has a "%" that starts no escape`, `a space in a URL is %20, and a real "%" is %25`, nil}
		}
		better := value
		for range 2 { // one match can hide the next, as in "%%"
			better = rawPercent.ReplaceAllStringFunc(better, func(s string) string { return "%25" + s[1:] })
		}
		return rewrite(Warning, `has a "%" that starts no escape, so it misses the well-formed URL, which has %25 there`, better, "write %25 for it")
	case strings.ContainsAny(body, zeroWidth) && asciiOrZeroWidth.MatchString(value):
		return rewrite(Warning, "has an invisible character, so it misses the URL as it looks", withoutInvisible(value), "type it again")
	case strings.ContainsAny(body, ":[{<"):
		return placeholderFault(value)
	}
	return patternFault{}
}

// zeroWidth has the invisible characters that come along with pasted text. In a
// path that is not otherwise ASCII, they may be part of a word.
const zeroWidth = "\u200B\u200C\u200D\u200E\u200F\u2060\uFEFF"

var asciiOrZeroWidth = regexp.MustCompile("^[[:ascii:]" + zeroWidth + "]*$")

func withoutInvisible(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(zeroWidth, r) }), "")
}

func rewrite(severity Severity, problem, better, how string) patternFault {
	return patternFault{severity, problem, write(better, how), []string{better}}
}

// splitPaths returns the paths of a list. One that would match every URL is
// given as "", which is no pattern: it is likelier a slip than an item.
func splitPaths(value string) []string {
	paths := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ';' || lines.IsSpace(r) })
	for i, path := range paths {
		if pattern.Blanket(path) {
			paths[i] = ""
		}
	}
	return paths
}

// placeholderFault finds a route of a web framework, such as "/orders/:id".
func placeholderFault(value string) patternFault {
	segments := strings.Split(value, "/")
	name := ""
	for i, segment := range segments {
		if i == 0 || strings.IndexAny(segment, ":[{<") != 0 || strings.Contains(segment, "search_term_string") {
			continue // that last is in real links, on WordPress sites
		}
		if m := routeSegment.FindStringSubmatch(segment); m != nil {
			name, segments[i] = cmp.Or(name, m[1]), "*"+strings.Trim(m[4], "*$")
		}
	}
	if name == "" {
		return patternFault{}
	}
	better, problem := strings.Join(segments, "/"), fmt.Sprintf("matches only URLs that hold %s itself, since robots.txt has no placeholders", quote(name))
	// Crawlers do pick "/blog/[slug]" out of scripts, and its owner would not want the whole blog blocked.
	if strings.Trim(better, "/*") == "" || contentRoute.MatchString(value) {
		return patternFault{Warning, problem, `"*" would stand for any value, and block every such page`, nil}
	}
	return rewrite(Warning, problem, better, `write "*" for it`)
}

const unrooted = `matches nothing, because it is compared with a path, which starts with "/"`

// unrootedFault is faultOf for a pattern that starts with neither "/" nor "*".
func unrootedFault(value string) patternFault {
	switch bare := strings.Trim(value, `"'“”‘’`); {
	case value[0] == '^' || strings.HasPrefix(value, ".*"):
		return patternFault{Error, unrooted, `rules are not regular expressions, so start with "/" and use only "*" and a final "$"`, nil}
	case bare != value && pattern.Valid(bare):
		return rewrite(Error, unrooted, strings.TrimSpace(bare), "leave out the quotes")
	case bare != value, value[0] == '\\', value[0] <= ' ', value[0] > '~', strings.ContainsAny(value, " \t"), strings.HasPrefix(value, "../"),
		slices.Contains([]string{"all", "everything", "none", "nothing", "yes", "no", "true", "false", "0", "1"}, strings.ToLower(value)):
		return patternFault{Error, unrooted, `a rule takes a bare path such as /folder/, or "/" for the whole site, or nothing for no URL`, nil}
	case strings.HasPrefix(value, "./"):
		return rewrite(Error, unrooted, value[1:], `leave out the "."`)
	case strings.ContainsAny(value[:1], "?&.") || strings.HasSuffix(value, "=") && !strings.ContainsAny(value, "?/"):
		return rewrite(Error, unrooted, "/*"+value, `put "/*" first`)
	}
	return rewrite(Error, unrooted, "/"+value, `put "/" first`)
}

var isMark = [256]bool{' ': true, '\t': true, ',': true, ';': true, '\\': true, '[': true, '(': true, '$': true, '{': true, '<': true, '%': true, ':': true, '.': true,
	0xE2: true, 0xEF: true} // with which the invisible characters start

// hasMark reports whether a valid pattern is worth a closer look.
func hasMark(value string) bool {
	for i := range len(value) - 1 {
		if !isMark[value[i]] {
			continue
		}
		switch next := value[i+1]; value[i] {
		case '.':
			if next == '*' || next == '+' {
				return true
			}
		case ':':
			if i > 0 && value[i-1] == '/' {
				return true
			}
		case '%':
			if !pattern.IsEscape(value[i:]) {
				return true
			}
		default:
			return true
		}
	}
	return false
}
