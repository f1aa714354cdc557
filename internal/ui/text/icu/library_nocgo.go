//go:build !cgo && !js

package icu

import "errors"

// Library cannot be loaded without cgo. The kiosk always has cgo, for SDL, but the screens' tests need not.
type Library struct{}

func open() (*Library, error) { return nil, errors.New("ICU needs a build with cgo") }

// LineBreaks is never reached, as Open fails.
func (*Library) LineBreaks([]uint16) []int32 { return nil }
