package usb

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"puzzlekiosk/internal/machine/sysfile"
)

// udevData is where udev notes what it found on each device, so that nobody
// else needs the right to read the device.
const udevData = "run/udev/data"

// List returns the removable USB disks that the system itself is not using.
func List() []Stick { return list(os.DirFS("/")) }

func list(root fs.FS) (sticks []Stick) {
	disks, _ := fs.Glob(root, "sys/block/sd*")
	for _, disk := range disks {
		partitions, _ := fs.Glob(root, disk+"/"+path.Base(disk)+"*")
		volumes := slices.Concat(partitions, []string{disk})
		if !removableUSB(root, disk) || slices.ContainsFunc(volumes, func(v string) bool { return inUse(root, v) }) {
			continue
		}
		var best Stick
		for _, volume := range volumes {
			if s := describe(root, volume); s.better(best) {
				best = s
			}
		}
		if best.Format != "" {
			sticks = append(sticks, best)
		}
	}
	return sticks
}

func (s Stick) better(than Stick) bool {
	if s.Supported() != than.Supported() {
		return s.Supported()
	}
	return s.Bytes > than.Bytes
}

// usbDevice matches the start of a sysfs path, up to the last USB device in it.
var usbDevice = regexp.MustCompile(`^.*/usb\d+(/\d+-[\d.]+)+/`)

// removableUSB accepts a disk if it or its port says that it is removable, since some sticks
// call themselves fixed disks.
func removableUSB(root fs.FS, disk string) bool {
	target, _ := fs.ReadLink(root, disk)
	device := usbDevice.FindString(path.Join(path.Dir(disk), target))
	if device == "" {
		return false
	}
	return sysfile.Text(root, disk+"/removable") == "1" || sysfile.Text(root, device+"removable") == "removable"
}

// inUse reports whether a volume is mounted, is swap, or lies under another
// device, as with encryption. The helper's own mounts do not show here.
func inUse(root fs.FS, volume string) bool {
	holders, _ := fs.ReadDir(root, volume+"/holders")
	// The kernel's own mount of / is listed by number only, and btrfs by name only.
	// This is not left to procfs, which gives no mounts at all if one line is odd.
	used := strings.Fields(sysfile.Text(root, "proc/self/mountinfo") + " " + sysfile.Text(root, "proc/swaps"))
	return len(holders) > 0 || slices.Contains(used, sysfile.Text(root, volume+"/dev")) || slices.Contains(used, "/dev/"+path.Base(volume))
}

// formatNames is keyed by udev's names.
var formatNames = map[string]string{"vfat": FAT, "exfat": ExFAT, "ntfs": NTFS}

// describe returns the zero Stick for a volume that is empty, unformatted or an EFI partition.
func describe(root fs.FS, volume string) Stick {
	found := map[string]string{}
	record := sysfile.Text(root, udevData+"/b"+sysfile.Text(root, volume+"/dev"))
	for line := range strings.SplitSeq(record, "\n") {
		key, value, _ := strings.Cut(strings.TrimPrefix(line, "E:"), "=")
		found[key] = value
	}
	// A Mac puts one of these, in FAT, at the start of every stick that it formats.
	const efiSystem = "c12a7328-f81f-11d2-ba4b-00a0c93ec93b"
	kind := found["ID_FS_TYPE"]
	sectors, _ := sysfile.Number(root, volume+"/size")
	if kind == "" || sectors == 0 || found["ID_PART_ENTRY_TYPE"] == efiSystem {
		return Stick{}
	}
	return Stick{
		Device: "/dev/" + path.Base(volume),
		Label:  unescape(found["ID_FS_LABEL_ENC"]),
		Format: cmp.Or(formatNames[kind], kind),
		Bytes:  sectors * 512,
	}
}

// unescape undoes udev's \x20, and drops what is not text: a FAT label is in
// the code page of whichever PC wrote it.
func unescape(label string) string {
	plain, _ := strconv.Unquote(`"` + label + `"`)
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == unicode.ReplacementChar || !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, plain))
}
