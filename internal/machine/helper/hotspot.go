package helper

import (
	"context"
	"net"

	"puzzlekiosk/internal/machine/wifi"
)

// A Hotspot is a Wi-Fi network that the helper keeps open for as long as this process lives, or until Close.
type Hotspot struct {
	network wifi.Network
	conn    *net.UnixConn
	ended   chan struct{}
	err     error // set before ended is closed
}

// OpenHotspot returns once a phone can join. It fails if the radio is in use, unless takeOver.
func OpenHotspot(ctx context.Context, country string, takeOver bool) (*Hotspot, error) {
	return openHotspot(ctx, socketPath, Request{Verb: VerbHotspot, Country: country, TakeOver: takeOver})
}

func openHotspot(ctx context.Context, socket string, request Request) (*Hotspot, error) {
	conn, first, err := send(ctx, socket, request)
	if err != nil {
		return nil, err
	}
	h := &Hotspot{network: first.Network, conn: conn, ended: make(chan struct{})}
	go func() {
		defer close(h.ended)
		defer conn.Close()
		_, h.err = receive(conn)
	}()
	return h, nil
}

// Network returns its name, key and address.
func (h *Hotspot) Network() wifi.Network { return h.network }

// IsOpen is false once it has ended, which it may do by itself.
func (h *Hotspot) IsOpen() bool {
	select {
	case <-h.ended:
		return false
	default:
		return true
	}
}

// Close returns once the radio is as it was. If the hotspot had ended by itself, the error says why.
func (h *Hotspot) Close() error {
	_ = h.conn.CloseWrite() // if the helper has gone already, its last reply says why
	<-h.ended
	return h.err
}
