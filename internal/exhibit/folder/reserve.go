package folder

import (
	"os"
	"path/filepath"

	"puzzlekiosk/internal/files"

	"golang.org/x/sys/unix"
)

const (
	// ReserveFile is the name of a reserveFile.
	ReserveFile = ".reserve"
	// reserveBytes is enough to rewrite a large catalogue and put 1,000 pictures in the trash.
	reserveBytes = 24 << 20
	// firstShare is given up first. It is small because another program may take it, and each further share is twice the last.
	firstShare = 128 << 10
	// reserveLeaves is the free space that the reserve never takes, so that it does not fill the card itself.
	reserveLeaves = 256 << 10
)

// reserveFile is the path of a file that only holds space, so that pictures can be hidden and deleted on a full card.
type reserveFile string

// reserveFile is in the data folder, unless the pictures are on another file system.
func (f *Folder) reserveFile() reserveFile {
	dir := f.machine.data
	if !onOneFileSystem(dir, f.dir) {
		dir = f.machine.keptDir()
	}
	return reserveFile(filepath.Join(dir, ReserveFile))
}

// FillReserve sets space aside for when the card is full. It writes nothing if that has been done.
func (f *Folder) FillReserve() {
	f.machine.reserving.Lock()
	defer f.machine.reserving.Unlock()
	f.reserveFile().fill()
}

func (r reserveFile) size() int64 {
	info, err := os.Lstat(string(r))
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}

// fill takes as much as it can. What is missing is tried for again the next time.
func (r reserveFile) fill() {
	_ = os.Mkdir(filepath.Dir(string(r)), 0o755) // the next step fails if it matters
	size := r.size()
	free, err := files.FreeSpace(filepath.Dir(string(r)))
	more := min(reserveBytes-size, free-reserveLeaves)
	if err != nil || more <= 0 {
		return
	}
	file, err := os.OpenFile(string(r), os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o644)
	if err != nil {
		return
	}
	defer file.Close()
	_ = unix.Fallocate(int(file.Fd()), 0, size, more) // which takes blocks without writing them
}

// release gives up some bytes, and reports whether there were any.
func (r reserveFile) release(bytes int64) bool {
	size := r.size()
	return size > 0 && os.Truncate(string(r), max(0, size-bytes)) == nil
}

// WithRoom does some writing, and again with more of the reserve for as long as the card is full. It must be safe to repeat.
func (f *Folder) WithRoom(write func() error) error {
	err := write()
	if !files.IsFull(err) {
		return err
	}
	f.machine.reserving.Lock()
	defer f.machine.reserving.Unlock()
	spare := f.reserveFile()
	for share := int64(firstShare); files.IsFull(err) && spare.release(share); share *= 2 {
		err = write()
	}
	return err
}
