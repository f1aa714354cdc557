// Package sysfile reads the small text files of /sys, /proc and /run, any of which a machine may lack.
package sysfile

import (
	"io/fs"
	"strconv"
	"strings"
)

// Text returns a file's content without the space around it, or "" if it cannot be read.
func Text(root fs.FS, name string) string {
	content, _ := fs.ReadFile(root, name)
	return strings.TrimSpace(string(content))
}

// Number returns the integer that a file holds, or false.
func Number(root fs.FS, name string) (int64, bool) {
	n, err := strconv.ParseInt(Text(root, name), 10, 64)
	return n, err == nil
}
