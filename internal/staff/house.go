package staff

import (
	"cmp"
	"context"
	"io"
	"os"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/phrase"
)

// MaxFont is the most bytes that SetFont takes.
const MaxFont = 20 << 20

// SetLogo stores a picture in the exhibit as its logo, if it really decodes. The logo that it replaces
// goes to the trash. The error reads well after the file's name.
func (s *Service) SetLogo(ctx context.Context, name string, r io.Reader) error {
	if settings.IsFontFile(name) {
		return phrase.Errorf("it is not a picture of a kind that the kiosk shows")
	}
	upload, err := s.folder.Receive(ctx, name, r)
	if err != nil {
		return err
	}
	defer upload.Discard()
	if err := s.decode(ctx, upload.Path()); err != nil {
		return cmp.Or(upload.Check(), err)
	}
	return s.change(ctx, func() error { return s.folder.SetLogo(upload, s.saveLogo) })
}

// RemoveLogo leaves the exhibit with no logo. Its file goes to the trash.
func (s *Service) RemoveLogo(ctx context.Context) error {
	return s.change(ctx, func() error {
		return s.folder.RemoveLogo(func() error { return s.saveLogo("") })
	})
}

func (s *Service) saveLogo(name string) error {
	return s.settings.Set(map[string]string{"look.logo": name})
}

// saveSettings saves values by key. A logo that they replace becomes a hidden picture. The caller has its turn in the queue.
func (s *Service) saveSettings(changes map[string]string) error {
	save := func() error { return s.settings.Set(changes) }
	for name, value := range changes {
		key, err := settings.FindKey(name)
		if err == nil && key.Name == "look.logo" && value != s.settings.Current().Look.Logo {
			return s.folder.ChangeLogo(save)
		}
	}
	return save()
}

// SetFont stores a TrueType or OpenType file in the exhibit as the font of its headings, if it
// really is one. The error reads well after the file's name.
func (s *Service) SetFont(ctx context.Context, name string, r io.Reader) error {
	if !settings.IsFontFile(name) {
		return phrase.Errorf("it is not a .ttf or .otf file")
	}
	upload, err := s.folder.Receive(ctx, name, io.LimitReader(r, MaxFont+1))
	if err != nil {
		return err
	}
	defer upload.Discard()
	if info, err := os.Stat(upload.Path()); err == nil && info.Size() > MaxFont {
		return phrase.Errorf("it is larger than the limit of %d MB", MaxFont>>20)
	}
	if err := text.CheckFont(upload.Path()); err != nil {
		return cmp.Or(upload.Check(), err)
	}
	return s.change(ctx, func() error {
		return s.folder.SetFont(upload, func(name string) error { return s.settings.Set(map[string]string{"look.font": name}) })
	})
}
