// Package usb finds USB sticks, and has the root helper mount them.
package usb

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"puzzlekiosk/internal/machine/helper"
	"puzzlekiosk/internal/words/phrase"
)

// The formats that can be mounted.
const (
	FAT   = "FAT" // FAT12, FAT16 or FAT32
	ExFAT = "exFAT"
	NTFS  = "NTFS"
)

// A Stick is a USB disk's largest volume, preferring one that can be mounted.
type Stick struct {
	Device string // such as /dev/sda1
	Label  string // may be empty
	// Format is FAT, ExFAT, NTFS, or the name of one that Mount will refuse.
	Format string
	Bytes  int64
}

// Supported reports whether the stick's format can be mounted.
func (s Stick) Supported() bool { return s.Format == FAT || s.Format == ExFAT || s.Format == NTFS }

// Mounted is a stick whose files are open to this process alone.
type Mounted struct {
	Root  *os.Root
	close func() error
}

// Mount opens a stick, which must not be mounted already. It is unmounted by
// Close, when it is pulled out, and when this process ends. The context bounds
// only the mounting.
func Mount(ctx context.Context, s Stick, writable bool) (*Mounted, error) {
	mounted, err := helper.Mount(ctx, s.Device, writable)
	if err != nil {
		return nil, err
	}
	// Package os makes a Root only from a path.
	root, err := os.OpenRoot(fmt.Sprintf("/proc/self/fd/%d", mounted.Top.Fd()))
	if err != nil {
		return nil, errors.Join(phrase.Errorf("opening the stick: %w", err), mounted.Unmount())
	}
	unmount := func() error { return errors.Join(root.Close(), mounted.Unmount()) }
	return &Mounted{Root: root, close: sync.OnceValue(unmount)}, nil
}

// Close returns nil once the stick is safe to remove, which takes as long as
// writing does. It fails if the stick was pulled out first, or if a file on it
// is still open. Calling it again gives the same answer.
func (m *Mounted) Close() error { return m.close() }
