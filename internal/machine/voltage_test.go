package machine

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestBriefDipsInTheVoltageAreCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		write := func(name, text string) {
			path := filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, []byte(text+"\n"), 0o644) != nil {
				t.Fatal("cannot write", path)
			}
		}
		const alarm = "sys/class/hwmon/hwmon1/in0_lcrit_alarm"
		write("sys/class/hwmon/hwmon1/name", "rpi_volt")
		write(alarm, "0")
		write(dipsFile, "5")
		ctx, stop := context.WithCancel(t.Context())
		go countVoltageDips(ctx, dir, func(int64) {})
		for _, lasts := range []time.Duration{2 * time.Second, time.Minute} {
			time.Sleep(10*time.Second + voltageEvery/3)
			write(alarm, "1")
			time.Sleep(lasts)
			write(alarm, "0")
		}
		stop()
		synctest.Wait()
		if got := readSensors(os.DirFS(dir)); got.VoltageDips != 7 || got.UnderVoltage {
			t.Errorf("afterwards it reads %+v", got)
		}
	})
}
