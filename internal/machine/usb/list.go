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

	"puzzlekiosk/internal/sysfile"
)

// udevData is where udev notes what it found on each device, so that nobody
// else needs the right to read the device.
const udevData = "run/udev/data"

// List returns the USB disks that are not the system's own.
func List() []Stick { return list(os.DirFS("/")) }

func list(root fs.FS) (sticks []Stick) {
	disks, _ := fs.Glob(root, "sys/block/sd*")
	for _, disk := range disks {
		partitions, _ := fs.Glob(root, disk+"/"+path.Base(disk)+"*")
		volumes := slices.Concat(partitions, []string{disk})
		if !onUSBBus(root, disk) || slices.ContainsFunc(volumes, func(v string) bool { return isSystems(root, disk, v) }) {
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

// usbPath matches a sysfs path that leads through a USB device.
var usbPath = regexp.MustCompile(`/usb\d+/\d+-[\d.]+/`)

// onUSBBus does not ask whether a disk is removable: an SSD says that it is not, and a Pi's sockets do not say.
func onUSBBus(root fs.FS, disk string) bool {
	target, _ := fs.ReadLink(root, disk)
	return usbPath.MatchString(target)
}

// isSystems passes over a line in fstab for a removable disk, as that is how people mount any stick by hand.
func isSystems(root fs.FS, disk, volume string) bool {
	return inUse(root, volume) || sysfile.Text(root, disk+"/removable") != "1" && inFstab(root, volume)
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

// udevRecord is what udev found on a volume.
type udevRecord struct {
	values map[string]string
	links  []string // below /dev
}

func readUdev(root fs.FS, volume string) udevRecord {
	r := udevRecord{values: map[string]string{}}
	for line := range strings.SplitSeq(sysfile.Text(root, udevData+"/b"+sysfile.Text(root, volume+"/dev")), "\n") {
		switch kind, text, _ := strings.Cut(line, ":"); kind {
		case "S":
			r.links = append(r.links, text)
		case "E":
			key, value, _ := strings.Cut(text, "=")
			r.values[key] = value
		}
	}
	return r
}

// formatNames is keyed by udev's names.
var formatNames = map[string]string{"vfat": FAT, "exfat": ExFAT, "ntfs": NTFS}

// describe returns the zero Stick for a volume that is empty, unformatted or an EFI partition.
func describe(root fs.FS, volume string) Stick {
	found := readUdev(root, volume).values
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
