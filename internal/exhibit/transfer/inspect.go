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
	looseRole // of a sheet under any other name, which may have nothing to do with the pictures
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
	// leftOut says why, for the first of the Others.
	leftOut []error
}

// maxListed is how many of the files that are left out are named.
const maxListed = 500

func (s *source) leaveOut(name string, why error) {
	s.Others++
	if len(s.leftOut) < maxListed {
		s.leftOut = append(s.leftOut, phrase.Errorf("%s: %w", name, why))
	}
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
	s.raiseSheets()
	for _, file := range s.files {
		s.Bytes += file.size
		s.Captions = s.Captions || file.role == sheetRole || file.role == sidecarRole || file.role == looseRole && sheet.IsSheet(file.name)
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

// dropStrays leaves behind the files that are of no use without another.
func (s *source) dropStrays() {
	sidecars := s.sidecars()
	isWanted := map[string]bool{}
	for _, picture := range s.names(pictureRole) {
		for _, name := range sidecars.Of(picture) {
			isWanted[name] = true
		}
	}
	matched, _ := folder.MatchRecordings(s.names(pictureRole), s.names(recordingRole))
	for _, recordings := range matched {
		for _, name := range recordings {
			isWanted[name] = true
		}
	}
	s.files = slices.DeleteFunc(s.files, func(file sourceFile) bool {
		switch {
		case file.role == fontRole:
			s.leaveOut(file.name, phrase.Errorf("no setting names this font"))
		case (file.role == sidecarRole || file.role == recordingRole) && !isWanted[file.name]:
			s.leaveOut(file.name, phrase.Errorf("it is not named after any of the pictures that came with it"))
		default:
			return false
		}
		return true
	})
}

// raiseSheets moves each sheet up to the nearest folder that has pictures in or below it, since it labels only those.
func (s *source) raiseSheets() {
	hasPictures, isTaken := map[string]bool{".": true}, map[string]bool{}
	for _, file := range s.files {
		isTaken[file.name] = true
		for dir := path.Dir(file.name); file.role == pictureRole && !hasPictures[dir]; dir = path.Dir(dir) {
			hasPictures[dir] = true
		}
	}
	for i, file := range s.files {
		dir := path.Dir(file.name)
		for !hasPictures[dir] {
			dir = path.Dir(dir)
		}
		if name := path.Join(dir, path.Base(file.name)); (file.role == sheetRole || file.role == looseRole) && !isTaken[name] {
			s.files[i].name = name
			isTaken[name] = true
		}
	}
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
		case folder.IsClutter(entry.Name()) && !folder.HoldsEdits(name) || slices.Contains([]string{sheet.StatisticsName, leftOutFile, ReportFile, VisitsFile}, files.FoldName(name)):
			// It is not even counted.
		case !fs.ValidPath(at) || !entry.IsDir() && !entry.Type().IsRegular():
			s.leaveOut(name, phrase.Errorf("it is a link, or its name cannot be read"))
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
	var why error
	switch top, rest, _ := strings.Cut(name, "/"); {
	case file.size > exhibit.MaxFileBytes && !sheet.CanRead(name):
		why = phrase.Errorf("it is larger than the limit of %v", phrase.Bytes(int64(exhibit.MaxFileBytes)))
	case folder.HoldsEdits(name):
		file.role = editsRole
	case files.FoldName(name) == settings.ExhibitFile:
		file.role, file.name = settingsRole, settings.ExhibitFile
	case files.FoldName(top) == folder.LanguagesFolder && isLanguage(rest):
		file.role, file.name = languageRole, path.Join(folder.LanguagesFolder, rest)
	case top == folder.LanguagesFolder || top == settings.ExhibitFile:
		why = phrase.Errorf("the kiosk keeps its own files in a folder of that name")
	case top == folder.OriginalsFolder && rest != "":
		file.role = originalRole
	case settings.IsFontFile(name):
		file.role = fontRole
	case sheet.CanRead(name), sheet.IsCaptions(name):
		return s.addSheet(file)
	case sheet.IsSheet(name):
		why = sheet.ErrKind
	case metadata.IsSidecar(name):
		file.role = sidecarRole
	case folder.IsRecording(name):
		file.role = recordingRole
	default:
		return s.addPicture(file)
	}
	if file.role == noRole {
		s.leaveOut(name, why)
	} else {
		s.files = append(s.files, file)
	}
	return nil
}

func (s *source) addSheet(file sourceFile) error {
	if err := sheet.CheckSize(file.name, file.size); err != nil {
		return phrase.Errorf("%s: %w", file.name, err)
	}
	file.role = looseRole
	if sheet.IsCaptions(file.name) {
		file.role = sheetRole
	}
	s.files = append(s.files, file)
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

// checkPictureIn goes by a file's first bytes.
func checkPictureIn(src fs.FS, name string) error {
	file, err := src.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = filetype.Of(name, file)
	return err
}

func (s *source) addPicture(file sourceFile) error {
	switch why := checkPictureIn(s.src, file.path); {
	case why == nil:
		file.role = pictureRole
		s.files = append(s.files, file)
	case !errors.Is(why, filetype.ErrUnknown) && !errors.Is(why, filetype.ErrRaw):
		return unreadable(file.name, why)
	case metadata.TrimExtension(file.name) != file.name:
		s.leaveOut(file.name, phrase.Errorf("it is named like a picture, but is damaged"))
		s.Damaged++
	default:
		s.leaveOut(file.name, why)
	}
	return nil
}
