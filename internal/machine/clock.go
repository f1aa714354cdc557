package machine

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/sysfile"
	"puzzlekiosk/internal/words/phrase"
)

// ClockSetMark is the file that the helper makes when staff set the time. It
// is in memory, so it lasts until the next boot.
const ClockSetMark = "/run/puzzle-kiosk-helper/clock-set"

// Plausible reports whether t could be the present time. A clock that has lost its power
// starts again from 1970 or 2000.
func Plausible(t time.Time) bool { return t.Year() >= 2025 && t.Year() < 2100 }

// Now returns the time in the machine's present zone, whose name is that of
// t.Location. The time is known only if it came from the network, from a clock
// with a battery, or from staff since boot; why says so in a sentence for staff.
//
// It reads a few small files, so it is not for every frame.
func Now() (t time.Time, known bool, why phrase.Phrase) {
	root := os.DirFS("/")
	t = time.Now()
	if os.Getenv("TZ") == "" {
		t = t.In(zone(root)) // time.Local is read once, at the start
	}
	known, why = judgeClock(root, t, synchronised())
	return t, known, why
}

// synchronised reports whether any time service is steering the kernel's clock.
func synchronised() bool {
	var clock unix.Timex
	_, err := unix.Adjtimex(&clock)
	// The same test as timedatectl's: with no time service, the error grows to this limit.
	return err == nil && time.Duration(clock.Maxerror)*time.Microsecond < 16*time.Second
}

// judgeClock says whether the time is known, and why.
func judgeClock(root fs.FS, now time.Time, synchronised bool) (known bool, why phrase.Phrase) {
	exists := func(name string) bool {
		_, err := fs.Stat(root, name)
		return err == nil
	}
	switch {
	case synchronised || exists("run/systemd/timesync/synchronized"):
		return true, phrase.New("The time comes from the network.")
	case exists(strings.TrimPrefix(ClockSetMark, "/")):
		return true, phrase.New("The time was set by staff since the kiosk was switched on.")
	}
	clocks, _ := fs.Glob(root, "sys/class/rtc/*/since_epoch")
	for _, file := range clocks {
		// With a flat battery the system's time is a guess from the last shutdown, and the two differ.
		const maxDrift = 15 * time.Minute
		seconds, _ := sysfile.Number(root, file)
		battery := time.Unix(seconds, 0)
		if Plausible(battery) && now.Sub(battery).Abs() < maxDrift {
			return true, phrase.New("The time comes from the kiosk's battery clock.")
		}
	}
	if len(clocks) > 0 {
		return false, phrase.New("The time is not known: there is no network time, and the clock's battery is flat or missing.")
	}
	return false, phrase.New("The time is not known: there is no network time, and this kiosk has no battery clock.")
}

func zone(root fs.FS) *time.Location {
	name := "Local"
	target, _ := fs.ReadLink(root, "etc/localtime")
	if _, linked, ok := strings.Cut(target, "zoneinfo/"); ok {
		name = strings.Replace(linked, "Etc/UTC", "UTC", 1)
	}
	rules, _ := fs.ReadFile(root, "etc/localtime")
	location, err := time.LoadLocationFromTZData(name, rules)
	if err != nil {
		return time.UTC
	}
	return location
}

// Zones returns the names of the time zones, such as "Europe/Paris", in order.
func Zones() []string { return zones(os.DirFS("/")) }

func zones(root fs.FS) []string {
	names := []string{"UTC"}
	// Not zone1970.tab, which would have Oslo choose Berlin.
	for line := range strings.Lines(sysfile.Text(root, "usr/share/zoneinfo/zone.tab")) {
		if fields := strings.Fields(line); len(fields) >= 3 && line[0] != '#' {
			names = append(names, fields[2])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
