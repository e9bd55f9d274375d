package main

import (
	"os"
	"syscall"
)

func keepOwner(*os.File, os.FileInfo) {}

// linkCount returns how many names a file has. Windows tells that only of an open file.
func linkCount(name string, _ os.FileInfo) int {
	f, err := os.Open(name)
	if err != nil {
		return 1
	}
	defer f.Close()
	var info syscall.ByHandleFileInformation
	if syscall.GetFileInformationByHandle(syscall.Handle(f.Fd()), &info) != nil {
		return 1
	}
	return int(info.NumberOfLinks)
}
