package files

import "golang.org/x/sys/unix"

// FreeSpace returns the bytes that can still be written to a folder's file system.
func FreeSpace(dir string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail * uint64(stat.Bsize)), err
}
