package sound

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/wait"
	"puzzlekiosk/internal/words/phrase"
)

const (
	// Someone who asks for speech may have just plugged a headset in, so a failure is not remembered for long.
	streamRetry = 2 * time.Second
	// streamAhead is how many bytes are kept queued: half a second, to outlast a busy moment.
	streamAhead = chime.Rate
	// A device that takes nothing for this long never will.
	stallTime = 5 * time.Second
)

var errStopped = phrase.Errorf("the sound device has stopped")

type stream struct {
	ctx     context.Context
	samples io.Reader
	rate    int
	output  Choice
	done    chan error
}

// Stream plays mono 16-bit little-endian samples, and returns once they have been heard or ctx has ended.
// Reading them must end with ctx too.
func (p *Player) Stream(ctx context.Context, samples io.Reader, rate int, output Choice) error {
	s := stream{ctx, samples, rate, output, make(chan error)}
	select {
	case p.streams <- s:
		return <-s.done
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *Player) stream(s stream) error {
	if err := p.use(s.output, streamRetry); err != nil {
		return phrase.Errorf("the kiosk finds no loudspeaker%v", phrase.Technical(err))
	}
	wait.For(s.ctx, time.Until(p.awake)) // meanwhile SDL plays silence
	resampler, err := sdl.NewAudioStream(sdl.AUDIO_S16LSB, 1, s.rate, sdl.AUDIO_S16LSB, 1, chime.Rate)
	if err != nil {
		return err
	}
	defer resampler.Free()
	defer sdl.ClearQueuedAudio(p.device)
	buffer := make([]byte, 4096)
	for ended := false; !ended; {
		size, err := io.ReadFull(s.samples, buffer)
		ended = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !ended {
			return err
		}
		if err := p.queue(resampler, buffer[:size&^1], ended); err != nil {
			return err
		}
		if err := p.drainTo(s.ctx, streamAhead); err != nil {
			return err
		}
	}
	return p.drainTo(s.ctx, 0)
}

func (p *Player) queue(resampler *sdl.AudioStream, samples []byte, last bool) error {
	if err := resampler.Put(samples); err != nil {
		return err
	}
	if last {
		if err := resampler.Flush(); err != nil {
			return err
		}
	}
	resampled := make([]byte, resampler.Available())
	if len(resampled) == 0 {
		return nil
	}
	if _, err := resampler.Get(resampled); err != nil {
		return err
	}
	return sdl.QueueAudio(p.device, resampled)
}

// drainTo waits until no more than so many bytes are still to be played.
func (p *Player) drainTo(ctx context.Context, size uint32) error {
	for began := time.Now(); sdl.GetQueuedAudioSize(p.device) > size && ctx.Err() == nil; {
		if p.lost() || time.Since(began) > stallTime {
			return errStopped
		}
		wait.For(ctx, 10*time.Millisecond)
	}
	return ctx.Err()
}
