//go:build !unix && !windows

package main

import "os"

func keepOwner(*os.File, os.FileInfo) {}

func linkCount(string, os.FileInfo) int { return 1 }
