package site

import (
	"archive/zip"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"time"

	"puzzlekiosk/internal/child"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/site/manifest"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/sound/voice"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words/phrase"
)

// publicSide is the short side of the screens that a published site's pictures are made for.
const publicSide = 1080

// Options are for a site that is published.
type Options struct {
	// IsDemo lets anyone add their own photos, and choose a screen.
	IsDemo bool
	// Progress, unless it is nil, hears of each picture before it is made.
	Progress func(done, total int)
}

// Program returns the files of the browser's front end, which are the same for every exhibit.
func Program() (fs.FS, error) {
	dir := child.Find("kiosk-browser")
	if dir == "" {
		return nil, phrase.Errorf("the kiosk’s program for browsers is not installed")
	}
	return os.DirFS(dir), nil
}

// WriteZip publishes it as an archive.
func (s Site) WriteZip(ctx context.Context, w io.Writer, o Options) error {
	archive := zip.NewWriter(w)
	err := s.publish(ctx, o, func(name string, data []byte) error {
		header := &zip.FileHeader{Name: name, Modified: time.Now()}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

// put takes one file of a site.
type put func(name string, data []byte) error

// publish makes every file. Each comes before any that names it.
func (s Site) publish(ctx context.Context, o Options, put put) error {
	s.leaveTheKiosk()
	programDir, err := publishProgram(put)
	if err != nil {
		return err
	}
	m, made, err := s.describe(ctx)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(made)) {
		data, err := made[name]()
		if err != nil {
			return err
		}
		if err := put(name, data); err != nil {
			return err
		}
	}
	for i, p := range s.Pictures {
		if o.Progress != nil {
			o.Progress(i, len(s.Pictures))
		}
		if err := s.publishPicture(ctx, p, &m.Pictures[i], put); err != nil {
			return phrase.Errorf("%s: %w", p.Name, err)
		}
	}
	described, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if err := put(manifestFile, described); err != nil {
		return err
	}
	page, err := s.page(m, programDir, o)
	if err != nil {
		return err
	}
	return put(pageFile, page)
}

// leaveTheKiosk drops the settings that are for its own screen, buttons and room.
func (s *Site) leaveTheKiosk() {
	s.Panel = ui.Panel{}
	c := &s.Config
	c.Reach = 1
	c.FaceToFace = false
	c.SteerGap = false
	c.Sound = true
	c.Speech = speech.Manner{Volume: 100, Speed: c.Speech.Speed}
}

// publishProgram returns its folder, which is named after its files so that no browser mixes two versions.
func publishProgram(put put) (dir string, _ error) {
	program, err := Program()
	if err != nil {
		return "", err
	}
	names, _ := fs.Glob(program, "*")
	contents := make([][]byte, len(names))
	version := ""
	for i, name := range names {
		if contents[i], err = fs.ReadFile(program, name); err != nil {
			return "", err
		}
		version = manifest.Digest(version + string(contents[i]))
	}
	dir = "program-" + version
	for i, name := range names {
		if err := put(path.Join(dir, name), contents[i]); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// publishPicture corrects its description to the files that there turn out to be.
func (s Site) publishPicture(ctx context.Context, p exhibit.Picture, described *manifest.Picture, put put) error {
	copies, err := s.Library.Copies(ctx, p, publicSide)
	if err != nil {
		return err
	}
	described.CropFile = ""
	if copies.Crop != nil {
		described.CropFile = cropFile(*described)
	}
	files := filesOf(*described, copies)
	for tag, recording := range s.recordings(p) {
		if mp3, err := voice.AsMP3(ctx, recording); err == nil {
			files[described.Recordings[tag]] = mp3
		} else { // the story is read out instead, as on the kiosk
			delete(described.Recordings, tag)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := put(name, files[name]); err != nil {
			return err
		}
	}
	return ctx.Err()
}
