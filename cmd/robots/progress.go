package main

import (
	"os"

	"github.com/robots/robots/internal/report"
)

// newProgress returns a Progress on standard error, or nil if that is no terminal.
func (a *app) newProgress() *report.Progress {
	if f, _ := a.stderr.(*os.File); !isDevice(f) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	return report.NewProgress(a.stderr)
}
