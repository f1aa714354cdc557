package transfer

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
)

func withRecordings(t *testing.T) *rig {
	return rigWith(t, fileSet{
		"vase.jpg": jpg + "v", "Vase.EN.MP3": "english", "vase.pt_BR.m4a": "brazilian",
		"room/a:b.jpg": jpg + "a", "room/a:b.ogg": "own", "no. 5.jpg": jpg + "5", "no. 5.jpg.zh-CN.wav": "chinese",
	})
}

// plays compares each recording as "picture:language=content".
func (s *rig) plays(want string) {
	s.Helper()
	var got []string
	l := s.Look()
	for _, p := range l.Pictures {
		for _, tag := range slices.Sorted(maps.Keys(l.RecordingPaths(p.Name))) {
			content, err := os.ReadFile(l.RecordingPaths(p.Name)[tag])
			s.Must(err)
			got = append(got, fmt.Sprintf("%s:%s=%s", p.Name, tag, content))
		}
	}
	slices.Sort(got)
	if strings.Join(got, " | ") != want {
		s.Errorf("the recordings are %s\nwant %s", strings.Join(got, " | "), want)
	}
}

const (
	otherRecordings = "no. 5.jpg:zh=chinese | room/a:b.jpg:=own"
	allRecordings   = otherRecordings + " | vase.jpg:en=english | vase.jpg:pt-br=brazilian"
)

func TestRecordingsAreFoundByName(t *testing.T) {
	s := withRecordings(t)
	s.plays(allRecordings)
	if problems := s.Look().Problems; len(problems) > 0 {
		t.Errorf("problems: %v", problems)
	}
	for name, want := range map[string]string{"song.mp3": "not named after a picture", "vase.en.wav": "Vase.EN.MP3 is played instead", "vase.png": "could be for vase.jpg or for vase.png"} {
		s := withRecordings(t)
		s.Put(name, jpg)
		if got := fmt.Sprint(s.Look().Problems); !strings.Contains(got, want) {
			t.Errorf("with %s the problems are %s", name, got)
		}
	}
}

func TestRecordingsGoThroughABackup(t *testing.T) {
	for _, mode := range []exhibit.ImportMode{exhibit.Replace, exhibit.AddWithSettings} {
		withRecordings(t).restoredElsewhere(mode).plays(strings.Replace(allRecordings, "a:b", "a_b", 1))
	}
}

func TestRecordingsGoToTheTrashAndComeBack(t *testing.T) {
	s := withRecordings(t)
	tickets := s.Remove("vase.jpg")
	s.Put("vase.jpg", jpg+"another")
	s.plays(otherRecordings)
	if got, want := s.Trash().Bytes, int64(len(jpg+"v"+"english"+"brazilian")); got != want {
		t.Errorf("the trash has %d bytes, want %d", got, want)
	}
	s.BringBack(tickets...)
	s.plays(otherRecordings + " | vase (2).jpg:en=english | vase (2).jpg:pt-br=brazilian")
}

func TestImportedRecordingsReplaceOnlyTheirOwn(t *testing.T) {
	s := withRecordings(t)
	s.load(exhibit.AddWithSettings, fileSet{"vase.jpg": jpg + "v", "vase.wav": "newer", "song.mp3": "music"})
	s.load(exhibit.AddWithSettings, fileSet{"vase.png": jpg + "namesake", "vase.fr.mp3": "french"})
	s.plays(otherRecordings + " | vase (2).png:fr=french | vase.jpg:=newer | vase.jpg:pt-br=brazilian")
	if problems := s.Look().Problems; len(problems) > 0 {
		t.Errorf("problems: %v", problems)
	}
}

func TestAnUploadedNamesakeTakesNoRecording(t *testing.T) {
	s := withRecordings(t)
	upload, err := s.Receive(t.Context(), "vase.heic", strings.NewReader(jpg))
	s.Must(err)
	_, err = s.Add(upload, func(exhibit.FileID) {})
	s.Must(err)
	s.plays(allRecordings)
}

func TestARestoredNamesakeTakesNoRecording(t *testing.T) {
	s := rigWith(t, fileSet{"vase.png": jpg + "old"})
	tickets := s.Remove("vase.png")
	s.load(exhibit.Replace, fileSet{"vase.jpg": jpg + "v", "vase.en.mp3": "english"})
	s.BringBack(tickets...)
	s.plays("vase.jpg:en=english")
}

func TestASpareRecordingNeverTakesOver(t *testing.T) {
	s := rigWith(t, fileSet{"vase.jpg": jpg + "v", "vase.en.mp3": "played", "vase.en.wav": "spare"})
	s.load(exhibit.AddWithSettings, fileSet{"new.jpg": jpg + "n"})
	s.BringBack(s.Remove("vase.jpg")...)
	s.plays("vase.jpg:en=played")
}
