// Package boot does what is due at each power-on: it picks up what a PC has put
// on the card, and decides whether a new kiosk still offers its set-up.
package boot

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"puzzlekiosk/internal/files"
)

const formatVersion = 1

// memory is boot.json in the data folder. It is written only when it changes.
type memory struct {
	Version int `json:"version"`
	// SetUp has the uptime at which the kiosk first ran, for each power-on that offered the set-up.
	SetUp map[string]time.Duration `json:"set_up"`
	// These are fingerprints of what was last picked up from the card.
	Settings string `json:"card_settings"`
	Pictures string `json:"card_pictures"`
}

func memoryPath(data string) string { return filepath.Join(data, "boot.json") }

func recall(data string) (memory, error) {
	m := memory{Version: formatVersion}
	text, err := os.ReadFile(memoryPath(data))
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err == nil && (json.Unmarshal(text, &m) != nil || m.Version != formatVersion) {
		err = fmt.Errorf("%s is damaged, or from a later version", memoryPath(data))
	}
	return m, err
}

func (m memory) save(data string) error {
	text, _ := json.MarshalIndent(m, "", "  ")
	return files.WriteBytes(memoryPath(data), 0o644, text)
}

// The set-up is offered for so long, at so many power-ons.
const (
	setUpTime     = 10 * time.Minute
	setUpPowerOns = 3
)

// SetUpLeft returns how much longer a kiosk that has no PIN offers its set-up. If
// the power-ons cannot be counted it offers none, as a visitor could claim it.
func SetUpLeft(data, bootID string, uptime time.Duration) time.Duration {
	m, err := recall(data)
	first, counted := m.SetUp[bootID]
	switch {
	case err != nil:
		return 0
	case counted:
		return max(0, first+setUpTime-uptime)
	case len(m.SetUp) >= setUpPowerOns:
		return 0
	case m.SetUp == nil:
		m.SetUp = map[string]time.Duration{}
	}
	if m.SetUp[bootID] = uptime; m.save(data) != nil {
		return 0
	}
	return setUpTime
}
