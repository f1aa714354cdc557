package kiosk

// setClosed takes whether it is outside opening hours.
func (l *loop) setClosed(closed bool) {
	if closed != l.closed {
		l.closed = closed
		l.log.Info("opening hours", "closed", closed)
	}
}

// lightScreen darkens the screen while it is closed and nobody is there, and otherwise lights it. It runs
// with no screen too, since a television in standby may seem unplugged until it is woken.
func (l *loop) lightScreen() {
	dark := l.closed && !l.staff.IsOpen() && !l.app.Visited()
	if dark {
		l.backlight.set(0)
	} else {
		l.backlight.set(l.settings.Brightness / 100)
	}
	enabled := l.settings.Standby && !l.windowed()
	standby := enabled && dark
	if enabled || l.standby {
		l.television.set(standby)
	}
	if standby != l.standby {
		l.standby = standby
		l.log.Info("standby", "asleep", standby)
		l.applyStandby()
	}
}

// applyStandby tells the screen, if there is one.
func (l *loop) applyStandby() {
	if l.screen == nil {
		return
	}
	err := l.screen.SetStandby(l.standby)
	switch {
	case err == nil:
	case l.standby:
		l.log.Warn("the screen is only painted black", "reason", err)
	default:
		l.log.Warn("the screen did not wake, so it is opened again", "reason", err)
		l.screenStale = true
	}
}
