package picture

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"os"
	"sync/atomic"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/words/phrase"
)

// logoPrefix marks the key of the exhibit's logo.
const logoPrefix = "logo:"

// Logo is the exhibit's logo, decoded once for each version of its file. It is safe for concurrent use.
type Logo struct {
	path func() string // "" for none
	last atomic.Pointer[loadedLogo]
}

type loadedLogo struct {
	key   string
	image image.Image
	err   error
}

// Key returns the key of the logo's views, or "" if there is no logo. It changes when the file does.
func (l *Logo) Key() string { return logoKey(l.path()) }

func logoKey(path string) string {
	if path == "" {
		return ""
	}
	info, err := os.Stat(path)
	if err != nil {
		return logoPrefix + path
	}
	return logoPrefix + string(exhibit.Identify(path, info))
}

// Load returns the logo with its transparency, or nil if there is none.
func (l *Logo) Load(ctx context.Context) (image.Image, error) {
	path := l.path()
	next := &loadedLogo{key: logoKey(path)}
	if last := l.last.Load(); last != nil && last.key == next.key && !decoder.IsTemporary(last.err) {
		return last.image, last.err
	}
	if path != "" {
		file, err := decoder.DecodeLogo(ctx, path, decoder.SmallSide)
		if ctx.Err() != nil { // which is no fault of the file's
			return nil, ctx.Err()
		}
		if err == nil {
			next.image, err = png.Decode(bytes.NewReader(file.Data))
		}
		if err != nil {
			next.err = phrase.Errorf("the logo %s: %w", path, err)
		}
	}
	l.last.Store(next)
	return next.image, next.err
}

// Err returns why the present file could not be loaded, if that has been tried.
func (l *Logo) Err() error {
	if last := l.last.Load(); last != nil && last.key == l.Key() {
		return last.err
	}
	return nil
}
