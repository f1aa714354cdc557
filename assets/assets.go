// Package assets holds the files that are built into the program. CREDITS.md says whose they are.
package assets

import "embed"

// Files holds the folders fonts, messages and pictures.
//
//go:embed fonts/*.ttf messages pictures
var Files embed.FS
