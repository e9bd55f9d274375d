//go:build linux

package bench

import (
	"bufio"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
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
	plain, table, sitemap := list{rows: links}, list{head: "Address,Type,Status,Title\n"}, list{head: "<urlset>\n", foot: "</urlset>"}
	for _, link := range links {
		table.rows = append(table.rows, `"`+strings.ReplaceAll(link, `"`, `""`)+`",text/html,200,"A title, of sorts"`)
		sitemap.rows = append(sitemap.rows, "<url><loc>"+html.EscapeString(link)+"</loc><lastmod>2026-01-01</lastmod></url>")
	}
	sites, data := list{}, files(b)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		i, _ := strconv.Atoi(strings.Trim(r.URL.Path, "/.tx"))
		time.Sleep(20 * time.Millisecond) // a site that is not next door
		_, _ = w.Write(data[i%len(data)].Data)
	}))
	defer server.Close()
	for i := range 1000 {
		sites.rows = append(sites.rows, fmt.Sprintf("%s/%d.txt", server.URL, i))
	}
	check := []string{"check", "-agent", agent, mended}
	for _, c := range []struct {
		name  string
		stdin list
		rows  int
		args  []string
	}{
		{"check", list{}, 0, []string{"check", sample, "/go/"}},
		{"lint", list{}, 0, []string{"lint", sample}},
		{"fix", list{}, 0, []string{"fix", sample}},
		{"diff", list{}, 0, []string{"diff", sample, mended}},
		{"check_100k_URLs", plain, 100_000, check},
		{"check_1M_URLs", plain, 1_000_000, check},
		{"check_1M_URLs_JSON", plain, 1_000_000, append(check, "-format", "json")},
		{"check_1M_URLs_CSV", plain, 1_000_000, append(check, "-format", "csv")},
		{"check_table_of_100", table, 100, check},
		{"check_table_of_1M", table, 1_000_000, check},
		{"check_sitemap_of_50k", sitemap, 50_000, check},
		{"check_sitemap_of_1M", sitemap, 1_000_000, check},
		{fmt.Sprintf("lint_%d_files", len(lintAll)-1), list{}, 0, lintAll},
		{"lint_1000_sites", sites, 1000, []string{"lint", "-sites", "-"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var busy time.Duration
			for b.Loop() {
				busy += runProcess(b, exec.Command(program, c.args...), c.stdin, c.rows)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms")
			b.ReportMetric(float64(busy)/float64(b.Elapsed()), "cores")
		})
	}
}

// A list is a command's input, whose rows are repeated as needed.
type list struct {
	head, foot string
	rows       []string
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// runProcess feeds a command some rows of a list, and returns the processor time that it took.
func runProcess(b *testing.B, cmd *exec.Cmd, in list, count int) time.Duration {
	stdin, err := cmd.StdinPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		b.Fatal(err)
	}
	w := bufio.NewWriterSize(stdin, 64<<10)
	_, _ = w.WriteString(in.head)
	for i := range count {
		_, _ = w.WriteString(in.rows[i%len(in.rows)])
		_ = w.WriteByte('\n')
	}
	_, _ = w.WriteString(in.foot)
	if err := w.Flush(); err != nil {
		b.Fatal(err)
	}
	// The figure that wait gives would include this process, from before the exec.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	if m := peakLine.FindSubmatch(status); m != nil && count >= 50_000 { // a short list fits in the pipe, and may not have been read yet
		kib, _ := strconv.Atoi(string(m[1]))
		b.ReportMetric(float64(kib)/1024, "peak-MiB")
	}
	_ = stdin.Close()
	if err := cmd.Wait(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		b.Fatal(err)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}
