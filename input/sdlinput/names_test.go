package sdlinput

import (
	"testing"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/settings"
)

func TestSDLKnowsEveryNameThatSettingsAllow(t *testing.T) {
	names := settings.KeyNames
	m, err := newKeymap(map[input.Key][]string{input.KeyUp: names})
	if err != nil || len(m.keys)+len(m.buttons) != len(names) {
		t.Errorf("%d names gave %d keys and %d buttons; error %v", len(names), len(m.keys), len(m.buttons), err)
	}
}
