package transfer

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// The limits of a source.
const (
	maxEntries  = 50_000 // files and folders of any kind
	maxDepth    = 20
	maxSettings = 1 << 20 // bytes
	namesShown  = 8
)

// role is what a file is to an exhibit.
type role uint8

const (
	noRole role = iota
	pictureRole
	fontRole     // of any font, until the settings have been read
	brandingRole // the logo or font that the settings name
	originalRole
	sheetRole
	editsRole // a kiosk's own files, in a copy of its pictures folder
	sidecarRole
	recordingRole
	settingsRole
	languageRole
)

// sourceFile is a file of a source that belongs in the exhibit.
type sourceFile struct {
	role role
	path string // in the source
	name string // in the exhibit
	size int64
}

// source is the exhibit on a stick, in a folder or in an archive.
type source struct {
	exhibit.Contents
	src   fs.FS
	files []sourceFile
	// branding has the names of the logo and font that its settings name, by key, if they are there.
	branding map[string]string
	// own is its settings, which are the defaults if it has none.
	own settings.Settings
}

// Inspect says what Import would take from a source, given the Folder of its Request. It knows a picture by its first bytes, and follows no link.
func Inspect(ctx context.Context, src fs.FS, dir string) (exhibit.Contents, error) {
	s, err := inspect(ctx, src, dir)
	return s.Contents, err
}

func inspect(ctx context.Context, src fs.FS, dir string) (_ source, err error) {
	s := source{src: src, own: settings.Defaults(), branding: map[string]string{}}
	s.Folder, err = chosenFolder(src, dir)
	if err == nil {
		err = s.list(ctx)
	}
	if err == nil {
		err = s.readSettings()
	}
	if err != nil {
		return source{}, err
	}
	s.dropStrays()
	for _, file := range s.files {
		s.Bytes += file.size
		s.Captions = s.Captions || file.role == sheetRole || file.role == sidecarRole
		s.Settings = s.Settings || file.role == settingsRole
	}
	names := s.names(pictureRole)
	s.Pictures = len(names)
	s.Names = slices.Clone(names[:min(len(names), namesShown)])
	if s.Pictures > exhibit.MaxPictures && !s.Settings { // a backup has all that its kiosk held
		return source{}, folder.ErrTooMany
	}
	return s, nil
}

func (s *source) names(r role) (names []string) {
	for _, file := range s.files {
		if file.role == r {
			names = append(names, file.name)
		}
	}
	return names
}

func (s *source) sidecars() metadata.Sidecars {
	sidecars := metadata.Sidecars{}
	for _, name := range s.names(sidecarRole) {
		sidecars.Add(name)
	}
	return sidecars
}

// dropStrays leaves behind the sidecars and recordings that belong to no picture, and the fonts that are not used.
func (s *source) dropStrays() {
	sidecars := s.sidecars()
	wanted := map[string]bool{}
	for _, picture := range s.names(pictureRole) {
		for _, name := range sidecars.Of(picture) {
			wanted[name] = true
		}
	}
	matched, _ := folder.MatchRecordings(s.names(pictureRole), s.names(recordingRole))
	for _, recordings := range matched {
		for _, name := range recordings {
			wanted[name] = true
		}
	}
	before := len(s.files)
	s.files = slices.DeleteFunc(s.files, func(file sourceFile) bool {
		return file.role == fontRole || (file.role == sidecarRole || file.role == recordingRole) && !wanted[file.name]
	})
	s.Others += before - len(s.files)
}

func (s *source) list(ctx context.Context) error {
	top, seen := s.Folder, 0
	return fs.WalkDir(s.src, top, func(at string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(at, top+"/")
		seen++
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return unreadable(name, err)
		case seen > maxEntries || strings.Count(name, "/") > maxDepth:
			return phrase.Errorf("it has more than %d files or %d levels of folders; put the pictures in a folder named %s", maxEntries, maxDepth, exhibitFolder)
		case at == top:
			return nil
		case path.Dir(at) == "." && isSave(s.src, entry):
			// It is another of the Choices.
		case folder.IsClutter(entry.Name()) && !folder.HoldsEdits(name) || slices.Contains([]string{sheet.StatisticsName, leftOutFile, ReportFile}, files.FoldName(name)):
			// It is not even counted.
		case !fs.ValidPath(at) || !entry.IsDir() && !entry.Type().IsRegular():
			s.Others++
		case entry.IsDir():
			return nil
		default:
			return s.add(at, name, entry)
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
}

func (s *source) add(at, name string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err != nil {
		return unreadable(name, err)
	}
	file := sourceFile{path: at, name: name, size: info.Size()}
	switch top, rest, _ := strings.Cut(name, "/"); {
	case file.size > exhibit.MaxFileBytes:
	case folder.HoldsEdits(name):
		file.role = editsRole
	case files.FoldName(name) == settings.ExhibitFile:
		file.role, file.name = settingsRole, settings.ExhibitFile
	case files.FoldName(top) == folder.LanguagesFolder && isLanguage(rest):
		file.role, file.name = languageRole, path.Join(folder.LanguagesFolder, rest)
	case top == folder.LanguagesFolder || top == settings.ExhibitFile:
	case top == folder.OriginalsFolder && rest != "":
		file.role = originalRole
	case settings.IsFontFile(name):
		file.role = fontRole
	case sheet.IsCaptions(name):
		file.role = sheetRole
	case metadata.IsSidecar(name):
		file.role = sidecarRole
	case folder.IsRecording(name):
		file.role = recordingRole
	case !sheet.IsSheet(name):
		isPicture, err := isPicture(s.src, at)
		switch {
		case err != nil:
			return unreadable(name, err)
		case isPicture:
			file.role = pictureRole
		case metadata.TrimExtension(name) != name:
			s.Damaged++
		}
	}
	if file.role == noRole {
		s.Others++
	} else {
		s.files = append(s.files, file)
	}
	return nil
}

func isLanguage(name string) bool { return path.Ext(name) == ".toml" && path.Dir(name) == "." }

func (s *source) readSettings() error {
	i := slices.IndexFunc(s.files, func(file sourceFile) bool { return file.role == settingsRole })
	if i < 0 {
		return nil
	}
	toml, err := readSmall(s.src, s.files[i].path, maxSettings)
	if err != nil {
		return err
	}
	s.own, _ = settings.ParseExhibit(toml)
	for _, branding := range brandingFiles {
		named := branding.namedIn(toml)
		if i := slices.IndexFunc(s.files, func(file sourceFile) bool { return file.role == branding.role && file.name == named }); i >= 0 {
			s.files[i].role = brandingRole
			s.branding[branding.key] = named
		}
	}
	return nil
}

func unreadable(name string, err error) error {
	return phrase.Errorf("%s cannot be read: %w", name, err)
}

// isPicture goes by a file's first bytes.
func isPicture(src fs.FS, name string) (bool, error) {
	file, err := src.Open(name)
	if err != nil {
		return false, err
	}
	defer file.Close()
	_, err = filetype.Of(name, file)
	if errors.Is(err, filetype.ErrUnknown) || errors.Is(err, filetype.ErrRaw) {
		return false, nil
	}
	return err == nil, err
}
