// Package voice turns text and recordings into sound. Child processes do the work, so nothing is loaded until it is needed.
package voice

import (
	"cmp"
	"context"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/words/phrase"
)

// The programs, each from the Debian package of its name.
const (
	synthesiser = "espeak-ng"
	kanjiReader = "kakasi"
	decoder     = "ffmpeg"
)

// Sink plays mono 16-bit little-endian samples to their end.
type Sink func(samples io.Reader, rate int) error

// Say plays an Utterance. report hears whether its recording could be played. If not, the script is read out instead.
func Say(ctx context.Context, u speech.Utterance, m speech.Manner, sink Sink, report func(path string, err error)) error {
	if err := readOut(ctx, u.Passages, u.Language, m, sink); err != nil || u.Recording == "" {
		return err
	}
	sinkErr, childErr := decode(ctx, u.Recording, longestRecording, gain(m), func(samples io.Reader) error { return sink(samples, chime.Rate) })
	if err := cmp.Or(ctx.Err(), sinkErr); err != nil {
		return err
	}
	report(u.Recording, childErr)
	if childErr == nil {
		return nil
	}
	return readOut(ctx, u.Script, u.Language, m, sink)
}

// readOut has one child read each run of passages that are in the same language.
func readOut(ctx context.Context, passages []speech.Passage, needed string, m speech.Manner, sink Sink) error {
	for len(passages) > 0 {
		language := passages[0].Language
		var lines []string
		for len(passages) > 0 && passages[0].Language == language {
			lines = append(lines, passages[0].Text)
			passages = passages[1:]
		}
		sinkErr, voiceErr := synthesise(ctx, strings.Join(lines, "\n"), language, m, sink)
		if err := cmp.Or(ctx.Err(), sinkErr); err != nil {
			return err
		}
		if voiceErr != nil && language == needed {
			return phrase.Errorf("there is no voice for the language %q: %w", language, voiceErr)
		}
	}
	return nil
}

func synthesise(ctx context.Context, text, language string, m speech.Manner, sink Sink) (sinkErr, voiceErr error) {
	const (
		rate       = 22050
		headerSize = 44  // of a WAV file, whose length is false as it is not yet known
		loudest    = 160 // amplitude; more than this is distorted
	)
	cmd, err := reader(ctx, text, language, "--stdout", "-s", strconv.Itoa(m.Speed), "-a", strconv.Itoa(max(1, int(loudest*gain(m)))))
	if err != nil {
		return nil, err
	}
	return pipe(cmd, func(wav io.Reader) error {
		_, _ = io.CopyN(io.Discard, wav, headerSize) // a child that writes less says why
		return sink(wav, rate)
	})
}

// reader returns a command that has the synthesiser read a text.
func reader(ctx context.Context, text, language string, options ...string) (*exec.Cmd, error) {
	if isJapanese(language) {
		var err error
		if text, err = toKana(ctx, text); err != nil {
			return nil, err
		}
	}
	// -b 1 is UTF-8, and -l makes a pause at the end of each line.
	cmd := exec.CommandContext(ctx, synthesiser, append([]string{"--stdin", "-b", "1", "-l", "100000", "-v", voiceName(language)}, options...)...)
	cmd.Stdin = strings.NewReader(plain(text) + "\n")
	return cmd, nil
}

// voiceName is a language's own tag, except that the usual Mandarin voice of espeak-ng 1.51 reads its own pinyin as English.
func voiceName(language string) string {
	if strings.HasPrefix(language, "zh") {
		return "cmn-latn-pinyin"
	}
	return language
}

func isJapanese(language string) bool { return language == "ja" || strings.HasPrefix(language, "ja-") }

// gain is squared, as loudness is heard.
func gain(m speech.Manner) float64 { return float64(m.Volume*m.Volume) / (100 * 100) }

// Check fails if a program is missing that some languages, or any recordings, would need. It starts none.
func Check(languages []string, recordings bool) error {
	programs := []string{synthesiser}
	if slices.ContainsFunc(languages, isJapanese) {
		programs = append(programs, kanjiReader)
	}
	if recordings {
		programs = append(programs, decoder)
	}
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			return notInstalled(program)
		}
	}
	return nil
}
