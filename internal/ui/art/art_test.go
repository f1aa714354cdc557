package art

import (
	"image"
	"testing"
)

func TestEveryIconHasInkAndAMargin(t *testing.T) {
	shapes := NewShapes()
	for icon := NoIcon + 1; icon < icons; icon++ {
		mask := shapes.Icon(icon, 48).Pixels().(*image.Alpha)
		ink := 0
		for i, a := range mask.Pix {
			if a > 0 && !image.Pt(i%48, i/48).In(mask.Rect.Inset(1)) {
				t.Fatalf("icon %d touches its edge", icon)
			}
			ink += int(a)
		}
		if ink < 255*100 {
			t.Errorf("icon %d is nearly blank", icon)
		}
	}
}
