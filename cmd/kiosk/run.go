package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"puzzlekiosk/display"
	"puzzlekiosk/internal/kiosk"
)

func (c *call) kioskOptions() kiosk.Options {
	return kiosk.Options{Settings: c.store, Log: c.log, Version: version}
}

// untilStopped returns a context that SIGTERM and Ctrl-C end, in place of ending the program.
func untilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, syscall.SIGTERM, os.Interrupt)
}

func runKiosk(ctx context.Context, c *call) error {
	ctx, stop := untilStopped(ctx)
	defer stop()
	return kiosk.Run(ctx, c.kioskOptions())
}

func bench(ctx context.Context, c *call) error {
	ctx, stop := untilStopped(ctx)
	defer stop()
	err := kiosk.Bench(ctx, c.kioskOptions(), c.out)
	if errors.Is(err, display.ErrNoScreen) {
		return fmt.Errorf("%w; if the kiosk is running, stop it first: sudo systemctl stop %s", err, serviceName)
	}
	return err
}

func calibrate(ctx context.Context, c *call) error {
	return kiosk.RequestCalibration(ctx, c.settings.Data, c.out)
}
