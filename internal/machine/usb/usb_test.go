package usb

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A computer is a made-up /sys, /proc and /run.
type computer struct {
	t    *testing.T
	root string
}

func newComputer(t *testing.T) computer {
	c := computer{t, t.TempDir()}
	c.write("sys/block/.keep", "")
	c.write(udevData+"/c1:3", "")
	return c
}

func (c computer) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c computer) write(name, content string) {
	c.t.Helper()
	name = filepath.Join(c.root, name)
	c.must(os.MkdirAll(filepath.Dir(name), 0o755))
	c.must(os.WriteFile(name, []byte(content+"\n"), 0o644))
}

const (
	port  = "devices/platform/xhci/usb1/1-1/1-1.3"
	onUSB = port + "/1-1.3:1.0/host0/target0:0:0/0:0:0:0"
	fat   = `TYPE=vfat LABEL_ENC=MY\x20STICK`
)

// plug adds sda. Each volume is what udev found: first on the whole disk, then
// on partitions of 1, 2, 3… thousand sectors.
func (c computer) plug(bus string, volumes ...string) {
	c.t.Helper()
	disk := bus + "/block/sda"
	c.write("sys/"+disk+"/removable", "1")
	c.must(os.Symlink("../"+disk, filepath.Join(c.root, "sys/block/sda")))
	for i, found := range volumes {
		dir := fmt.Sprintf("sys/%s/sda%d", disk, i)
		sectors := i * 1000
		if i == 0 {
			dir = "sys/" + disk
			sectors = 10000
		}
		c.write(dir+"/size", fmt.Sprint(sectors))
		c.write(dir+"/dev", fmt.Sprint("8:", i))
		notes := strings.NewReplacer(" PART", "\nE:ID_PART", " ", "\nE:ID_FS_").Replace(" " + found)
		c.write(fmt.Sprint(udevData, "/b8:", i), notes)
	}
}

func (c computer) expect(want ...Stick) {
	c.t.Helper()
	if got := list(os.DirFS(c.root)); !slices.Equal(got, want) {
		c.t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheVolumeThatStaffMean(t *testing.T) {
	const efi = "TYPE=vfat PART_ENTRY_TYPE=c12a7328-f81f-11d2-ba4b-00a0c93ec93b"
	for name, c := range map[string]struct {
		volumes []string
		want    []Stick
	}{
		"from a shop":         {[]string{"", fat}, []Stick{{"/dev/sda1", "MY STICK", FAT, 512000}}},
		"unpartitioned":       {[]string{"TYPE=ntfs LABEL_ENC=Musée"}, []Stick{{"/dev/sda", "Musée", NTFS, 5120000}}},
		"the largest":         {[]string{"", fat, "TYPE=exfat", "TYPE=ext4"}, []Stick{{"/dev/sda2", "", ExFAT, 1024000}}},
		"only for a Mac":      {[]string{"", efi, "TYPE=apfs"}, []Stick{{"/dev/sda2", "", "apfs", 1024000}}},
		"a label not in text": {[]string{`TYPE=vfat LABEL_ENC=MUS\x90E\x1b`}, []Stick{{"/dev/sda", "MUSE", FAT, 5120000}}},
		"blank":               {[]string{"", ""}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			pi := newComputer(t)
			pi.plug(onUSB, c.volumes...)
			pi.expect(c.want...)
		})
	}
}

func TestTheSystemsOwnDisksAreNotSticks(t *testing.T) {
	for name, change := range map[string][2]string{
		"the root, by number": {"proc/self/mountinfo", "22 1 8:2 / / rw - ext4 /dev/root rw"},
		"the root, by name":   {"proc/self/mountinfo", "22 1 0:31 / / rw - btrfs /dev/sda2 rw"},
		"swap":                {"proc/swaps", "Filename Type\n/dev/sda2 partition"},
		"encrypted":           {"sys/block/sda/sda2/holders/dm-0", ""},
	} {
		t.Run(name, func(t *testing.T) {
			pi := newComputer(t)
			pi.plug(onUSB, "", fat, "TYPE=ext4")
			pi.expect(Stick{"/dev/sda1", "MY STICK", FAT, 512000})
			pi.write(change[0], change[1])
			pi.expect()
		})
	}
	pc := newComputer(t)
	pc.plug("devices/pci0000:00/ata1/host0/target0:0:0/0:0:0:0", fat)
	pc.expect()
}

func TestAnSSDIsAStickUnlessItIsInFstab(t *testing.T) {
	pi := newComputer(t)
	pi.plug(onUSB, "", fat+" UUID=AB12-CD34 PART_ENTRY_UUID=5e3da3da-01\nS:disk/by-id/usb-Maker_SSD-part1")
	pi.write("sys/block/sda/removable", "0")
	pi.write("sys/"+port+"/removable", "unknown")
	ssd := Stick{"/dev/sda1", "MY STICK", FAT, 512000}
	pi.write("etc/fstab", "PARTUUID=11111111-02 / ext4 defaults 0 1\n\n# UUID=AB12-CD34 was here\n#/dev/sda1 /srv vfat")
	pi.expect(ssd)
	for _, name := range []string{"UUID=ab12-cd34", `UUID="AB12-CD34"`, `LABEL=MY\040STICK`, "PARTUUID=5e3da3da-01", "/dev/sda1", "/dev/disk/by-id/usb-Maker_SSD-part1"} {
		pi.write("etc/fstab", "  "+name+"\t/srv vfat nofail 0 2")
		pi.expect()
	}
	pi.write("sys/block/sda/removable", "1")
	pi.expect(ssd)
}

func TestWatchSeesAStickComeAndGo(t *testing.T) {
	pi := newComputer(t)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	var seen []string
	watch(ctx, pi.root, func(sticks []Stick, atStart bool) {
		seen = append(seen, fmt.Sprint(len(sticks), atStart))
		switch len(seen) {
		case 1:
			pi.plug(onUSB, "", fat)
		case 2:
			pi.must(os.Remove(filepath.Join(pi.root, "sys/block/sda")))
			pi.must(os.Remove(filepath.Join(pi.root, udevData, "b8:1")))
		default:
			stop()
		}
	})
	stop()
	if want := []string{"0 true", "1 false", "0 false"}; !slices.Equal(seen, want) {
		t.Errorf("saw %q, want %q", seen, want)
	}
}
