package folder

import (
	"path"
	"path/filepath"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

// logoIn returns the logo that an exhibit.toml names, or "".
func logoIn(toml []byte) string {
	s, _ := settings.ParseExhibit(toml) // its mistakes are reported once it is in force
	if s.Look.Logo == "" {
		return ""
	}
	return path.Clean(s.Look.Logo)
}

// withLogo returns an exhibit.toml that names a logo. If that is a change, its comments and mistakes are dropped.
func withLogo(toml []byte, name string) []byte {
	if logoIn(toml) == name {
		return toml
	}
	return settings.WithLogo(toml, name)
}

// within returns a file's name in dir, or "" if it lies elsewhere.
func within(dir, file string) string {
	if file == "" {
		return ""
	}
	name, err := filepath.Rel(files.Resolve(dir), filepath.Join(files.Resolve(filepath.Dir(file)), filepath.Base(file)))
	if err != nil || !filepath.IsLocal(name) || name == "." {
		return ""
	}
	return name
}
