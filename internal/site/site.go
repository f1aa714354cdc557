// Package site makes the files that play an exhibit in a browser. It holds only what visitors see.
package site

import (
	"bytes"
	"context"
	"encoding/json"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/site/manifest"
	"puzzlekiosk/internal/sound/voice"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/visit"
	"puzzlekiosk/internal/words/visitor"
)

// Site is an exhibit at one moment.
type Site struct {
	Config visit.Config
	// Pictures are those on show.
	Pictures []exhibit.Picture
	Catalog  *visitor.Catalog
	// FontPath is that of Config.BrandingFont.
	FontPath string
	Panel    ui.Panel
	// MoreText is any that the fonts must be able to draw, besides the exhibit's.
	MoreText string

	Library  *picture.Library
	Coverage *text.Coverage
}

const manifestFile = "exhibit.json"

// Read makes one file as the kiosk would show it. The error for one that the site lacks is an fs.ErrNotExist.
func (s Site) Read(ctx context.Context, name string) ([]byte, error) {
	for _, p := range s.Pictures {
		if strings.HasPrefix(name, stemOf(p)) {
			return s.readOfPicture(ctx, p, name)
		}
	}
	m, makers, err := s.describe(ctx)
	switch {
	case err != nil:
		return nil, err
	case name == manifestFile:
		return json.Marshal(m)
	case makers[name] == nil:
		return nil, fs.ErrNotExist
	}
	return makers[name]()
}

func (s Site) readOfPicture(ctx context.Context, p exhibit.Picture, name string) ([]byte, error) {
	for _, recording := range s.recordings(p) {
		if name == recordingFile(p, recording) {
			return voice.AsMP3(ctx, recording)
		}
	}
	copies, err := s.Library.Copies(ctx, p, 0)
	if err != nil {
		return nil, err
	}
	if data := filesOf(s.describePicture(p), copies)[name]; data != nil {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

// makers make the logo and the fonts, by their files.
type makers map[string]func() ([]byte, error)

func (s Site) describe(ctx context.Context) (m manifest.Manifest, made makers, err error) {
	m = manifest.Manifest{Config: s.Config, Titles: map[string]string{}, Panel: s.Panel}
	m.Config.Idle = 0
	m.Config.VisitLimit = 0
	m.Config.Logo = ""
	for _, tag := range s.Config.Languages {
		m.Titles[tag] = s.Config.Title(tag)
	}
	for _, p := range s.Pictures {
		m.Pictures = append(m.Pictures, s.describePicture(p))
	}
	if m.Messages, err = visitor.Export(s.Catalog, s.Config.Languages); err != nil {
		return m, nil, err
	}
	made = s.addFonts(ctx, &m)
	if logo, _ := s.Library.Logo().Load(ctx); logo != nil { // the kiosk too goes without one that it cannot read
		m.Config.Logo = "pictures/logo-" + manifest.Digest(s.Config.Logo) + ".png"
		made[m.Config.Logo] = func() ([]byte, error) {
			var file bytes.Buffer
			err := png.Encode(&file, logo)
			return file.Bytes(), err
		}
	}
	return m, made, nil
}

// stemOf starts the names of a picture's files, which change when their pixels do.
func stemOf(p exhibit.Picture) string {
	return path.Join("pictures", manifest.Digest(p.Key+p.Crop.String()))
}

// describePicture names a CropFile if the kiosk has one.
func (s Site) describePicture(p exhibit.Picture) manifest.Picture {
	stem := stemOf(p)
	described := manifest.Picture{
		Picture: exhibit.Picture{
			Name: manifest.NameFor(p.Name), Key: stem, Size: p.Size, Crop: p.Crop, Message: p.Message,
			Captions: s.onOffer(p.Captions), Recordings: exhibit.Recordings{},
		},
		SmallSize: picture.SmallSize(p.Size), SmallFile: smallFile(p), WholeFile: stem + ".jpg",
	}
	if s.Library.HasCropCopy(p) {
		described.CropFile = cropFile(described)
	}
	for _, detail := range p.Details {
		detail.Captions = s.onOffer(detail.Captions)
		described.Details = append(described.Details, detail)
	}
	for tag, recording := range s.recordings(p) {
		described.Recordings[tag] = recordingFile(p, recording)
	}
	return described
}

const smallEnding = ".small.jpg"

func smallFile(p exhibit.Picture) string { return stemOf(p) + smallEnding }

func cropFile(p manifest.Picture) string { return p.Key + ".crop.jpg" }

func filesOf(p manifest.Picture, copies picture.Copies) map[string][]byte {
	files := map[string][]byte{p.SmallFile: copies.Small, p.WholeFile: copies.Whole}
	if copies.Crop != nil {
		files[cropFile(p)] = copies.Crop
	}
	return files
}

// onOffer leaves out the languages that no visitor is shown.
func (s Site) onOffer(captions exhibit.Captions) exhibit.Captions {
	offered := slices.Concat(s.Config.Languages, s.Config.CaptionLanguages)
	captions = maps.Clone(captions)
	maps.DeleteFunc(captions, func(tag string, _ exhibit.Caption) bool {
		return tag != "" && !visitor.Serves(tag, offered)
	})
	return captions
}

// recordings returns those of a picture's that a visitor can hear.
func (s Site) recordings(p exhibit.Picture) exhibit.Recordings {
	heard := exhibit.Recordings{}
	for _, tag := range s.Config.Languages {
		if recording := p.Recordings.In(tag, s.Config.CaptionLanguages[0]); recording != "" {
			heard[tag] = recording
		}
	}
	return heard
}

func recordingFile(p exhibit.Picture, recording string) string {
	return stemOf(p) + "." + versionOf(recording) + ".mp3"
}

// versionOf changes when a file does.
func versionOf(file string) string {
	if info, err := os.Stat(file); err == nil {
		file = string(exhibit.Identify(file, info))
	}
	return manifest.Digest(file)
}
