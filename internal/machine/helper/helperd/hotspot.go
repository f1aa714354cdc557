package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"puzzlekiosk/internal/machine/helper"
	"puzzlekiosk/internal/machine/wifi"
)

// serveHotspot keeps a hotspot open until the client has done with it or has died, and then
// puts the radio back as it was. Should this process be killed, NetworkManager ends the hotspot,
// and systemd has the radio restored.
func serveHotspot(ctx context.Context, c client, country string, takeOver bool) (err error) {
	if !wifi.ReadCountries().Has(country) {
		return fmt.Errorf("there is no country %.40q", country)
	}
	// The connection outlasts ctx, to stop the access point.
	manager, err := wifi.Connect(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	defer manager.Close()
	radio, err := manager.FindRadio()
	if err != nil {
		return err
	}
	if radio.Network != "" && !takeOver {
		return fmt.Errorf("%s is in use for %q", radio.Interface, radio.Network)
	}
	network, err := wifi.NewNetwork(subnetsInUse())
	if err != nil {
		return err
	}
	wall, err := raiseFirewall(radio.Interface, network.Address)
	if err != nil {
		return err
	}
	defer wall.lower()

	if err := run("iw", "reg", "set", country); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, restoreRadio()) }()
	if err := borrowRadio(manager, radio); err != nil {
		return err
	}

	ctx, stop := c.whileConnected(ctx)
	defer stop()
	accessPoint, err := manager.StartAccessPoint(ctx, radio, network)
	if err != nil {
		return err
	}
	slog.Info("opened a hotspot", "network", network.String(), "radio", radio.Interface, "country", country)
	_ = c.send(helper.Reply{Network: network}, nil) // if the client has died, ctx ends
	return errors.Join(watchHotspot(ctx, accessPoint, wall), accessPoint.Stop())
}

// watchHotspot returns nil when ctx ends, or sooner why the hotspot cannot go on.
func watchHotspot(ctx context.Context, accessPoint *wifi.AccessPoint, wall *firewall) error {
	for accessPoint.IsUp() {
		select {
		case <-ctx.Done():
			return nil
		case <-wall.fallen:
			return errors.New("the hotspot's firewall stopped")
		case <-time.After(time.Second):
		}
	}
	return errors.New("NetworkManager ended the hotspot")
}

func subnetsInUse() (subnets []netip.Prefix) {
	addresses, _ := net.InterfaceAddrs() // with none, any subnet will do
	for _, address := range addresses {
		if subnet, err := netip.ParsePrefix(address.String()); err == nil {
			subnets = append(subnets, subnet)
		}
	}
	return subnets
}
