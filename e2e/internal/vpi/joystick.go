package vpi

// PlugJoystick plugs in a joystick with two axes and a button, and returns its device's path.
func (p *Pi) PlugJoystick() string {
	p.t.Helper()
	p.Touch("joystick")
	return "/dev/input/" + p.Run("grep -lx 'vpi joystick' /sys/class/input/event*/device/name | cut -d/ -f5")
}

// Joystick pushes the stick one way, or its button for "ret", and lets go.
func (p *Pi) Joystick(key string) {
	p.t.Helper()
	states := map[string]string{"up": "0 -1 0", "down": "0 1 0", "left": "-1 0 0", "right": "1 0 0", "ret": "0 0 1"}
	p.Touch("stick "+states[key], "wait 80", "stick 0 0 0")
}
