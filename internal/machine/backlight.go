package machine

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"puzzlekiosk/internal/sysfile"
)

const backlights = "/sys/class/backlight"

// HasBacklight reports whether the screen can be dimmed. One on HDMI cannot.
func HasBacklight() bool {
	lights, _ := os.ReadDir(backlights)
	return len(lights) > 0
}

// SetBacklight sets every backlight to a level from 0, which is off, to 1.
// Having none is no error.
func SetBacklight(level float64) error { return setBacklights(backlights, level) }

func setBacklights(class string, level float64) (err error) {
	if !(level >= 0 && level <= 1) {
		return fmt.Errorf("a backlight's level is from 0 to 1, not %v", level)
	}
	lights, _ := os.ReadDir(class)
	for _, light := range lights {
		err = errors.Join(err, setBacklight(filepath.Join(class, light.Name()), level))
	}
	return err
}

func setBacklight(dir string, level float64) error {
	steps, ok := sysfile.Number(os.DirFS(dir), "max_brightness")
	if !ok {
		return fmt.Errorf("the backlight %s does not say how bright it can be", filepath.Base(dir))
	}
	// Some panels still glow at brightness 0. Others have no power switch.
	const on, off = 0, 4 // FB_BLANK_UNBLANK and FB_BLANK_POWERDOWN
	power := on
	if level == 0 {
		power = off
	}
	_ = writeNumber(filepath.Join(dir, "bl_power"), power)
	// Rounded up, so that dim is never dark on a panel with few steps.
	return writeNumber(filepath.Join(dir, "brightness"), int(math.Ceil(level*float64(steps))))
}

func writeNumber(path string, n int) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	_, err = f.WriteString(strconv.Itoa(n))
	return errors.Join(err, f.Close())
}
