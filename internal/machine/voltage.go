package machine

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"time"

	"puzzlekiosk/internal/sysfile"
)

const (
	// dipsFile has the count since power-on. It is in the service's own folder in memory, where doctor can read it too.
	dipsFile = "run/puzzle-kiosk/voltage-dips"
	// The Pi's driver holds its alarm for about two seconds, and then forgets it.
	voltageEvery = time.Second
)

// voltageAlarm returns the file that says whether the supply is too weak just now, or "" if that is not measured.
func voltageAlarm(root fs.FS) string {
	alarms, _ := fs.Glob(root, "sys/class/hwmon/*/in0_lcrit_alarm")
	for _, file := range alarms {
		if sysfile.Text(root, path.Join(path.Dir(file), "name")) == "rpi_volt" {
			return file
		}
	}
	return ""
}

// CountVoltageDips counts each time that the voltage becomes too low, and calls onDip, until ctx ends.
// It returns at once on a machine that does not measure its supply.
func CountVoltageDips(ctx context.Context, onDip func(count int64)) {
	countVoltageDips(ctx, "/", onDip)
}

func countVoltageDips(ctx context.Context, dir string, onDip func(count int64)) {
	root := os.DirFS(dir)
	alarm := voltageAlarm(root)
	if alarm == "" {
		return
	}
	count, _ := sysfile.Number(root, dipsFile) // from before a restart
	ticker := time.NewTicker(voltageEvery)
	defer ticker.Stop()
	for wasLow := false; ctx.Err() == nil; {
		low := sysfile.Text(root, alarm) == "1"
		if low && !wasLow {
			count++
			_ = os.WriteFile(filepath.Join(dir, dipsFile), []byte(strconv.FormatInt(count, 10)), 0o644) // only the service has the folder
			onDip(count)
		}
		wasLow = low
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
}
