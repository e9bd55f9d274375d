package robots_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"strings"
	"testing"

	"github.com/robots/robots"
)

// A portrait is all that a caller can learn of a file.
type portrait struct {
	Dialect   robots.Dialect
	Truncated bool
	Text      string
	Records   []robots.Record
	Rules     map[string][]robots.Rule
	Decisions map[string]robots.Decision
}

func portray(r *robots.Robots) portrait {
	p := portrait{r.Dialect(), r.Truncated(), r.Text(), r.Records(""), map[string][]robots.Rule{}, map[string]robots.Decision{}}
	for _, agent := range append(r.Agents(), "*") {
		p.Rules[agent], p.Decisions[agent] = r.Group(agent).Rules(), r.Group(agent).Decide("/a")
	}
	return p
}

// A row holds a file in both ways that a struct can.
type row struct {
	Pointer *robots.Robots
	Value   robots.Robots
}

func checkRoundTrip(t *testing.T, r *robots.Robots) {
	t.Helper()
	var fromJSON, fromGob row
	data, err := json.Marshal(row{r, *r})
	if err == nil {
		err = json.Unmarshal(data, &fromJSON)
	}
	var stream bytes.Buffer
	if err == nil {
		err = gob.NewEncoder(&stream).Encode(row{r, *r})
	}
	if err == nil {
		err = gob.NewDecoder(&stream).Decode(&fromGob)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, back := range []*robots.Robots{fromJSON.Pointer, &fromJSON.Value, fromGob.Pointer, &fromGob.Value} {
		equal(t, "the file read back", portray(back), portray(r))
	}
}

func TestStoredRoundTrip(t *testing.T) {
	for _, text := range []string{
		"",
		"User-agent: *\nDisallow: /\n",
		"\xEF\xBB\xBF# <b>\r\rUser-agent: a\r\nDisallow: /caf\xE9\x00\nSitemap: /s",
		"\xFF\xFEU\x00s\x00e\x00r\x00-\x00a\x00g\x00e\x00n\x00t\x00:\x00a\x00\n\x00",
		"User-agent: *\n" + strings.Repeat("\n", robots.DefaultMaxBytes) + "Disallow: /a\n",
	} {
		for _, p := range append([]robots.Parser{{MaxBytes: 20}, {MaxBytes: 3 << 20}}, dialects...) {
			checkRoundTrip(t, p.Parse([]byte(text)))
		}
	}
}

// The samples were written by the first release of each version. They must never be changed.
func TestStoredSamples(t *testing.T) {
	plain := portray(parse("# Shop\nUser-agent: *\nDisallow: /a\nSitemap: https://example.com/s.xml\n"))
	odd := portray(robots.Parser{Dialect: robots.Google, MaxBytes: 45}.Parse([]byte("User-agent: FooBot\rDisallow: /caf\xE9\x00\r\nDisallow: /cut-off\n")))
	for name, want := range map[string]portrait{"v1-text.json": plain, "v1-base64.json": odd, "v1.bin": odd} {
		var r robots.Robots
		read := r.UnmarshalJSON
		if strings.HasSuffix(name, ".bin") {
			read = r.UnmarshalBinary
		}
		equal(t, name, read(readFile(t, "testdata/stored/"+name)), nil)
		equal(t, name, portray(&r), want)
	}
}

func TestStoredInputThatIsRefused(t *testing.T) {
	r := parse("User-agent: *\nDisallow: /\n")
	before := portray(r)
	refused := func(input string, err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v; want %q", input, err, want)
		}
		equal(t, "the file afterwards", portray(r), before)
	}
	for input, want := range map[string]string{
		`{}`:                                     "it needs",
		`null`:                                   "it needs",
		`"User-agent: *"`:                        "not a stored",
		`{"version":1,"dialect":"rfc9309"}`:      "it needs",
		`{"version":1,"text":""}`:                "it needs",
		`{"dialect":"google","text":""}`:         "it needs",
		`{"version":1,"dialect":"x","text":""}`:  `"x" is not one of`,
		`{"version":2,"text":["other", "form"]}`: "version 2",

		`{"version":1,"dialect":"google","text":"","base64":"QQ=="}`: "it needs",
	} {
		refused(input, json.Unmarshal([]byte(input), r), want)
	}

	good := readFile(t, "testdata/stored/v1.bin")
	for i := range good {
		refused(string(good[:i]), r.UnmarshalBinary(good[:i]), "stored robots.txt")
		damaged := bytes.Clone(good)
		damaged[i] ^= 1
		refused(string(damaged), r.UnmarshalBinary(damaged), "stored robots.txt")
	}
	refused("a newer one", r.UnmarshalBinary([]byte("robots\x02 any other form")), "version 2")
}

func TestUnmarshalLeavesEarlierGroups(t *testing.T) {
	r := parse("# one\n# two\nUser-agent: *\nDisallow: /\n")
	g := r.Group()
	equal(t, "error", json.Unmarshal([]byte(`{"version":1,"dialect":"rfc9309","text":""}`), r), nil)
	equal(t, "the earlier group", g.Decide("/a").Rule.Line, 4)
	equal(t, "the new one", r.Group().Allowed("/a"), true)
}

func TestGroupIsNotStored(t *testing.T) {
	if data, err := json.Marshal(parse("User-agent: *\nDisallow: /\n").Group()); err == nil {
		t.Errorf("a group was stored as %s", data)
	}
	if json.Unmarshal([]byte("{}"), new(robots.Group)) == nil {
		t.Error("{} was read as a group")
	}
}

func TestLine(t *testing.T) {
	r := parse("\xEF\xBB\xBFUser-agent: *\r\n\r Disallow: /a # staff\nlast")
	for n, want := range []string{"", "User-agent: *", "", " Disallow: /a # staff", "last", ""} {
		equal(t, "line", r.Line(n), want)
	}
	equal(t, "the line that decides", r.Line(r.Group().Decide("/a").Rule.Line), " Disallow: /a # staff")
}

// FuzzStored takes its input both for a stored file and for one to store.
func FuzzStored(f *testing.F) {
	for _, name := range []string{"v1-text.json", "v1-base64.json", "v1.bin"} {
		f.Add(readFile(f, "testdata/stored/"+name))
	}
	f.Add([]byte("\xFE\xFF\x00U\xD8"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var r robots.Robots
		if r.UnmarshalJSON(data) == nil || r.UnmarshalBinary(data) == nil {
			checkRoundTrip(t, &r)
		}
		checkRoundTrip(t, dialects[len(data)%2].Parse(data))
	})
}

func TestUnmarshalIntoAnEmbeddedPointer(t *testing.T) {
	var embeds struct{ *robots.Robots }
	if err := json.Unmarshal(readFile(t, "testdata/stored/v1-text.json"), &embeds); err == nil || !strings.Contains(err.Error(), "field name") {
		t.Errorf("got %v", err)
	}
}
