package exhibit

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
)

// The limits of an exhibit's files.
const (
	MaxPictures  = 10_000
	MaxFileBytes = 2e9
)

// FileID changes when a file does. It only compares times for equality, so a wrong clock does no harm.
type FileID string

// Identify returns the ID of a file as it is now.
func Identify(path string, info fs.FileInfo) FileID {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d\x00%d", path, info.Size(), info.ModTime().UnixNano()))
	return FileID(hex.EncodeToString(sum[:12]))
}

// Sum is the SHA-256 of a file's bytes, in hexadecimal. It is "" if they are not known.
type Sum string

// SumOf reads to the end.
func SumOf(file io.Reader) (Sum, error) {
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return Sum(hex.EncodeToString(hash.Sum(nil))), nil
}
