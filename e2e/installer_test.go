package e2e

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/kiosktest/rig"
)

// What the boards' device trees say that they are compatible with.
const (
	pi4 = "raspberrypi,4-model-b\x00brcm,bcm2711\x00"
	pi5 = "raspberrypi,5-model-b\x00brcm,bcm2712\x00"
)

// A bundleTarget is a stand-in for the machine that a bundle is installed on.
type bundleTarget struct {
	suite, board string
	packages     map[string]string // the versions of those that are installed
}

// install runs the bundle's installer with the real dpkg, and an apt that only prints what it is asked.
func (m bundleTarget) install(t *testing.T) (said string, err error) {
	t.Helper()
	if _, err := exec.LookPath("dpkg"); err != nil {
		t.Skip("the installer needs dpkg")
	}
	dir := t.TempDir()
	template, err := os.ReadFile(filepath.Join(rig.Root(t), "systemd", "bundle-install"))
	rig.Must(t, err)
	arch := rig.Run(t, "dpkg", "--print-architecture")
	suite := cmp.Or(m.suite, "bookworm")
	var status strings.Builder
	for name, version := range m.packages {
		fmt.Fprintf(&status, "Package: %s\nStatus: install ok installed\nArchitecture: %s\nVersion: %s\nMaintainer: -\nDescription: -\n\n", name, arch, version)
	}
	writeTree(t, dir, map[string]string{
		"install": strings.NewReplacer(
			"@ARCH@", arch, "@SUITE@", suite, "@RECOMMENDS@", "wpasupplicant dnsmasq-base",
			"/etc/os-release", dir+"/os-release", "/proc/device-tree", dir,
		).Replace(string(template)),
		"packages/Packages": "Package: puzzle-kiosk\n",
		"os-release":        "VERSION_CODENAME=" + suite,
		"compatible":        m.board,
		"dpkg/status":       status.String(),
		"bin/apt-get":       "#!/bin/sh\necho apt-get \"$@\"\n",
		"bin/id":            "#!/bin/sh\necho 0\n",
		"bin/sync":          "#!/bin/sh\n",
		"bin/dpkg":          "#!/bin/sh\ncase $* in *--configure*) ;; *) exec /usr/bin/dpkg \"$@\" ;; esac\n",
	})
	installer := exec.CommandContext(t.Context(), "sh", filepath.Join(dir, "install"))
	installer.Env = append(os.Environ(), "PATH="+dir+"/bin:"+os.Getenv("PATH"), "DPKG_ADMINDIR="+dir+"/dpkg")
	out, err := installer.CombinedOutput()
	return string(out), err
}

// writeTree writes executable files, and the folders that they need.
func writeTree(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		rig.Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		rig.Must(t, os.WriteFile(path, []byte(content), 0o755))
	}
}

func TestBundleNeedsADriverForAPi5(t *testing.T) {
	mesa := func(version string) map[string]string { return map[string]string{"libgl1-mesa-dri": version} }
	for name, c := range map[string]struct {
		target  bundleTarget
		refused bool
	}{
		"no Mesa":             {bundleTarget{board: pi5}, true},
		"Debian's Mesa":       {bundleTarget{board: pi5, packages: mesa("22.3.6-1+deb12u1")}, true},
		"upstream's 23.2":     {bundleTarget{board: pi5, packages: mesa("23.2.1-1")}, true},
		"Raspberry Pi's 23.2": {bundleTarget{board: pi5, packages: mesa("23.2.1-1~bpo12+rpt3")}, false},
		"a backport":          {bundleTarget{board: pi5, packages: mesa("25.0.7-2~bpo12+1")}, false},
		"trixie":              {bundleTarget{board: pi5, suite: "trixie"}, false},
		"a Pi 4":              {bundleTarget{board: pi4}, false},
	} {
		t.Run(name, func(t *testing.T) {
			said, err := c.target.install(t)
			refused := err != nil && strings.Contains(said, "too old for a Pi 5") && !strings.Contains(said, "apt-get")
			installed := err == nil && strings.Contains(said, "install puzzle-kiosk")
			if refused != c.refused || installed == c.refused {
				t.Errorf("want refused = %v, but it ended with %v after:\n%s", c.refused, err, said)
			}
		})
	}
}

func TestBundleAddsWhatIsRecommended(t *testing.T) {
	said, err := bundleTarget{board: pi4}.install(t)
	if err != nil || !strings.Contains(said, "install --no-upgrade wpasupplicant dnsmasq-base") {
		t.Errorf("it ended with %v after:\n%s", err, said)
	}
}
