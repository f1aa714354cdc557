package display

import "fmt"

// SetStandby stops the screen's signal, so that it powers down, or starts it again. Meanwhile Draw paints nothing,
// as the card would refuse the frames. It works only on KMSDRM, and Close undoes it.
func (d *Display) SetStandby(standby bool) error {
	if standby == d.standby {
		return nil
	}
	master, ok := drmMaster(d.window)
	if !ok {
		return fmt.Errorf("SDL's %s driver has no standby", d.info.Driver)
	}
	if err := d.output.SetStandby(master, standby); err != nil {
		return err
	}
	d.standby = standby
	d.repaints = 2
	return nil
}
