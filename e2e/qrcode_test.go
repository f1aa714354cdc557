//go:build vm

package e2e

import (
	"image"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"
)

// readCode returns the text of the QR code in a screenshot.
func readCode(shot image.Image) (string, error) {
	bitmap, err := gozxing.NewBinaryBitmapFromImage(shot)
	if err != nil {
		return "", err
	}
	result, err := qrcode.NewQRCodeReader().Decode(bitmap, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_TRY_HARDER: true})
	if err != nil {
		return "", err
	}
	return result.GetText(), nil
}
