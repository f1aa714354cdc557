// Package assets holds the files that are built into the program. CREDITS.md says whose they are.
package assets

import "embed"

// Files holds the folders fonts, pictures, messages (for visitors) and staff (their phrases).
//
//go:embed fonts/*.ttf messages pictures staff
var Files embed.FS
