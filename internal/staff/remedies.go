package staff

import (
	"context"
	"slices"

	"puzzlekiosk/internal/settings"
)

// Dismiss makes notes of some problems, by their Mistakes.
func (e *Exhibit) Dismiss(ctx context.Context, mistakes ...string) error {
	return e.change(ctx, func() error { return e.folder.Dismiss(mistakes) })
}

// SetAside ends the problem that has a File. The file is kept, and goes into backups. With no such problem it does nothing.
func (e *Exhibit) SetAside(ctx context.Context, file string) error {
	return e.change(ctx, func() error {
		isIts := func(p Problem) bool { return p.File() == file }
		if file == "" || !slices.ContainsFunc(e.service.exhibitProblems(e.library.State()), isIts) {
			return nil
		}
		return e.folder.SetAside(file)
	})
}

// CanMendSettings reports whether a file of settings that the kiosk writes has mistakes.
func (s *Service) CanMendSettings() bool { return s.settings.IsDamaged() }

// MendSettings writes those files again without their mistakes, and keeps copies of them as they were.
func (s *Service) MendSettings(ctx context.Context) error {
	return s.change(ctx, settings.Exhibit, s.settings.Mend)
}
