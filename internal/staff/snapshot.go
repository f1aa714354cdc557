package staff

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/visit"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/internal/words/visitor"
)

// Snapshot is the settings in force, with what had to be read from the disk to use them. It never changes.
type Snapshot struct {
	snapshotSources
	Catalog *visitor.Catalog
	// Languages are those in the settings that the Catalog has, or else English.
	Languages []string
	// Font is the exhibit's own for headings. It is nil if there is none, or if it cannot be loaded.
	Font *text.BrandingFont
	// FontErr is why headings are in serif, though the settings name a file.
	FontErr error

	languageErr error
}

// snapshotSources is what a Snapshot is made from.
type snapshotSources struct {
	Settings settings.Settings
	// LogoKey is the key of the logo's views, or "" for none. It changes when the file does.
	LogoKey string
	// languageFiles changes when any of them does.
	languageFiles string
	// fontFile changes when the branding font's file does.
	fontFile string
}

// Snapshot returns what is in force. It never waits.
func (s *Service) Snapshot() Snapshot { return *s.snapshot.Load() }

// Settings returns the settings in force. It never waits.
func (s *Service) Settings() settings.Settings { return s.snapshot.Load().Settings }

func (s *Service) reloadSettings() (changed bool) {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	s.settings.Reload()
	now, last := s.snapshotSources(), s.snapshot.Load()
	fontHasFailed := last.FontErr == nil && last.Font.Err() != nil
	if now.equal(last.snapshotSources) && !fontHasFailed {
		return false
	}
	next := s.newSnapshot(now)
	s.snapshot.Store(next)
	if s.options.OnSnapshot != nil {
		s.options.OnSnapshot(*next)
	}
	return true
}

func (s snapshotSources) equal(other snapshotSources) bool {
	return s.Settings.Equal(other.Settings) && s.LogoKey == other.LogoKey && s.languageFiles == other.languageFiles && s.fontFile == other.fontFile
}

func (s *Service) snapshotSources() snapshotSources {
	sources := snapshotSources{Settings: s.settings.Current(), LogoKey: s.Exhibit.library.Logo().Key()}
	sources.fontFile = sources.Settings.FontPath()
	if info, err := os.Stat(sources.fontFile); err == nil {
		sources.fontFile += string(exhibit.Identify(sources.fontFile, info))
	}
	entries, _ := os.ReadDir(s.Exhibit.folder.LanguagesDir())
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			sources.languageFiles += fmt.Sprintln(info.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	return sources
}

func (s *Service) newSnapshot(sources snapshotSources) *Snapshot {
	dir := s.Exhibit.folder.LanguagesDir()
	next := &Snapshot{snapshotSources: sources}
	next.Font, next.FontErr = s.brandingFont(sources)
	next.Catalog, next.languageErr = visitor.Load(os.DirFS(dir))
	for _, tag := range sources.Settings.Languages {
		if next.Catalog.Has(tag) || next.Catalog.Has(baseLanguage(tag)) {
			next.Languages = append(next.Languages, tag)
			continue
		}
		missing := phrase.Errorf("the language %q is not built in, and the exhibit has no file for it%v", tag, phrase.Technical(filepath.Join(dir, tag+".toml")))
		next.languageErr = errors.Join(next.languageErr, missing)
	}
	if len(next.Languages) == 0 {
		next.Languages = []string{"en"}
	}
	return next
}

// brandingFont loads the font, unless the last Snapshot has it from the same file.
func (s *Service) brandingFont(sources snapshotSources) (font *text.BrandingFont, err error) {
	switch last := s.snapshot.Load(); {
	case sources.fontFile == "":
		return nil, nil
	case last != nil && last.Font != nil && last.fontFile == sources.fontFile:
		font, err = last.Font, last.Font.Err()
	default:
		font, err = text.LoadBrandingFont(sources.Settings.FontPath())
	}
	if err != nil {
		return font, phrase.Errorf("the font %s cannot be used, so headings are in serif: %w", sources.Settings.Look.Font, err)
	}
	return font, nil
}

func baseLanguage(tag string) string {
	base, _, _ := strings.Cut(tag, "-")
	return base
}

// Language is one that visitors can be offered.
type Language struct {
	Tag     string
	Name    string // in that language
	Offered bool
}

// AllLanguages lists those that are offered, in their order, and then the rest.
// A variant that is offered, such as en-gb, takes the place of its language.
func (s Snapshot) AllLanguages() (all []Language) {
	names := s.Catalog.Names()
	for _, tag := range s.Languages {
		name := s.Catalog.In(tag).Name()
		if !s.Catalog.Has(tag) {
			name += " (" + tag + ")"
			delete(names, baseLanguage(tag))
		}
		delete(names, tag)
		all = append(all, Language{Tag: tag, Name: name, Offered: true})
	}
	for _, tag := range slices.Sorted(maps.Keys(names)) {
		all = append(all, Language{Tag: tag, Name: names[tag]})
	}
	return all
}

// VisitConfig returns what of it the visitor's screens need.
func (s Snapshot) VisitConfig() visit.Config {
	current := s.Settings
	headings := text.Serif
	if current.Look.Font == settings.Sans {
		headings = text.Sans
	}
	return visit.Config{
		Games: current.Games, Sizes: current.Sizes, Levels: current.Levels, Languages: s.Languages, Idle: current.Idle, VisitLimit: current.VisitLimit,
		CaptionLanguages: current.CaptionLanguages(), Title: current.Look.TitleIn, Logo: s.LogoKey, Ground: current.Look.Ground, Accent: current.Look.Accent, Reach: current.Reach / 100,
		HeadingFont: headings, BrandingFont: s.Font,
		Sound: current.Sound.Volume > 0, Muted: current.Sound.Mute, SteerGap: current.Buttons.Invert,
		Race: current.Race, FaceToFace: current.Table, Bilingual: current.Bilingual,
		Speech:     speech.Manner{Volume: int(current.SpeechVolume()), Speed: int(current.Speech.Speed)},
		SpeechKeys: visit.SpeechKeys{Speech: current.Speech.StartKeys, HeadphonesIn: current.Speech.InKeys, HeadphonesOut: current.Speech.OutKeys, Volume: current.Speech.VolumeKeys},
	}
}
