package sound

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/internal/sound/chime"
)

func TestSoundReachesTheDevice(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "out.raw")
	t.Setenv("SDL_AUDIODRIVER", "disk")
	t.Setenv("SDL_DISKAUDIOFILE", recording)
	var log bytes.Buffer
	p := NewPlayer(slog.New(slog.NewTextHandler(&log, nil)))
	p.play(wish{chime.Place, Options{Volume: .5, Output: "no such card"}})
	for sdl.GetQueuedAudioSize(p.device) > 0 {
		time.Sleep(10 * time.Millisecond)
	}
	p.close()
	heard, _ := os.ReadFile(recording)
	if made := p.made[chime.Place]; len(made) == 0 || !bytes.Contains(heard, made[:len(made)/2]) {
		t.Errorf("the %d bytes played do not hold the sound", len(heard))
	}
	if !strings.Contains(log.String(), "no output is called") {
		t.Errorf("log: %s", &log)
	}
}

func TestNoDeviceIsSaidOnce(t *testing.T) {
	t.Setenv("SDL_AUDIODRIVER", "absent")
	var log bytes.Buffer
	p := NewPlayer(slog.New(slog.NewTextHandler(&log, nil)))
	for range 3 {
		p.failed = time.Time{}
		p.play(wish{chime.Move, Options{Volume: 1}})
	}
	if strings.Count(log.String(), "\n") != 1 {
		t.Errorf("log: %s", &log)
	}
}
