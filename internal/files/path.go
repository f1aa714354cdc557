package files

import "path/filepath"

// Resolve returns an absolute path, with no links in it if it exists.
func Resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	path, _ = filepath.Abs(path)
	return path
}
