package drm

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/sysfile"
)

// rendererFile is in the service's runtime folder. Only the program that has the screen can ask OpenGL what draws on it.
const rendererFile = "renderer-v1"

// NoteRenderer leaves OpenGL's name for its renderer in a folder.
func NoteRenderer(dir, name string) error {
	return os.WriteFile(filepath.Join(dir, rendererFile), []byte(name+"\n"), 0o644)
}

// NotedRenderer returns the name that was left in a folder, or "".
func NotedRenderer(root fs.FS, dir string) string {
	return sysfile.Text(root, path.Join(dir, rendererFile))
}

// IsSoftware reports whether a renderer is one of those with which Mesa draws on the processor.
func IsSoftware(renderer string) bool {
	return slices.ContainsFunc([]string{"llvmpipe", "softpipe", "Software Rasterizer"}, func(name string) bool {
		return strings.Contains(renderer, name)
	})
}
