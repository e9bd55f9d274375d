//go:build linux

package bench

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"
)

// BenchmarkCommand times whole processes. For the long runs it reports how
// many cores they kept busy and their peak memory.
func BenchmarkCommand(b *testing.B) {
	dir := b.TempDir()
	program := filepath.Join(dir, "robots")
	if out, err := exec.Command("go", "build", "-o", program, "github.com/robots/robots/cmd/robots").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	write := func(name string, data []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			b.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	lintAll := []string{"lint"}
	for i, f := range files(b) {
		lintAll = append(lintAll, write(strconv.Itoa(i), f.Data))
	}
	var links []string
	for _, f := range files(b) {
		links = append(links, f.Links...)
	}
	const sample, mended = "../testdata/samples/affiliate.txt", "../testdata/samples/affiliate-mended.txt"
	for _, c := range []struct {
		name string
		urls int
		args []string
	}{
		{"check", 0, []string{"check", sample, "/go/"}},
		{"lint", 0, []string{"lint", sample}},
		{"fix", 0, []string{"fix", sample}},
		{"diff", 0, []string{"diff", sample, mended}},
		{"check_100k_URLs", 100_000, []string{"check", "-agent", agent, mended}},
		{"check_1M_URLs", 1_000_000, []string{"check", "-agent", agent, mended}},
		{"check_1M_URLs_JSON", 1_000_000, []string{"check", "-agent", agent, "-format", "json", mended}},
		{fmt.Sprintf("lint_%d_files", len(lintAll)-1), 0, lintAll},
	} {
		b.Run(c.name, func(b *testing.B) {
			var busy time.Duration
			for b.Loop() {
				busy += runProcess(b, exec.Command(program, c.args...), links, c.urls)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms")
			b.ReportMetric(float64(busy)/float64(b.Elapsed()), "cores")
		})
	}
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// runProcess feeds a command some links, and returns the processor time that it took.
func runProcess(b *testing.B, cmd *exec.Cmd, links []string, count int) time.Duration {
	stdin, err := cmd.StdinPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		b.Fatal(err)
	}
	w := bufio.NewWriterSize(stdin, 64<<10)
	for i := range count {
		_, _ = w.WriteString(links[i%len(links)])
		_ = w.WriteByte('\n')
	}
	if err := w.Flush(); err != nil {
		b.Fatal(err)
	}
	// The figure that wait gives would include this process, from before the exec.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	if m := peakLine.FindSubmatch(status); m != nil && count > 0 {
		kib, _ := strconv.Atoi(string(m[1]))
		b.ReportMetric(float64(kib)/1024, "peak-MiB")
	}
	_ = stdin.Close()
	if err := cmd.Wait(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		b.Fatal(err)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}
