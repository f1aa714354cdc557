package machine

import (
	"fmt"
	"io/fs"
	"math"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"puzzlekiosk/internal/sysfile"
)

func tree(pairs ...string) fstest.MapFS {
	root := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		root[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return root
}

func TestTheTimeIsKnownOnlyFromTheNetworkABatteryOrStaff(t *testing.T) {
	now := time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)
	battery := func(t time.Time) fs.FS { return tree("sys/class/rtc/rtc0/since_epoch", fmt.Sprintln(t.Unix())) }
	reset := time.Date(2000, 1, 1, 0, 5, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		root         fs.FS
		now          time.Time
		synchronised bool
		known        bool
		why          string
	}{
		"nothing":                   {tree(), now, false, false, "no battery clock"},
		"a time service":            {tree(), now, true, true, "network"},
		"a network since lost":      {tree("run/systemd/timesync/synchronized", ""), now, false, true, "network"},
		"staff":                     {tree(ClockSetMark[1:], ""), now, false, true, "staff"},
		"a battery":                 {battery(now.Add(time.Minute)), now, false, true, "battery clock"},
		"a flat battery":            {battery(reset), now, false, false, "flat"},
		"a flat battery, believed":  {battery(reset), reset, false, false, "flat"},
		"a battery that is ignored": {battery(now.Add(14 * time.Hour)), now, false, false, "not known"},
		"a clock that cannot read":  {tree("sys/class/rtc/rtc0/since_epoch", ""), now, false, false, "flat"},
	} {
		if known, why := judgeClock(c.root, c.now, c.synchronised); known != c.known || !strings.Contains(why.String(), c.why) {
			t.Errorf("%s: got %t, %q; want %t and %q", name, known, why, c.known, c.why)
		}
	}
}

func TestZoneFollowsTheLink(t *testing.T) {
	rules, err := os.ReadFile("/usr/share/zoneinfo/Asia/Tokyo")
	if err != nil {
		t.Fatal(err)
	}
	root := tree("usr/share/zoneinfo/Asia/Tokyo", string(rules))
	if got := zone(root); got != time.UTC {
		t.Errorf("with no link, the zone is %v", got)
	}
	root["etc/localtime"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("../usr/share/zoneinfo/Asia/Tokyo")}
	if got := time.Unix(0, 0).In(zone(root)); got.Location().String() != "Asia/Tokyo" || got.Hour() != 9 {
		t.Errorf("midnight UTC is %v in %v", got, got.Location())
	}
}

func TestZones(t *testing.T) {
	got := zones(tree("usr/share/zoneinfo/zone.tab", "# code where name\nNO\t+5955+01045\tEurope/Oslo\n\nAQ\t-6617+11031\tAntarctica/Casey\tCasey\n"))
	if want := []string{"Antarctica/Casey", "Europe/Oslo", "UTC"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSensors(t *testing.T) {
	got := readSensors(tree(
		"sys/class/thermal/thermal_zone0/temp", "51540\n",
		"sys/class/hwmon/hwmon1/name", "rpi_volt\n", "sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n",
		"sys/class/hwmon/hwmon2/name", "other\n", "sys/class/hwmon/hwmon2/in0_lcrit_alarm", "0\n"))
	if got.Celsius != 51.54 || !got.UnderVoltage || !got.KnowsVoltage {
		t.Errorf("a Pi reads as %+v", got)
	}
	if got := readSensors(tree()); got.Celsius != 0 || got.UnderVoltage || got.KnowsVoltage {
		t.Errorf("no sensors read as %+v", got)
	}
	if got := Read(t.TempDir()); got.Free == 0 || got.Free > got.Total {
		t.Errorf("%d bytes of %d are free", got.Free, got.Total)
	}
}

func TestAddressesSuitAPhone(t *testing.T) {
	var all []link
	for pair := range slices.Chunk(strings.Fields(
		"lo 127.0.0.1  docker0 172.17.0.1  eth0 fd00::2  eth0 10.0.0.2  eth0 fe80::1  eth1 169.254.1.1  wlan0 192.168.1.9"), 2) {
		all = append(all, link{pair[0], netip.MustParseAddr(pair[1])})
	}
	if got, want := fmt.Sprint(forPhones(all)), "[192.168.1.9 10.0.0.2 fd00::2 172.17.0.1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBacklight(t *testing.T) {
	class := t.TempDir()
	if err := setBacklights(filepath.Join(class, "none"), 1); err != nil {
		t.Errorf("with no backlight: %v", err)
	}
	if err := os.CopyFS(class, tree("panel/max_brightness", "31\n", "panel/brightness", "31\n", "panel/bl_power", "0\n")); err != nil {
		t.Fatal(err)
	}
	panel := os.DirFS(filepath.Join(class, "panel"))
	for level, want := range map[float64]string{0: "0 4", 0.001: "1 0", 0.5: "16 0", 1: "31 0"} {
		err := setBacklights(class, level)
		if got := sysfile.Text(panel, "brightness") + " " + sysfile.Text(panel, "bl_power"); err != nil || got != want {
			t.Errorf("level %v gives brightness and power %q, %v; want %q", level, got, err, want)
		}
	}
	for _, level := range []float64{-0.1, 80, math.NaN()} {
		if setBacklights(class, level) == nil {
			t.Errorf("level %v was accepted", level)
		}
	}
}

func TestMemoryIsInBytes(t *testing.T) {
	if got := Memory(); got < 1<<20 || got > 1<<30 {
		t.Errorf("this test uses %d bytes", got)
	}
}
