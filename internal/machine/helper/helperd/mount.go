package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/machine/helper"
	"puzzlekiosk/internal/machine/usb"
	"puzzlekiosk/internal/sysfile"
	"puzzlekiosk/internal/wait"
)

const pollEvery = 250 * time.Millisecond

var errPulled = errors.New("the stick was pulled out")

// A volume is a stick mounted where only this process sees it. The client
// reaches it through a descriptor, which works from inside any sandbox.
type volume struct {
	usb.Stick
	writable bool
	dir      string
	top      *os.File
}

// serveMount keeps a stick mounted until the client has done with it or has died.
func serveMount(ctx context.Context, c client, device string, writable bool) error {
	s, err := choose(usb.List(), device)
	if err != nil {
		return err
	}
	if err := checkUnclaimed(s.Device); err != nil {
		return err
	}
	owner, err := c.credentials()
	if err != nil {
		return err
	}
	v := &volume{Stick: s, writable: writable}
	v.dir, err = os.MkdirTemp("", "stick")
	if err != nil {
		return err
	}
	if err := v.mount(owner); err != nil {
		return err
	}
	// For the paths that do not reach unmount, and for when that fails.
	defer func() { _ = unix.Unmount(v.dir, unix.MNT_DETACH) }()
	if err := v.open(); err != nil {
		return err
	}

	ctx, stop := c.whileConnected(ctx)
	defer stop()
	if err := c.send(helper.Reply{}, v.top); err != nil {
		stop()
	}
	for ctx.Err() == nil && v.present() {
		wait.For(ctx, pollEvery)
	}
	if !v.present() {
		return errPulled
	}
	return v.unmount()
}

// choose uses the client's text only to pick from the helper's own list.
func choose(sticks []usb.Stick, device string) (usb.Stick, error) {
	i := slices.IndexFunc(sticks, func(s usb.Stick) bool { return s.Device == device })
	switch {
	case i < 0:
		return usb.Stick{}, fmt.Errorf("%.40q is not a USB stick that the kiosk may use", device)
	case !sticks[i].Supported():
		return usb.Stick{}, fmt.Errorf("the stick is formatted as %s; use one in FAT32, exFAT or NTFS", sticks[i].Format)
	}
	return sticks[i], nil
}

// checkUnclaimed asks the kernel whether any part of the disk is in use, which
// covers the mounts that this sandbox cannot see.
func checkUnclaimed(device string) error {
	disk, err := os.OpenFile(diskOf(device), os.O_RDONLY|os.O_EXCL, 0)
	if errors.Is(err, unix.EBUSY) {
		return errors.New("the stick is already in use")
	}
	if err != nil {
		return err
	}
	return disk.Close()
}

func (v *volume) mount(owner *unix.Ucred) (err error) {
	options := fmt.Sprintf("uid=%d,gid=%d,dmask=022,fmask=133", owner.Uid, owner.Gid)
	flags := uintptr(unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC | unix.MS_NOATIME)
	access := "rw"
	if !v.writable {
		flags |= unix.MS_RDONLY
		access = "ro"
	}
	switch v.Format {
	case usb.FAT:
		err = unix.Mount(v.Device, v.dir, "vfat", flags, options+",utf8,shortname=mixed")
	case usb.ExFAT:
		err = unix.Mount(v.Device, v.dir, "exfat", flags, options+",iocharset=utf8")
	default: // Not every kernel has NTFS.
		err = run("ntfs-3g", v.Device, v.dir, "-o", options+",nosuid,nodev,noexec,noatime,windows_names,big_writes,"+access)
	}
	if v.writable && (errors.Is(err, unix.EACCES) || errors.Is(err, unix.EROFS)) {
		return errLocked
	}
	if err != nil {
		return fmt.Errorf("the stick cannot be opened, and may need repair on a computer: %w", err)
	}
	return nil
}

var errLocked = errors.New("the stick cannot be written: it is locked, or Windows did not eject it")

func (v *volume) open() (err error) {
	var state unix.Statfs_t
	if err := unix.Statfs(v.dir, &state); err != nil {
		return err
	}
	if v.writable && state.Flags&unix.ST_RDONLY != 0 { // ntfs-3g falls back to this
		return errLocked
	}
	v.top, err = os.Open(v.dir)
	return err
}

func (v *volume) present() bool {
	name := path.Base(diskOf(v.Device))
	// Reads fail once the kernel cancels a disk, which is some time before it stops listing it.
	switch sysfile.Text(os.DirFS("/sys/block"), name+"/device/state") {
	case "", "cancel", "deleted":
		return false
	}
	return true
}

// diskOf returns the whole disk that a partition is on. A disk is its own.
func diskOf(device string) string {
	return strings.TrimRight(device, "0123456789")
}

// unmount returns nil only when the stick is safe to remove.
func (v *volume) unmount() error {
	// Unmounting writes too, but reports no failure to write.
	syncErr := unix.Syncfs(int(v.top.Fd()))
	_ = v.top.Close()

	// A client that has died takes a moment to let go of its files.
	err := unix.Unmount(v.dir, 0)
	for try := 0; errors.Is(err, unix.EBUSY) && try < 20; try++ {
		time.Sleep(pollEvery)
		err = unix.Unmount(v.dir, 0)
	}
	if err != nil {
		return fmt.Errorf("the stick cannot be released: %w", err)
	}
	if !v.writable {
		return nil
	}
	if err := errors.Join(syncErr, flush(v.Device)); err != nil {
		return fmt.Errorf("not everything was written to the stick: %w", err)
	}
	return nil
}

// flush empties the kernel's cache of a device, and the device's own.
func flush(device string) error {
	f, err := os.Open(device)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
