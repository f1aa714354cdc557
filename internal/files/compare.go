package files

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// HasContent reports whether the file at path has just the bytes of a stream.
func HasContent(path string, stream io.Reader) bool {
	file, _, err := OpenRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	ours, theirs := make([]byte, 64<<10), make([]byte, 64<<10)
	for {
		n, err := stream.Read(theirs)
		if _, short := io.ReadFull(file, ours[:n]); short != nil || !bytes.Equal(ours[:n], theirs[:n]) {
			return false
		}
		if err != nil {
			more, _ := file.Read(ours)
			return errors.Is(err, io.EOF) && more == 0
		}
	}
}

// SameBytes is false if either file cannot be read.
func SameBytes(a, b string) bool {
	file, info, err := OpenRegular(a)
	if err != nil {
		return false
	}
	defer file.Close()
	other, err := os.Stat(b)
	return err == nil && other.Size() == info.Size() && (os.SameFile(info, other) || HasContent(b, file))
}
