package staff

import (
	"cmp"
	"context"
	"image"
	"io"
	"os"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/phrase"
)

// MaxFont is the most bytes that SetFont takes.
const MaxFont = 20 << 20

// SetLogo stores a picture in the exhibit as its logo, if it really decodes. The logo that it replaces
// goes to the trash. The error reads well after the file's name.
func (e *Exhibit) SetLogo(ctx context.Context, name string, r io.Reader) error {
	if settings.IsFontFile(name) {
		return phrase.Errorf("it is not a picture of a kind that the kiosk shows")
	}
	upload, err := e.folder.Receive(ctx, name, r)
	if err != nil {
		return err
	}
	defer upload.Discard()
	if err := e.decode(ctx, upload.Path()); err != nil {
		return cmp.Or(upload.Check(), err)
	}
	return e.change(ctx, func() error { return e.folder.SetLogo(upload, e.saveLogo) })
}

// RemoveLogo leaves the exhibit with no logo. Its file goes to the trash.
func (e *Exhibit) RemoveLogo(ctx context.Context) error {
	return e.change(ctx, func() error {
		return e.folder.RemoveLogo(func() error { return e.saveLogo("") })
	})
}

func (e *Exhibit) saveLogo(name string) error {
	return e.service.settings.Set(map[string]string{"look.logo": name})
}

// SetFont stores a TrueType or OpenType file in the exhibit as the font of its headings, if it
// really is one. The error reads well after the file's name.
func (e *Exhibit) SetFont(ctx context.Context, name string, r io.Reader) error {
	if !settings.IsFontFile(name) {
		return phrase.Errorf("it is not a .ttf or .otf file")
	}
	upload, err := e.folder.Receive(ctx, name, io.LimitReader(r, MaxFont+1))
	if err != nil {
		return err
	}
	defer upload.Discard()
	if info, err := os.Stat(upload.Path()); err == nil && info.Size() > MaxFont {
		return files.TooLarge(MaxFont)
	}
	if err := text.CheckFont(upload.Path()); err != nil {
		return cmp.Or(upload.Check(), err)
	}
	return e.change(ctx, func() error {
		return e.folder.SetFont(upload, func(name string) error { return e.service.settings.Set(map[string]string{"look.font": name}) })
	})
}

// Logo returns the logo as the kiosk draws it, or nil if there is none. From then on Status has any error too.
func (e *Exhibit) Logo(ctx context.Context) (image.Image, error) { return e.library.Logo().Load(ctx) }
