package pictures

import (
	"fmt"
	"path"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"
)

// logoIn returns the logo that an exhibit.toml names, or "". Its mistakes are for package settings to report.
func logoIn(settings []byte) string {
	var file struct{ Look struct{ Logo string } }
	if toml.Unmarshal(settings, &file) != nil || file.Look.Logo == "" {
		return ""
	}
	return path.Clean(file.Look.Logo)
}

// withLogo returns an exhibit.toml that names a logo. If that is a change, its comments are lost.
func withLogo(settings []byte, name string) ([]byte, error) {
	if logoIn(settings) == name {
		return settings, nil
	}
	file := map[string]any{}
	if err := toml.Unmarshal(settings, &file); err != nil {
		return nil, fmt.Errorf("%s: %w", settingsFile, err)
	}
	look, ok := file["look"].(map[string]any)
	if !ok {
		look = map[string]any{}
	}
	look["logo"], file["look"] = name, look
	return toml.Marshal(file)
}

// within returns a file's name in dir, or "" if it lies elsewhere.
func within(dir, file string) string {
	if file == "" {
		return ""
	}
	name, err := filepath.Rel(resolve(dir), filepath.Join(resolve(filepath.Dir(file)), filepath.Base(file)))
	if err != nil || !filepath.IsLocal(name) || name == "." {
		return ""
	}
	return name
}
