package voice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"time"

	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/words/phrase"
)

// longestRecording is as much of one as is played.
const longestRecording = 10 * time.Minute

// CheckRecording fails unless a file starts with sound that can be decoded. The error reads well after the file's name.
func CheckRecording(ctx context.Context, path string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var size int64
	readErr, childErr := decode(ctx, path, time.Second, 1, func(samples io.Reader) (err error) {
		size, err = io.Copy(io.Discard, samples)
		return err
	})
	if err := cmp.Or(readErr, childErr); err != nil || size > 0 {
		return err
	}
	return errNotRecording
}

var errNotRecording = phrase.Errorf("it is not a recording of a kind that the kiosk plays")

// AsMP3 returns as much of a recording as is played, in a form that any browser plays, and with no tags.
func AsMP3(ctx context.Context, path string) (data []byte, _ error) {
	readErr, childErr := convert(ctx, path, longestRecording, []string{"-map_metadata", "-1", "-map_chapters", "-1", "-b:a", "64k", "-f", "mp3"}, func(mp3 io.Reader) (err error) {
		data, err = io.ReadAll(mp3)
		return err
	})
	return data, cmp.Or(readErr, childErr)
}

func decode(ctx context.Context, path string, length time.Duration, gain float64, use func(io.Reader) error) (useErr, childErr error) {
	return convert(ctx, path, length, []string{"-filter:a", fmt.Sprintf("volume=%f", gain), "-f", "s16le"}, use)
}

// convert knows a format by its content. It allows none, such as a playlist, that could name another file.
func convert(ctx context.Context, path string, length time.Duration, output []string, use func(io.Reader) error) (useErr, childErr error) {
	arguments := slices.Concat([]string{
		"-nostdin", "-loglevel", "error", "-protocol_whitelist", "file", "-format_whitelist", "mp3,mov,aac,ogg,wav,flac,matroska", "-i", "file:" + path,
		"-vn", "-t", fmt.Sprint(length.Seconds()), "-ac", "1", "-ar", fmt.Sprint(chime.Rate),
	}, output, []string{"pipe:"})
	useErr, childErr = pipe(exec.CommandContext(ctx, decoder, arguments...), use)
	if _, refused := errors.AsType[complaint](childErr); refused { // its own words name a path, and help nobody
		childErr = errNotRecording
	}
	return useErr, childErr
}
