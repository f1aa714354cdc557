// Package assets holds the files that are built into the programs. CREDITS.md says whose they are.
package assets

import "embed"

// Each holds the folder of its name. They are apart so that a program has only those that it uses.
var (
	//go:embed fonts/*.ttf
	Fonts embed.FS
	//go:embed pictures
	Pictures embed.FS
	// Messages are for visitors.
	//
	//go:embed messages
	Messages embed.FS
	// Staff has their phrases.
	//
	//go:embed staff
	Staff embed.FS
)
