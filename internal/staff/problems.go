package staff

import (
	"errors"
	"log/slog"
	"os"
	"path"
	"sync"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/internal/words/visitor"
)

// Problem is something that staff should put right.
type Problem struct {
	Topic Topic
	// Where is the picture's name, or the place in a settings file. It may be empty.
	Where string
	Err   error
}

func (p Problem) Error() string { return p.Phrase().String() }

// Phrase implements phrase.Phraser.
func (p Problem) Phrase() phrase.Phrase {
	if p.Where == "" {
		return phrase.Of(p.Err)
	}
	return phrase.New("%s: %v", p.Where, p.Err)
}

// ForStaff has no path or setting's key. Error has those, for a technician.
func (p Problem) ForStaff() phrase.Phrase {
	if p.Topic == TopicSettings && p.Where != "" {
		return phrase.New("a setting in one of the kiosk’s files is not understood, so its usual value is used")
	}
	return phrase.Of(p.Err)
}

// Technical returns all that is known of it, or "" if that is no more than ForStaff.
func (p Problem) Technical() string {
	if (phrase.Language{}).Text(p.ForStaff()) == p.Err.Error() {
		return ""
	}
	return p.Error()
}

// File returns the one of the exhibit's that SetAside would end it by, or "".
func (p Problem) File() string {
	if language, ok := errors.AsType[*visitor.FileError](p.Err); ok {
		return path.Join(folder.LanguagesFolder, language.Name)
	}
	stray, _ := errors.AsType[folder.Stray](p.Err)
	return stray.Name
}

// Mistake returns the ID by which it can be dismissed, or "".
func (p Problem) Mistake() string {
	if mistake, ok := errors.AsType[folder.Mistake](p.Err); ok {
		return mistake.ID()
	}
	return ""
}

// IsOfSheet reports whether choosing other columns or another code page might end it.
func (p Problem) IsOfSheet() bool { return errors.As(p.Err, new(sheet.Problem)) }

// Topic is what a Problem is about.
type Topic uint8

// The topics.
const (
	TopicSettings Topic = iota // with the languages and the logo
	TopicFolder                // with the sheets of captions
	TopicPicture
	TopicMachine
	TopicPlays
)

// problemList gathers errors, passing over those that are nil.
type problemList []Problem

// add takes apart an error that came from errors.Join, so that each part can have its own remedy.
func (l *problemList) add(topic Topic, where string, err error) {
	joined, isJoined := err.(interface{ Unwrap() []error })
	if _, hasOwnWords := err.(phrase.Phraser); isJoined && !hasOwnWords {
		for _, part := range joined.Unwrap() {
			l.add(topic, where, part)
		}
	} else if err != nil {
		*l = append(*l, Problem{topic, where, err})
	}
}

func (s *Service) exhibitProblems(state picture.State) (problems problemList) {
	snapshot := s.snapshot.Load()
	for _, p := range s.settings.Problems() {
		problems.add(TopicSettings, p.Source.String(), p.Err)
	}
	for _, setting := range s.ineffectiveSettings() {
		problems.add(setting.topic, "", setting.err)
	}
	// The usual folder may not exist yet, but one that somebody named should.
	if _, err := os.Stat(snapshot.Settings.Pictures); err != nil && snapshot.Settings.IsSet("pictures") {
		problems.add(TopicFolder, "", phrase.Errorf("the pictures cannot be found%v", phrase.Technical(err)))
	}
	if s.Exhibit.cacheErr != nil {
		problems.add(TopicFolder, "", phrase.Errorf("the card cannot be written, so pictures are prepared again at each start%v", phrase.Technical(s.Exhibit.cacheErr)))
	}
	for _, err := range state.Problems {
		problems.add(TopicFolder, "", err)
	}
	for _, entry := range state.Entries {
		if entry.Err != nil {
			problems.add(TopicPicture, entry.Name, folder.Stray{Name: entry.Name, Err: entry.Err})
		}
	}
	return problems
}

// lowSpace is when staff are told that the card is filling up.
const lowSpace = 50e6

var (
	errUnderVoltage = phrase.Errorf("the voltage has been too low, which can damage the card; use the official power supply")
	errUnwritable   = phrase.Errorf("the card cannot be written, so settings, pictures and plays cannot be saved; restart the kiosk, and if that does not help, move it to a new card")
	errFull         = phrase.Errorf("the card is full, or nearly, so settings, pictures and plays may not be saved")
	errPinsTaken    = phrase.Errorf("this screen uses the GPIO pins, so the buttons on them are not read; connect them by USB")
	errVolatile     = phrase.Errorf("the card is write-protected, so changes to settings, pictures and plays are lost at power-off; ask whoever set the kiosk up to switch off its overlay file system")
)

func (s *Service) machineProblems(m machine.Status) (problems problemList) {
	if m.UnderVoltage || m.VoltageDips > 0 {
		problems.add(TopicMachine, "", errUnderVoltage)
	}
	problems.add(TopicMachine, "", s.Exhibits.CheckClock())
	problems.add(TopicMachine, "", s.Exhibits.overdue())
	if m.ScreenUsesGPIO && s.Settings().Buttons.Enabled {
		problems.add(TopicMachine, "", errPinsTaken)
	}
	switch {
	case unix.Access(s.Settings().Data, unix.W_OK) != nil:
		problems.add(TopicMachine, "", errUnwritable)
	case m.Total > 0 && m.Free < lowSpace:
		problems.add(TopicMachine, "", s.Exhibit.folder.Machine().SuggestRoom(errFull))
	case m.Volatile:
		problems.add(TopicMachine, "", errVolatile)
	}
	if saving := s.Plays.stats.Err(); saving != nil {
		problems.add(TopicPlays, "", saving)
	} else if reading := s.Plays.readingErr.Load(); reading != nil {
		problems.add(TopicPlays, "", *reading)
	}
	return problems
}

// problemLog logs each problem once for as long as it lasts.
type problemLog struct {
	mu     sync.Mutex
	logged map[string]bool
}

func (l *problemLog) logNew(log *slog.Logger, problems []Problem) {
	l.mu.Lock()
	defer l.mu.Unlock()
	current := make(map[string]bool, len(problems))
	for _, p := range problems {
		text := p.Error()
		current[text] = true
		if !l.logged[text] {
			p.log(log)
		}
	}
	l.logged = current
}

func (p Problem) log(log *slog.Logger) {
	switch p.Topic {
	case TopicSettings:
		log.Warn("setting ignored", "where", p.Where, "reason", p.Err)
	case TopicFolder:
		log.Warn("problem in the pictures folder", "reason", p.Err)
	case TopicPicture:
		log.Warn("picture left out", "picture", p.Where, "reason", p.Err)
	case TopicMachine, TopicPlays:
		log.Warn("problem with the machine", "reason", p.Err)
	}
}
