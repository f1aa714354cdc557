package vpi

import (
	"archive/tar"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"testing/fstest"

	"puzzlekiosk/internal/kiosktest/rig"
)

// A Format is a stick's file system.
type Format string

// The formats that sticks are sold in, or given by a PC.
const (
	FAT32 Format = "FAT32"
	ExFAT Format = "exFAT"
	NTFS  Format = "NTFS"
)

// StickLabel is the label of every stick that MakeStick makes.
const StickLabel = "MUSEUM 1"

const (
	stickBytes = 128 << 20
	// A partitioned stick's volume starts here.
	partitionStart = 1 << 20
)

var formats = map[Format]struct {
	mkfs          []string
	partitionType string
	mount         string
}{
	FAT32: {[]string{"mkfs.vfat", "-F", "32", "-n"}, "c", "mount -t vfat -o utf8"},
	ExFAT: {[]string{"mkfs.exfat", "-L"}, "7", "mount -t exfat"},
	NTFS:  {[]string{"mkntfs", "--quiet", "--fast", "--force", "--label"}, "7", "ntfs-3g"},
}

// A Stick is the image of a USB stick, which lasts until the test ends.
type Stick struct {
	Image  string
	format Format
	start  int // of its volume
}

// Files is what a stick holds, by slash-separated path.
type Files map[string][]byte

// MakeStick returns a stick of 128 MB with one partition, as a shop sells it.
// The Pi must be on: it does the copying, through a disk that is not on USB and
// that the kiosk does not notice, so the test needs no right to mount.
func (p *Pi) MakeStick(format Format, files Files) Stick {
	p.t.Helper()
	s := p.makeVolume(format, files, partitionStart)
	rig.Run(p.t, "sh", "-c", `echo "$1" | PATH=$PATH:/sbin sfdisk --quiet --no-tell-kernel "$2"`, "-",
		fmt.Sprintf("start=%d, type=%s", partitionStart/512, formats[format].partitionType), s.Image)
	return s
}

// MakeUnpartitionedStick is MakeStick with no partition table.
func (p *Pi) MakeUnpartitionedStick(format Format, files Files) Stick {
	p.t.Helper()
	return p.makeVolume(format, files, 0)
}

func (p *Pi) makeVolume(format Format, files Files, start int) Stick {
	p.t.Helper()
	tree := fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: content, Mode: 0o644}
	}
	var archive bytes.Buffer
	packer := tar.NewWriter(&archive)
	rig.Must(p.t, packer.AddFS(tree))
	rig.Must(p.t, packer.Close())

	p.clearScratchDisk()
	mkfs := append([]string{"PATH=" + os.Getenv("PATH") + ":/sbin"}, formats[format].mkfs...)
	rig.Run(p.t, "env", append(mkfs, StickLabel, p.file("scratch"))...)
	p.onScratchDisk(format, "tar --extract --touch --no-same-owner --no-same-permissions -C /mnt", archive.Bytes())

	s := Stick{filepath.Join(p.t.TempDir(), "stick.img"), format, start}
	rig.Run(p.t, "dd", "if="+p.file("scratch"), "of="+s.Image, "bs=1M", "conv=sparse", fmt.Sprint("seek=", start>>20))
	return s
}

// ReadStick returns the files on a stick, as another computer would find them.
func (p *Pi) ReadStick(s Stick) Files {
	p.t.Helper()
	p.clearScratchDisk()
	rig.Run(p.t, "dd", "if="+s.Image, "of="+p.file("scratch"), "bs=1M", "conv=sparse,notrunc", fmt.Sprint("skip=", s.start>>20))
	archive, err := base64.StdEncoding.DecodeString(p.onScratchDisk(s.format, "tar --create -C /mnt . | base64", nil))
	rig.Must(p.t, err)

	files := Files{}
	unpacker := tar.NewReader(bytes.NewReader(archive))
	for {
		header, err := unpacker.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		rig.Must(p.t, err)
		if header.Typeflag == tar.TypeReg {
			files[path.Clean(header.Name)], err = io.ReadAll(unpacker)
			rig.Must(p.t, err)
		}
	}
}

// MakeLabelledPartition formats the Pi's second disk as ext4, to stand in for a partition of the card, and returns its device.
// A Pi that is off gets a roomier one, as a disk cannot grow while it is in use.
func (p *Pi) MakeLabelledPartition(label string) string {
	p.t.Helper()
	p.clearScratchDisk()
	if !p.On() {
		rig.Must(p.t, os.Truncate(p.file("scratch"), 2*stickBytes))
	}
	rig.Run(p.t, "env", "PATH="+os.Getenv("PATH")+":/sbin", "mke2fs", "-q", "-t", "ext4", "-L", label, p.file("scratch"))
	return scratchDisk
}

// MakePartition is MakeLabelledPartition with no label.
func (p *Pi) MakePartition() string { return p.MakeLabelledPartition("") }

const scratchDisk = "/dev/disk/by-id/virtio-scratch"

// clearScratchDisk zeroes the Pi's second disk in place, since QEMU holds it open.
func (p *Pi) clearScratchDisk() {
	p.t.Helper()
	rig.Must(p.t, os.WriteFile(p.file("scratch"), nil, 0o644))
	rig.Must(p.t, os.Truncate(p.file("scratch"), stickBytes))
}

// onScratchDisk runs a command while the second disk is mounted on /mnt.
func (p *Pi) onScratchDisk(format Format, command string, input []byte) string {
	p.t.Helper()
	out, err := p.execute(fmt.Sprintf("udevadm settle && blockdev --flushbufs %[1]s && %s %[1]s /mnt && %[3]s && umount /mnt && sync %[1]s",
		scratchDisk, formats[format].mount, command), input)
	rig.Must(p.t, err)
	return out
}

// PlugStick plugs in a disk image, such as a Stick's, as a USB stick. A power
// cut unplugs it.
func (p *Pi) PlugStick(image string) {
	p.t.Helper()
	if p.stick != "" {
		p.t.Fatal("a stick is plugged in already")
	}
	// QEMU frees a name some time after its stick is pulled, so each gets a new one.
	p.plugs++
	p.stick = fmt.Sprint("stick", p.plugs)
	var said string
	p.monitor.call("human-monitor-command", arguments{"command-line": fmt.Sprintf("drive_add 0 %q", "if=none,format=raw,id="+p.stick+",file="+image)}, &said)
	if said != "OK\r\n" {
		p.t.Fatalf("QEMU refused %s: %s", image, said)
	}
	p.monitor.call("device_add", arguments{"driver": "usb-storage", "drive": p.stick, "id": "usb-" + p.stick, "removable": true}, nil)
}

// ThrottleStick slows the reading of the stick that is plugged in, so that a
// test can pull it out part of the way through. Zero lifts the limit.
func (p *Pi) ThrottleStick(bytesPerSecond int) {
	p.t.Helper()
	p.monitor.call("block_set_io_throttle", arguments{
		"device": p.stick, "bps_rd": bytesPerSecond, "bps": 0, "bps_wr": 0, "iops": 0, "iops_rd": 0, "iops_wr": 0,
	}, nil)
}

// PullStick pulls the stick out with no warning.
func (p *Pi) PullStick() {
	p.t.Helper()
	p.monitor.call("device_del", arguments{"id": "usb-" + p.stick}, nil)
	p.stick = ""
}
