package staff

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/machine/alsa"
	"puzzlekiosk/internal/words/phrase"
)

// speechFailures are those that visitors have met, and that have not come right since.
type speechFailures struct {
	mu         sync.Mutex
	voice      error
	recordings map[string]error // by path
}

// NoteSpeech keeps why the last thing could not be said, or nil if it was.
func (m *Machine) NoteSpeech(err error) {
	m.speech.mu.Lock()
	defer m.speech.mu.Unlock()
	if err != nil && (m.speech.voice == nil || m.speech.voice.Error() != err.Error()) {
		m.log.Warn("speech failed", "reason", err)
	}
	m.speech.voice = err
}

// NoteRecording keeps why a recording could not be played, or nil if it could.
func (m *Machine) NoteRecording(path string, err error) {
	m.speech.mu.Lock()
	defer m.speech.mu.Unlock()
	if m.speech.recordings == nil {
		m.speech.recordings = map[string]error{}
	}
	m.speech.recordings[path] = err
}

func (f *speechFailures) problems(entries []exhibit.Entry) (problems problemList) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.voice != nil {
		problems.add(TopicMachine, "", phrase.Errorf("speech failed for a visitor: %w", f.voice))
	}
	for _, path := range recordingsOf(entries) {
		if err := f.recordings[path]; err != nil {
			problems.add(TopicFolder, "", phrase.Errorf("%s cannot be played: %w", filepath.Base(path), err))
		}
	}
	return problems
}

func recordingsOf(entries []exhibit.Entry) (paths []string) {
	for _, entry := range entries {
		if len(entry.Recordings) > 0 {
			paths = append(paths, slices.Sorted(maps.Values(entry.Recordings))...)
		}
	}
	return paths
}

// speechNotes tell of a failure that a visitor would meet. It is no problem, as many kiosks are meant to be silent.
func (m *Machine) speechNotes(entries []exhibit.Entry) []phrase.Phrase {
	current := m.settings()
	if m.hardware.CheckSpeech == nil || current.SpeechVolume() == 0 {
		return nil
	}
	if err := m.hardware.CheckSpeech(current.Languages, len(recordingsOf(entries)) > 0); err != nil {
		return []phrase.Phrase{phrase.New("speech may not work: %v", err)}
	}
	return nil
}

// Loudspeaker is an output that staff can choose.
type Loudspeaker struct {
	// Name is what sound.output is set to.
	Name  string
	Label phrase.Phrase
}

// Loudspeakers returns the likeliest first.
func (s Status) Loudspeakers() (all []Loudspeaker) {
	for _, output := range s.Machine.SoundOutputs {
		label := phrase.New("%s", strings.TrimSuffix(output.Name, ", USB Audio"))
		if output.Kind == alsa.Jack {
			label = phrase.New("Headphone socket")
		} else if output.Connector() != "" {
			label = phrase.New("%s", "HDMI"+strings.TrimPrefix(output.CardID, "vc4hdmi")) // as the socket is marked
		}
		all = append(all, Loudspeaker{output.Name, label})
	}
	return all
}
