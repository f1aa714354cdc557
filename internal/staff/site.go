package staff

import (
	"image"

	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/site"
	"puzzlekiosk/internal/ui"
)

// Site returns the exhibit as visitors see it now, for a browser.
func (e *Exhibit) Site() site.Site {
	snapshot := e.service.Snapshot()
	s := site.Site{
		Config: snapshot.VisitConfig(), Pictures: e.library.State().OnShow, Catalog: snapshot.Catalog,
		Panel: e.service.Machine.panel(), Library: e.library, Coverage: &e.fonts,
	}
	if len(s.Pictures) == 0 {
		s.Pictures = picture.Bundled()
	}
	if snapshot.FontErr == nil {
		s.FontPath = snapshot.Settings.FontPath()
	}
	return s
}

// CheckSite fails while a site would lack pictures that are still to be prepared.
func (e *Exhibit) CheckSite() error {
	if backlog := e.library.State().Backlog; backlog.Waiting > 0 {
		return backlog.Phrase().Err()
	}
	return nil
}

// panel returns the screen's, or while there is none, that of the commonest.
func (m *Machine) panel() ui.Panel {
	if m.hardware.Panel != nil {
		if panel := m.hardware.Panel(); panel != nil {
			return *panel
		}
	}
	return ui.Panel{Size: image.Pt(800, 480), Inches: 7, MaxImage: 2048, Touch: true}
}
