package kiosk

import (
	"context"
	"image"
	"time"

	"puzzlekiosk/internal/kiosk/boot"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/staff/screens"
	"puzzlekiosk/internal/wait"
)

const (
	// setUpInAWindow is how long each start on a desktop offers the set-up. No visitor is there to take it.
	setUpInAWindow = 12 * time.Hour
	// trialPlays is more than staff would make in trying a kiosk out.
	trialPlays = 100
)

// offerSetUp runs until a PIN is set, perhaps from a terminal, or the offer has passed and the kiosk has pictures of its own.
func (l *loop) offerSetUp(ctx context.Context) {
	hasPictures := func() bool { return len(l.service.Exhibit.Pictures()) > 0 }
	isInUse := hasPictures() || l.service.Plays.Total(ctx) >= trialPlays
	left := setUpInAWindow
	if current := l.service.Settings(); current.Window == (image.Point{}) {
		left = boot.SetUpLeft(current.Data, l.powerOn, machine.Uptime(), isInUse)
	}
	until := time.Since(l.start) + left

	var last screens.SetUp
	for pause := time.Duration(0); wait.For(ctx, pause); pause = 2 * time.Second {
		offer := screens.SetUp{Until: until, IsAwaited: !hasPictures(), ReturnsAtPowerOn: !isInUse && !hasPictures()}
		if l.service.Access.HasPIN() || time.Since(l.start) >= until && !offer.IsAwaited {
			offer = screens.SetUp{}
		}
		if offer != last {
			last = offer
			l.inbox.post(func() { l.staff.OfferSetUp(offer) })
		}
		if offer == (screens.SetUp{}) {
			return
		}
	}
}
