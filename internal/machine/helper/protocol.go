package helper

import (
	"time"

	"puzzlekiosk/internal/machine/wifi"
)

// socketPath is where systemd listens for the helper. Only root and the service's
// group may open it.
const socketPath = "/run/puzzle-kiosk-helper.sock"

// MaxPacket bounds a Request or a Reply, each of which is one packet of JSON.
const MaxPacket = 4096

// A Verb is one of the things that the helper does.
type Verb string

// The helper does nothing else.
const (
	VerbSetTime  Verb = "set-time"
	VerbSetZone  Verb = "set-zone"
	VerbRestart  Verb = "restart"
	VerbPowerOff Verb = "power-off"
	VerbMount    Verb = "mount"
	VerbHotspot  Verb = "hotspot"
	VerbPing     Verb = "ping"
)

// A Request is all that a client says on a connection.
type Request struct {
	Verb     Verb      `json:"verb"`
	Time     time.Time `json:"time,omitzero"`
	Zone     string    `json:"zone,omitzero"`
	Device   string    `json:"device,omitzero"`
	Writable bool      `json:"writable,omitzero"`
	Country  string    `json:"country,omitzero"`
	// TakeOver lets a hotspot have a radio that is in use.
	TakeOver bool `json:"take_over,omitzero"`
}

// A Reply says how a Request went. A mount that works has two: the first comes
// with the descriptor of the stick's top folder, and the second once the stick
// is unmounted, because the client has shut its side or the stick has gone.
// So has a hotspot: the first has its Network, and the second comes once it has ended.
type Reply struct {
	Error   string       `json:"error,omitzero"`
	Network wifi.Network `json:"network,omitzero"`
}
