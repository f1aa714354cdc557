// Package boot does what is due at each power-on: it picks up what a PC has put
// on the card, and decides whether a new kiosk still offers its set-up.
package boot

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"puzzlekiosk/internal/files"
)

const formatVersion = 1

// record is boot.json in the data folder. It is written only when it changes.
type record struct {
	Version int `json:"version"`
	// SetUp has the uptime at which the kiosk first ran, for each power-on that offered the set-up.
	SetUp map[string]time.Duration `json:"set_up"`
	// These are fingerprints of what was last picked up from the card.
	Settings string `json:"card_settings"`
	Pictures string `json:"card_pictures"`
}

func recordPath(data string) string { return filepath.Join(data, "boot.json") }

func readRecord(data string) (record, error) {
	r := record{Version: formatVersion}
	text, err := os.ReadFile(recordPath(data))
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	if err == nil && (json.Unmarshal(text, &r) != nil || r.Version != formatVersion) {
		err = fmt.Errorf("%s is damaged, or from a later version", recordPath(data))
	}
	return r, err
}

func (r record) save(data string) error {
	text, _ := json.MarshalIndent(r, "", "  ")
	return files.WriteBytes(recordPath(data), 0o644, text)
}

// The set-up is offered for so long, at so many power-ons.
const (
	setUpTime     = 10 * time.Minute
	setUpPowerOns = 3
)

// SetUpLeft returns how much longer a kiosk that has no PIN offers its set-up. One that is in use does so only at
// its first power-ons. If those cannot be counted it offers none, as a visitor could claim it.
func SetUpLeft(data, bootID string, uptime time.Duration, isInUse bool) time.Duration {
	r, err := readRecord(data)
	first, counted := r.SetUp[bootID]
	isPastFirst := len(r.SetUp) >= setUpPowerOns
	switch {
	case err != nil:
		return 0
	case counted:
		return max(0, first+setUpTime-uptime)
	case isPastFirst && isInUse:
		return 0
	case isPastFirst: // so that the record does not grow
		delete(r.SetUp, slices.Min(slices.Collect(maps.Keys(r.SetUp))))
	case r.SetUp == nil:
		r.SetUp = map[string]time.Duration{}
	}
	r.SetUp[bootID] = uptime
	if r.save(data) != nil {
		return 0
	}
	return setUpTime
}
