package voice

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/words/visitor"
)

var usual = speech.Manner{Volume: 60, Speed: 160}

// heard is what reached a Sink.
type heard struct {
	length  time.Duration
	peak    int16
	reports []error
}

func listen(t *testing.T, u speech.Utterance, m speech.Manner) (h heard, err error) {
	t.Helper()
	err = Say(t.Context(), u, m, func(r io.Reader, rate int) error {
		data, err := io.ReadAll(r)
		samples := make([]int16, len(data)/2+1)
		_, _ = binary.Decode(data, binary.LittleEndian, samples[1:])
		h.length += time.Duration(len(samples)) * time.Second / time.Duration(rate)
		h.peak = max(h.peak, slices.Max(samples))
		return err
	}, func(_ string, err error) { h.reports = append(h.reports, err) })
	return h, err
}

func say(t *testing.T, text, language string, m speech.Manner) heard {
	t.Helper()
	h, err := listen(t, speech.Utterance{Passages: []speech.Passage{{Text: text, Language: language}}}, m)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// phonemes returns what the synthesiser would say, without its marks of stress and pause.
func phonemes(t *testing.T, text, language string) string {
	t.Helper()
	cmd, err := reader(t.Context(), text, language, "-q", "-x")
	if err != nil {
		t.Fatal(err)
	}
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer(" ", "", "\n", "", "'", "", ",", "", "`", "", "_:", "", "_!", "").Replace(string(output))
}

// The synthesiser writes another language's name in brackets when it gives up on a word.
func TestEveryLanguageIsReadByItsOwnVoice(t *testing.T) {
	catalog, _ := visitor.Load(nil)
	for tag := range catalog.Names() {
		var text []string
		for _, id := range strings.Fields("how_by_touch how_by_buttons slide_goal tile_at place_by_arrows empty_cell cat_alt mountains_description map_alt") {
			text = append(text, catalog.In(tag).Fill(id, visitor.Values{"N": 5, "Row": 2, "Column": 3}))
		}
		if got := phonemes(t, strings.Join(text, "\n"), tag); len(got) < 300 || strings.Contains(got, "(en)") {
			t.Errorf("%s is read as %s", tag, got)
		}
		if h := say(t, text[0], tag, usual); h.length < 5*time.Second || h.peak < 2000 {
			t.Errorf("%s sounds like %+v", tag, h)
		}
	}
}

func TestKanjiAndParticlesAreReadAsTheyAreSaid(t *testing.T) {
	for written, said := range map[string]string{"子猫": "こねこ", "東京には": "とうきょう にわ", "上へ": "うえ え", "😀𠮷 世界": "せかい"} {
		if got, want := phonemes(t, written, "ja"), phonemes(t, said, "ja"); got != want {
			t.Errorf("%s is read as %s, want %s", written, got, want)
		}
	}
}

func TestACaptionIsOnlyText(t *testing.T) {
	for text, word := range map[string]string{
		"[[w0z]] one": "zero", "[\u200b[w0z]] one": "zero", `<break time="90s"/>`: "break", "\x01400S one": "hundred", "-v fr": "v",
	} {
		if got, want := phonemes(t, text, "en"), phonemes(t, word, "en"); !strings.Contains(got, want[:len(want)-1]) {
			t.Errorf("%q is read as %s, without %s", text, got, want)
		}
	}
}

func TestVolumeAndSpeed(t *testing.T) {
	const text = "The gap is in the middle."
	usually, changed := say(t, text, "en", usual), say(t, text, "en", speech.Manner{Volume: 30, Speed: 320})
	if changed.peak > usually.peak/3 || changed.peak == 0 || changed.length > usually.length*2/3 {
		t.Errorf("%+v is not quieter and quicker than %+v", changed, usually)
	}
}

func TestAMissingVoiceIsNamed(t *testing.T) {
	hello := func(language string) error {
		_, err := listen(t, speech.Utterance{Language: language, Passages: []speech.Passage{{Text: "1", Language: language}}}, usual)
		return err
	}
	expect := func(err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	expect(hello("zu"), `no voice for the language "zu"`)
	mixed := speech.Utterance{Language: "en", Passages: []speech.Passage{{Text: "isiZulu", Language: "zu"}, {Text: "selected", Language: "en"}}}
	if h, err := listen(t, mixed, usual); err != nil || h.peak == 0 {
		t.Errorf("beside another language, English gave %+v and %v", h, err)
	}
	t.Setenv("PATH", t.TempDir())
	expect(hello("en"), "espeak-ng is not installed")
	expect(hello("ja"), "kakasi is not installed")
	expect(Check([]string{"en"}, false), "espeak-ng is not installed")
}

func record(t *testing.T, name string, options ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	arguments := slices.Concat([]string{"-f", "lavfi", "-i", "sine=440:d=2:r=44100", "-ac", "2"}, options, []string{"file:" + path})
	if output, err := exec.Command(decoder, arguments...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return path
}

func TestRecordingsAsPeopleSaveThem(t *testing.T) {
	for name, options := range map[string][]string{
		"a.mp3": nil, "memo: 100%.m4a": nil, "lossless.m4a": {"-c:a", "alac"}, "a.ogg": nil, "voice note.ogg": {"-c:a", "libopus"},
		"-studio.wav": {"-c:a", "pcm_s24le", "-ar", "96000"}, "misnamed.mp3": {"-f", "ipod"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h, err := listen(t, speech.Utterance{Recording: record(t, name, options...)}, usual)
			if err != nil || h.length.Round(200*time.Millisecond) != 2*time.Second || h.peak < 500 || h.reports[0] != nil {
				t.Errorf("heard %+v, error %v", h, err)
			}
		})
	}
}

func TestWhatIsNoRecordingIsRefusedAndTheScriptIsRead(t *testing.T) {
	dir := filepath.Dir(record(t, "other.wav"))
	for name, content := range map[string]string{"empty.mp3": "", "text.m4a": "hello", "playlist.mp3": "ffconcat version 1.0\nfile other.wav\n"} {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		h, err := listen(t, speech.Utterance{Recording: path, Script: []speech.Passage{{Text: "A vase", Language: "en"}}}, usual)
		if err != nil || h.peak == 0 || !errors.Is(h.reports[0], errNotRecording) || !errors.Is(CheckRecording(t.Context(), path), errNotRecording) {
			t.Errorf("%s: heard %+v, error %v", name, h, err)
		}
	}
}

func TestStoppingEndsTheChild(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	long := speech.Utterance{Passages: []speech.Passage{{Text: strings.Repeat("On and on. ", 5000), Language: "en"}}}
	var size int64
	err := Say(ctx, long, usual, func(samples io.Reader, _ int) error {
		stop()
		time.Sleep(50 * time.Millisecond)
		size, _ = io.Copy(io.Discard, samples)
		return ctx.Err()
	}, nil)
	if !errors.Is(err, context.Canceled) || size > 50e6 {
		t.Errorf("%d more bytes came, and the error is %v", size, err)
	}
}
