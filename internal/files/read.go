package files

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"syscall"

	"puzzlekiosk/internal/words/phrase"
)

// ErrIrregular is the error for a path that is not an ordinary file.
var ErrIrregular = phrase.Errorf("it is a folder, a pipe or a device, not a file")

// OpenRegular opens an ordinary file for reading, and refuses anything else at once.
func OpenRegular(path string) (*os.File, fs.FileInfo, error) {
	// Without O_NONBLOCK, opening a named pipe would wait for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = ErrIrregular
	}
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

// TooLarge is the error for a file of more than limit bytes.
func TooLarge(limit int64) error {
	if limit >= 1<<20 {
		return phrase.Errorf("it is larger than the limit of %d MB", limit>>20)
	}
	return phrase.Errorf("it is larger than the limit of %d KB", limit>>10)
}

// Read returns an ordinary file of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	file, info, err := OpenRegular(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info.Size() > limit {
		return nil, TooLarge(limit)
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, limit)) // it may be growing
	return data.Bytes(), err
}

// Names lists a folder, in no order. It is quicker than os.ReadDir.
func Names(dir string) ([]string, error) {
	folder, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return folder.Readdirnames(0)
}

// ContextReader is a reader that stops when its context does.
func ContextReader(ctx context.Context, from io.Reader) io.Reader { return contextReader{ctx, from} }

type contextReader struct {
	ctx  context.Context
	from io.Reader
}

func (r contextReader) Read(p []byte) (int, error) {
	if err := context.Cause(r.ctx); err != nil {
		return 0, err
	}
	return r.from.Read(p)
}
