package text

import (
	"image"
	"image/draw"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// raster turns shaped lines into a mask.
type raster struct {
	vector.Rasterizer
	glyph sfnt.Buffer
}

func (r *raster) draw(lines []shaping.Line, files map[*font.Face]*sfnt.Font, style Style, block Block) *image.Alpha {
	bleed := block.Bleed
	mask := image.NewAlpha(image.Rectangle{Max: block.Size.Add(image.Pt(2*bleed, 2*bleed))})
	r.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	for i, line := range lines {
		x := fixed.I(bleed + (block.Size.X-advance(line).Ceil())*int(style.Align)/2)
		// Capitals are 0.72 em high. This centres them in the line, on a whole pixel.
		baseline := fixed.I(bleed + i*style.LineHeight() + (style.LineHeight()+style.Size*72/100+1)/2)
		for _, run := range line {
			scale := float32(style.Size) / float32(run.Face.Upem())
			for _, g := range run.Glyphs {
				outline, err := files[run.Face].LoadGlyph(&r.glyph, sfnt.GlyphIndex(g.GlyphID), fixed.Int26_6(run.Face.Upem()), nil) // in the font's units
				// Glyph 0 is a box. A font also gives it for some invisible characters, which must not show.
				if err == nil && (g.GlyphID != 0 || block.Unknown) {
					r.trace(outline, float32(x+g.XOffset)/64, float32(baseline-g.YOffset)/64, scale)
				}
				x += g.Advance
			}
		}
	}
	r.DrawOp = draw.Src
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

func (r *raster) trace(outline sfnt.Segments, x, y, scale float32) {
	for i, s := range outline {
		var p [3]struct{ x, y float32 }
		for j, arg := range s.Args {
			p[j].x, p[j].y = x+float32(arg.X)*scale, y+float32(arg.Y)*scale
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			if i > 0 {
				r.ClosePath()
			}
			r.MoveTo(p[0].x, p[0].y)
		case sfnt.SegmentOpLineTo:
			r.LineTo(p[0].x, p[0].y)
		case sfnt.SegmentOpQuadTo:
			r.QuadTo(p[0].x, p[0].y, p[1].x, p[1].y)
		case sfnt.SegmentOpCubeTo:
			r.CubeTo(p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y)
		}
	}
	if len(outline) > 0 {
		r.ClosePath()
	}
}
