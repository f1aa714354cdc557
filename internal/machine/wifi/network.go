package wifi

import (
	"crypto/rand"
	"errors"
	"math/big"
	"net/netip"
	"slices"
)

// A Network is what a phone needs to join a hotspot and find the kiosk on it.
type Network struct {
	Name string `json:"name"`
	Key  string `json:"key"`
	// Address is the kiosk's.
	Address netip.Addr `json:"address"`
}

// subnets are tried in order, so that the page's address is the same from one day to the next.
var subnets = []netip.Prefix{
	netip.MustParsePrefix("10.42.0.0/24"), netip.MustParsePrefix("192.168.142.0/24"), netip.MustParsePrefix("172.30.42.0/24"),
}

// NewNetwork makes up a network whose addresses are outside those that the machine is already on.
// The name is new too, or a phone would try the key that it remembers.
func NewNetwork(taken []netip.Prefix) (Network, error) {
	// Staff may have to type the key, so no two of its characters look alike. Twelve of them are 59 bits.
	const keyCharacters = "abcdefghjkmnpqrstuvwxyz23456789"
	for _, subnet := range subnets {
		if !slices.ContainsFunc(taken, subnet.Overlaps) {
			return Network{Name: "Puzzle" + randomText("0123456789", 4), Key: randomText(keyCharacters, 12), Address: subnet.Addr().Next()}, nil
		}
	}
	return Network{}, errors.New("the machine's other networks use every address that a hotspot could have")
}

func randomText(characters string, length int) string {
	text := make([]byte, length)
	for i := range text {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(characters)))) // the system's source never fails
		text[i] = characters[n.Int64()]
	}
	return string(text)
}

// JoinCode is the text of the QR code that joins a phone. Letters and digits need no escaping in it.
func (n Network) JoinCode() string { return "WIFI:T:WPA;S:" + n.Name + ";P:" + n.Key + ";;" }

// String leaves the key out, so that it cannot reach a log by mistake.
func (n Network) String() string { return n.Name + " at " + n.Address.String() }
