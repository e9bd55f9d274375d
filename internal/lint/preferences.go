package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robots/robots/internal/record"
)

// A vocabulary is the labels and values of Content-Signal or Content-Usage.
// The two records say the same things in different words, and owners mix them up.
type vocabulary struct {
	labels  [3]string // for search, for answers and for training
	yes, no string
	isExact bool // upper case, or a space round "=", makes the whole record unreadable (RFC 9651)
}

var (
	contentSignal = vocabulary{[3]string{"search", "ai-input", "ai-train"}, "yes", "no", false}
	contentUsage  = vocabulary{record.UsageLabels, "y", "n", true}
)

// accepts reports whether crawlers can use a record's value. Unknown labels are skipped, and no fault.
func (v *vocabulary) accepts(value string) bool {
	corrected, ok := v.correct(value)
	return ok && corrected == ""
}

// correct returns a value with its mistaken labels and answers put right, or ""
// if it has none. It is not ok if that takes a guess.
func (v *vocabulary) correct(value string) (corrected string, ok bool) {
	isUnreadable := func(value string) bool {
		_, preferences := record.CutUsagePath(value)
		_, ok := record.Usage(preferences)
		return v.isExact && !ok
	}
	changed := isUnreadable(value)
	if v.isExact {
		value = withoutParameters.ReplaceAllString(value, "")
	}
	path, signals, ok := record.Signals(value)
	changed = changed || v.isExact && strings.ToLower(value[len(path):]) != value[len(path):]
	items := make([]string, len(signals))
	for i, s := range signals {
		meant := s
		if topic := topicOf(s.Label); topic >= 0 {
			switch meant.Label = v.labels[topic]; s.Value {
			case "yes", "y", "true", "allow":
				meant.Value = v.yes
			case "no", "n", "false", "disallow":
				meant.Value = v.no
			default:
				ok = false
			}
		}
		changed, items[i] = changed || meant != s, meant.Label+"="+meant.Value
	}
	if !ok || !changed {
		return "", ok
	}
	if corrected = strings.TrimSpace(path + " " + strings.Join(items, ", ")); isUnreadable(corrected) {
		return "", false
	}
	return corrected, true
}

// topicOf returns the place of a label in either vocabulary, or -1. It allows for slips such as "ai_training".
func topicOf(label string) int {
	bare := labelNoise.Replace(label)
	isLike := func(known string) bool { return labelNoise.Replace(known) == bare }
	return max(slices.IndexFunc(contentSignal.labels[:], isLike), slices.IndexFunc(contentUsage.labels[:], isLike))
}

var labelNoise = strings.NewReplacer("-", "", "_", "", "training", "train")

var withoutParameters = regexp.MustCompile(`;[^,\s]*(=[^,]*)?`)

// correctedPreference returns the value that a Content-Signal or Content-Usage was surely meant to have, or "".
func correctedPreference(key, value string) (corrected string) {
	switch {
	case strings.Contains(value, ";"): // its parameters would be lost
	case key == record.ContentSignal:
		corrected, _ = contentSignal.correct(value)
	case key == record.ContentUsage:
		corrected, _ = contentUsage.correct(value)
	}
	return corrected
}
