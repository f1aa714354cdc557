package staff

import (
	"context"
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/ui/text"
)

// Logo returns the logo as the kiosk draws it, or nil if there is none. From then on Status has any error too.
func (s *Service) Logo(ctx context.Context) (image.Image, error) { return s.library.Logo().Load(ctx) }

// Font returns the file of the house's font. It fails if the headings are not in one.
func (s *Service) Font() ([]byte, error) {
	snapshot := s.Snapshot()
	if snapshot.FontErr != nil {
		return nil, snapshot.FontErr
	}
	return files.Read(snapshot.Settings.FontPath(), text.MaxFontBytes)
}

// FirstOnShow returns the first picture that visitors see.
func (s *Service) FirstOnShow() exhibit.Picture {
	if onShow := s.library.Survey().OnShow; len(onShow) > 0 {
		return onShow[0]
	}
	return picture.Bundled()[0]
}
