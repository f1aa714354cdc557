package e2e

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"puzzlekiosk/internal/kiosktest/rig"
)

const (
	trixieCommandLine   = "console=serial0,115200 console=tty1 root=PARTUUID=0d15c1d0-02 rootfstype=ext4 fsck.repair=yes rootwait resize"
	bookwormCommandLine = "console=serial0,115200 console=tty1 root=PARTUUID=0d15c1d0-02 rootfstype=ext4 fsck.repair=yes rootwait quiet " +
		"init=/usr/lib/raspberrypi-sys-mods/firstboot"
)

// tree maps paths to contents. In a change to an image, "" takes a file away.
type tree = map[string]string

func piIssue(stage string) string {
	return "Raspberry Pi reference 2026-06-18\nGenerated using pi-gen, https://github.com/RPi-Distro/pi-gen, ca8aeed0, " + stage + "\n"
}

func dpkgEntry(name, arch string) string {
	return fmt.Sprintf("Package: %s\nStatus: install ok installed\nArchitecture: %s\n\n", name, arch)
}

var bookwormArmhf = tree{
	"boot/cmdline.txt":         bookwormCommandLine + "\n",
	"boot/user-data":           "",
	"root/usr/lib/os-release":  "ID=raspbian\nVERSION_CODENAME=bookworm\n",
	"root/var/lib/dpkg/status": dpkgEntry("adduser", "all") + dpkgEntry("dpkg", "armhf"),
	"root/etc/machine-id":      "\n",
}

// smallImage returns the path of an image with only the partitions and marker files of Raspberry Pi OS Lite.
func smallImage(t *testing.T, changes tree) string {
	t.Helper()
	if _, err := exec.LookPath("mformat"); err != nil {
		t.Skip("card images need mtools")
	}
	files := tree{
		"boot/issue.txt":           piIssue("stage2"),
		"boot/cmdline.txt":         trixieCommandLine + "\n",
		"boot/config.txt":          "[cm5]\ndtoverlay=dwc2\n",
		"boot/user-data":           "#cloud-config\n#  passwd: a-hash\n",
		"root/usr/lib/os-release":  "ID=debian\nVERSION_CODENAME=trixie\n",
		"root/var/lib/dpkg/status": dpkgEntry("dpkg", "arm64"),
		"root/etc/machine-id":      "uninitialized\n",
		"root/etc/shadow":          "root:*:20000::::::\npi:!:20000::::::\n",
	}
	maps.Copy(files, changes)
	maps.DeleteFunc(files, func(_, content string) bool { return content == "" })
	dir := t.TempDir()
	writeTree(t, dir, files)
	shell(t, dir, `truncate -s 6M lite.img
		printf '1MiB,1MiB,c\n2MiB,,83\n' | sfdisk --quiet --no-tell-kernel lite.img
		mformat -i lite.img@@1M -T 2048 -h 1 -s 32 ::
		mcopy -i lite.img@@1M boot/* ::
		mke2fs -q -t ext4 -E offset=2097152 -d root lite.img 4M`)
	return filepath.Join(dir, "lite.img")
}

// shell runs a script in a folder, and returns what it printed.
func shell(t *testing.T, dir, script string) string {
	t.Helper()
	return rig.Run(t, "sh", "-euc", `PATH=$PATH:/usr/sbin; cd "$0"; `+script, dir)
}

func TestCardRefusesAllButRaspberryPiOSLite(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		changes tree
		spoil   string // a script that changes lite.img
		reason  string
	}{
		"missing":        {spoil: "rm lite.img", reason: "does not exist"},
		"a folder":       {spoil: "rm lite.img; mkdir lite.img", reason: "is not a file"},
		"empty":          {spoil: ": >lite.img", reason: "is not a disk image"},
		"a web page":     {spoil: "echo '<h1>Not found</h1>' >lite.img", reason: "is not a disk image"},
		"other xz":       {spoil: "seq 9999 | xz >lite.img", reason: "is not a disk image"},
		"half an image":  {spoil: "truncate -s 3M lite.img", reason: "is cut short"},
		"half an xz":     {spoil: "xz -0 lite.img; head -c 900 lite.img.xz >lite.img", reason: "is cut short"},
		"a damaged xz":   {spoil: "xz -0 lite.img; mv lite.img.xz lite.img; echo damage | dd of=lite.img bs=1 seek=1500 conv=notrunc", reason: "damaged"},
		"one partition":  {spoil: "sfdisk --no-tell-kernel --delete lite.img 2", reason: "is not Raspberry Pi OS, which has"},
		"no file system": {spoil: "truncate -s 2M lite.img; truncate -s 6M lite.img", reason: "no Debian system"},
		"Ubuntu":         {changes: tree{"boot/issue.txt": ""}, reason: "is not Raspberry Pi OS Lite"},
		"the desktop":    {changes: tree{"boot/issue.txt": piIssue("stage4")}, reason: "is the desktop edition"},
		"bullseye":       {changes: tree{"root/usr/lib/os-release": "VERSION_CODENAME=bullseye\n"}, reason: "is Raspberry Pi OS bullseye"},
		"for a PC":       {changes: tree{"root/var/lib/dpkg/status": dpkgEntry("dpkg", "i386")}, reason: "is for i386"},
		"resized":        {changes: tree{"boot/cmdline.txt": strings.TrimSuffix(trixieCommandLine, " resize")}, reason: "has been booted"},
		"a machine ID":   {changes: tree{"root/etc/machine-id": strings.Repeat("5a", 16)}, reason: "has been booted"},
		"a password":     {changes: tree{"root/etc/shadow": "root:*:1::::::\npi:$y$j9T$x$y:1::::::\n"}, reason: "has a login for pi"},
		"no password":    {changes: tree{"root/etc/shadow": "root::1::::::\n"}, reason: "has a login for root"},
		"an SSH key":     {changes: tree{"root/home/pi/.ssh/authorized_keys": "ssh-ed25519 AAAA"}, reason: "has an SSH key in /home/pi"},
		"a network":      {changes: tree{"root/etc/NetworkManager/system-connections/home": "psk=x"}, reason: "has a saved network"},
		"a first run":    {changes: tree{"boot/firstrun.sh": "true"}, reason: "has been customised"},
		"cloud-init":     {changes: tree{"boot/user-data": "users:\n- passwd: a-hash\n"}, reason: "has been customised"},
		"a card": {
			changes: tree{"root/var/lib/dpkg/status": dpkgEntry("dpkg", "arm64") + dpkgEntry("puzzle-kiosk", "arm64")},
			reason:  "has Puzzle Kiosk already",
		},
	} {
		t.Run(name, func(t *testing.T) {
			input := smallImage(t, c.changes)
			shell(t, filepath.Dir(input), c.spoil)
			before, _ := os.ReadFile(input)
			scratch := t.TempDir()

			build := exec.CommandContext(t.Context(), filepath.Join(rig.Root(t), "systemd/card/build"), input, "1.0", scratch+"/dist")
			build.Env = append(os.Environ(), "XDG_CACHE_HOME="+scratch)
			said, err := build.CombinedOutput()
			if err == nil || !bytes.Contains(said, []byte(c.reason)) || bytes.Count(said, []byte("\n")) != 1 {
				t.Errorf("want one line with %q, but it ended with %v after:\n%s", c.reason, err, said)
			}
			if after, _ := os.ReadFile(input); !bytes.Equal(before, after) {
				t.Error("the input was changed")
			}
			if left := shell(t, scratch, "find . -mindepth 1"); left != "./puzzle-kiosk-build" {
				t.Errorf("it left %s", left)
			}
		})
	}
}

// An imagerEntry is what Raspberry Pi Imager reads of an image in a manifest.
type imagerEntry struct {
	URL          string
	Devices      []string
	InitFormat   string `json:"init_format"`
	Size         int64  `json:"extract_size"`
	SHA256       string `json:"extract_sha256"`
	DownloadSize int64  `json:"image_download_size"`
}

// readManifest returns a manifest's one entry, having checked it against the compressed image.
func readManifest(t *testing.T, text, compressed string) imagerEntry {
	t.Helper()
	var manifest struct {
		Images []imagerEntry `json:"os_list"`
	}
	rig.Must(t, json.Unmarshal([]byte(text), &manifest))
	if len(manifest.Images) != 1 {
		t.Fatalf("the manifest is %s", text)
	}
	entry := manifest.Images[0]
	got := fmt.Sprintf("%d\n%d\n%s  -", entry.DownloadSize, entry.Size, entry.SHA256)
	want := rig.Run(t, "sh", "-c", `stat -c %s "$0"; xz --robot --list "$0" | tail -n 1 | cut -f 5; xz -dc "$0" | sha256sum`, compressed)
	if got != want {
		t.Errorf("the manifest's sizes and sum are %q, want %q", got, want)
	}
	return entry
}

func TestCardSuitsEachRelease(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		changes                     tree
		commandLine, format, device string
	}{
		"trixie on arm64":   {nil, trixieCommandLine, "cloudinit-rpi", "pi5-64bit"},
		"bookworm on armhf": {bookwormArmhf, bookwormCommandLine, "systemd", "pi3-32bit"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Dir(smallImage(t, c.changes))
			card := filepath.Join(dir, "card.img")
			compressed := filepath.Join(dir, "my card.img.xz")
			shell(t, dir, "xz -0 lite.img")
			rig.Run(t, "systemd/card/unpack", filepath.Join(dir, "lite.img.xz"), card)
			rig.Run(t, "systemd/card/quieten", card)

			want := strings.Replace(c.commandLine, "tty1", "tty3", 1) + " quiet loglevel=1 logo.nologo vt.global_cursor_default=0 consoleblank=0\n" +
				"[cm5]\ndtoverlay=dwc2\n\n[all]\ndisable_splash=1"
			if got := shell(t, dir, "mtype -i card.img@@1M ::cmdline.txt; mtype -i card.img@@1M ::config.txt"); got != want {
				t.Errorf("cmdline.txt and config.txt are\n%s\nwant\n%s", got, want)
			}

			shell(t, dir, "xz -0 <card.img >'my card.img.xz'")
			entry := readManifest(t, rig.Run(t, "systemd/card/manifest", card, compressed, "1.0"), compressed)
			if entry.InitFormat != c.format || !slices.Contains(entry.Devices, c.device) ||
				!strings.HasPrefix(entry.URL, "file:///") || !strings.HasSuffix(entry.URL, "/my%20card.img.xz") {
				t.Errorf("the manifest says %+v", entry)
			}
		})
	}
}

func TestCardDownloadsTheCurrentImage(t *testing.T) {
	t.Parallel()
	var image, published atomic.Value
	var downloads atomic.Int32
	mux := http.NewServeMux()
	mux.Handle("/raspios_lite_arm64_latest", http.RedirectHandler("/images/lite.img.xz", http.StatusFound))
	mux.HandleFunc("/images/lite.img.xz.sha256", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "%x  lite.img.xz\n", sha256.Sum256([]byte(published.Load().(string))))
	})
	mux.HandleFunc("/images/lite.img.xz", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			downloads.Add(1)
		}
		fmt.Fprint(w, image.Load())
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	cache := t.TempDir()

	for _, c := range []struct {
		arch, served, published string
		downloads               int32
		said, kept              string
	}{
		{"arm64", "June", "June", 1, "is not a disk image", "June"},
		{"arm64", "June", "June", 1, "is not a disk image", "June"},
		{"arm64", "Jul", "July", 2, "does not have its published checksum", "June"},
		{"arm64", "July", "July", 3, "is not a disk image", "July"},
		{"armhf", "July", "July", 3, "cannot be reached", "July"},
	} {
		image.Store(c.served)
		published.Store(c.published)
		card := exec.CommandContext(t.Context(), "make", "-o", "card-tools", "card", "ARCH="+c.arch, "DIST="+t.TempDir())
		card.Dir = rig.Root(t)
		card.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache, "RASPIOS_SERVER="+server.URL, "no_proxy=127.0.0.1")
		said, _ := card.CombinedOutput()
		kept := shell(t, cache, "cat puzzle-kiosk-build/*")
		if !bytes.Contains(said, []byte(c.said)) || downloads.Load() != c.downloads || kept != c.kept {
			t.Errorf("%+v: after %d downloads it has %q, and said:\n%s", c, downloads.Load(), kept, said)
		}
	}
}

func TestCardSetsALoginFromAFileAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"anna:$6$salt$hash":            "set anna $6$salt$hash",
		"\ufeffanna:$6$salt$hash \r\n": "set anna $6$salt$hash",
		"Anna:$6$salt$hash\n":          "The name must be small letters",
		"root:$6$salt$hash\n":          "not be root",
		"anna:secret\n":                "openssl passwd",
		"daemon:$6$salt$hash\n":        "that name is taken",
	} {
		dir := t.TempDir()
		writeTree(t, dir, tree{"boot/userconf.txt": text, "userconf": "#!/bin/sh\n[ $1 != daemon ] || { echo that name is taken; exit 1; }\necho set \"$@\" >boot/result"})
		got := shell(t, dir, "chmod +x userconf; "+filepath.Join(rig.Root(t), "systemd/first-user")+" boot ./userconf; ! test -e boot/userconf.txt; cat boot/*")
		if !strings.Contains(got, want) {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestAptSeesEachVersionAsNewer(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("dpkg"); err != nil {
		t.Skip("this needs dpkg")
	}
	versions := strings.Fields(rig.Run(t, "sed", "-n", "s/^## //p", "CHANGELOG.md"))
	expectEqual(t, "the version", rig.Run(t, "make", "-s", "--no-print-directory", "version"), versions[0])
	for i := 1; i < len(versions); i++ {
		rig.Run(t, "dpkg", "--compare-versions", versions[i-1], "gt", versions[i])
	}
}
