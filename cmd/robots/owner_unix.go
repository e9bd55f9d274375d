//go:build unix

package main

import (
	"os"
	"syscall"
)

// keepOwner gives f the owner and group of a file that it replaces, as far as
// the user may. A web server's access can depend on them.
func keepOwner(f *os.File, old os.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(-1, int(stat.Gid))
		_ = f.Chown(int(stat.Uid), -1)
	}
}

// linkCount returns how many names a file has.
func linkCount(_ string, info os.FileInfo) int {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int(stat.Nlink)
	}
	return 1
}
