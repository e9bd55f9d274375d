//go:build linux

package bench

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/robots/robots/internal/corpus"
)

// BenchmarkAudit times the command on a real log repeated to a million lines, by
// turns with each other tool that is installed. A ratio above 1 means that ours is faster.
func BenchmarkAudit(b *testing.B) {
	const rules = "User-agent: *\nDisallow: /blog/tags/\nDisallow: /files/\nDisallow: /*?flav=\n\nUser-agent: Googlebot\nAllow: /\n"
	dir := b.TempDir()
	program, file, log := filepath.Join(dir, "robots"), filepath.Join(dir, "robots.txt"), filepath.Join(dir, "access.log")
	for name, data := range map[string][]byte{file: []byte(rules), log: bytes.Repeat(realLog(b), 100)} {
		if err := os.WriteFile(name, data, 0o600); err != nil {
			b.Fatal(err)
		}
	}
	timeCommand(b, 0, "go", "build", "-o", program, "github.com/robots/robots/cmd/robots")
	for _, other := range [][]string{
		{"goaccess", log, "--log-format=COMBINED", "--no-progress", "-o", filepath.Join(dir, "report.json")},
		{"mawk", `-F"`, "{n[$6]++} END {for (a in n) print n[a], a}", log},
		{"grep", "-c", "Googlebot", log},
	} {
		b.Run(other[0], func(b *testing.B) {
			if _, err := exec.LookPath(other[0]); err != nil {
				b.Skip(err)
			}
			var ours, theirs time.Duration
			for b.Loop() {
				ours += timeCommand(b, 1, program, "audit", file, log)
				theirs += timeCommand(b, 0, other...)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.Seconds()/float64(b.N), "s-ours")
			b.ReportMetric(theirs.Seconds()/float64(b.N), "s-theirs")
			b.ReportMetric(float64(theirs)/float64(ours), "ratio")
		})
	}
}

func realLog(b *testing.B) []byte {
	zipped, err := os.ReadFile(corpus.Path(b, "access.log.gz"))
	if err != nil {
		b.Fatal(err)
	}
	r, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		b.Fatal(err)
	}
	log, err := io.ReadAll(r)
	if err != nil {
		b.Fatal(err)
	}
	return log
}

// timeCommand takes the output through a pipe, because grep stops early if it writes to the null device.
func timeCommand(b *testing.B, wantStatus int, args ...string) time.Duration {
	cmd, start := exec.Command(args[0], args[1:]...), time.Now()
	if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != wantStatus {
		b.Fatalf("%s: %v\n%s", args[0], err, out)
	}
	return time.Since(start)
}
