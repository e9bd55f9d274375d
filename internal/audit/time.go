package audit

import "time"

const secondsPerDay = 24 * 60 * 60

// A timestamp is when a request was made, in seconds since 1970.
type timestamp struct {
	utc   int64
	local int64 // by the log's own clock
}

func timestampOf(t time.Time) timestamp {
	_, offset := t.Zone()
	return timestamp{t.Unix(), t.Unix() + int64(offset)}
}

func (t timestamp) day() Day { return Day(t.local / secondsPerDay) }

// A Day is a date by the log's own clock, in days since 1970.
type Day int32

// String returns the date in the form 2006-01-02.
func (d Day) String() string {
	return time.Unix(int64(d)*secondsPerDay, 0).UTC().Format(time.DateOnly)
}

// MarshalText returns the same as String.
func (d Day) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// logTime is the layout of a time in the combined format.
const logTime = "02/Jan/2006:15:04:05 -0700"

// parseTime reads a time as logs and people write it. If it has no zone, its utc is the same as its local.
func parseTime(text string) (t timestamp, hasZone, ok bool) {
	for _, layout := range []struct {
		text    string
		hasZone bool
	}{
		{time.RFC3339, true}, {logTime, true}, {"2006-01-02T15:04:05Z0700", true}, {"2006-01-02T15:04Z07:00", true},
		{"2006-01-02 15:04:05Z07:00", true}, {"2006-01-02 15:04:05 -0700", true},
		{time.DateOnly, false}, {time.DateTime, false}, {"2006-01-02 15:04", false},
		{"2006-01-02T15:04:05", false}, {"2006-01-02T15:04", false}, {"2006/01/02 15:04:05", false},
	} {
		if parsed, err := time.Parse(layout.text, text); err == nil {
			return timestampOf(parsed), layout.hasZone, true
		}
	}
	return timestamp{}, false, false
}
