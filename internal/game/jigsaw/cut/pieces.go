package cut

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
)

// Style is the lengths, in pixels, that a picture is cut with.
type Style struct {
	Cell image.Point
	// Line is the width of the Guide's lines, and Ring that of each piece's.
	Line, Ring int
	// MaxImage is the longest side that a sheet may have.
	MaxImage int
}

// Pieces is a picture that has been cut up. Its sprites are white, and lie where they belong
// in a picture whose corner is the origin. Faces and shadows share a sheet, or a few, so they take few draw calls.
type Pieces struct {
	Faces, Shadows []scene.Sprite
	// Rings are masks of each piece's edge.
	Rings []scene.Sprite
	// Guide is a mask of every inner edge.
	Guide *scene.Image
}

var (
	white = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	// blank is the colour of pieces that have no picture.
	blank = image.NewUniform(color.Gray{0x73})
)

// shadowShrink is how many times smaller a shadow is kept than drawn. Being soft, it stretches well.
const shadowShrink = 3

// Apply cuts up a picture that has the size of all the cells, or is nil. It is slow work, not for the frame loop.
func (c Cut) Apply(picture image.Image, style Style) Pieces {
	count, side := c.size.Cells(), min(style.Cell.X, style.Cell.Y)
	bevel, softness := max(1, (side+30)/70), max(1, side/16/shadowShrink)
	outlines := make([][]input.Point, count)
	sprites := make([]scene.Sprite, 2*count)
	p := Pieces{Faces: sprites[:count], Shadows: sprites[count:]}
	for piece := range count {
		outlines[piece] = c.Outline(piece, style.Cell)
		face := bounds(outlines[piece])
		p.Faces[piece] = scene.Sprite{From: image.Rectangle{Max: face.Size()}, To: face, Tint: white}
		shadow := face.Inset(-(2*softness + 1) * shadowShrink)
		shrunk := shadow.Size().Div(shadowShrink)
		shadow.Max = shadow.Min.Add(shrunk.Mul(shadowShrink))
		p.Shadows[piece] = scene.Sprite{From: image.Rectangle{Max: shrunk}, To: shadow, Tint: white}
	}
	pack(sprites, style.MaxImage)

	var s stencil
	for piece, outline := range outlines {
		s.start(p.Faces[piece].To.Inset(-1), 1)
		s.fill(outline...)
		paintFace(p.Faces[piece], picture, s.mask(), bevel)

		shadow := p.Shadows[piece]
		s.start(shadow.To, shadowShrink)
		s.fill(outline...)
		draw.DrawMask(sheetOf(shadow), shadow.From, image.Black, image.Point{}, blurred(s.mask(), softness), image.Point{}, draw.Src)

		p.Rings = append(p.Rings, c.ring(&s, piece, p.Faces[piece].To, style))
	}
	p.Guide = c.guide(&s, style)
	return p
}

func sheetOf(sprite scene.Sprite) *image.NRGBA { return sprite.Image.Pixels().(*image.NRGBA) }

// pack gives each sprite an empty place on a sheet, in rows.
func pack(sprites []scene.Sprite, maxImage int) {
	const gutter = 1 // keeps a stretched sprite from picking up its neighbour
	area, widest := 0, 0
	for _, s := range sprites {
		area += s.From.Dx() * s.From.Dy()
		widest = max(widest, s.From.Dx())
	}
	width := min(maxImage, widest+int(math.Sqrt(float64(area))))
	for len(sprites) > 0 {
		var used image.Rectangle
		var at image.Point
		count := 0
		for ; count < len(sprites); count++ {
			from := &sprites[count].From
			if at.X+from.Dx() > width {
				at = image.Pt(0, used.Max.Y+gutter)
			}
			if count > 0 && at.Y+from.Dy() > maxImage {
				break
			}
			*from = from.Add(at)
			used = used.Union(*from)
			at.X = from.Max.X + gutter
		}
		sheet := scene.NewPicture(image.NewNRGBA(used))
		for i := range count {
			sprites[i].Image = sheet
		}
		sprites = sprites[count:]
	}
}

// paintFace gives a piece its part of the picture, its shape, and a bevel that is lit from the top left.
// The mask has a border of one pixel.
func paintFace(face scene.Sprite, picture image.Image, mask *image.Alpha, bevel int) {
	sheet := sheetOf(face)
	// Every pixel is opaque, so it is the same in both forms, and RGBA has the quick ways to draw.
	opaque := (*image.RGBA)(sheet)
	draw.Draw(opaque, face.From, blank, image.Point{}, draw.Src)
	if picture != nil {
		draw.Draw(opaque, face.From, picture, face.To.Min, draw.Over)
	}
	height, stride := blurred(mask, bevel).Pix, mask.Stride
	for y := range face.From.Dy() {
		row := sheet.Pix[sheet.PixOffset(face.From.Min.X, face.From.Min.Y+y):]
		for x := range face.From.Dx() {
			i, pixel := mask.PixOffset(x+1, y+1), row[4*x:][:4]
			pixel[3] = mask.Pix[i]
			if pixel[3] == 0 || height[i] == 0xff {
				continue
			}
			rise := float64(int(height[i+1]) - int(height[i-1]) + int(height[i+stride]) - int(height[i-stride]))
			shade(pixel[:3], rise*float64(2*bevel+1)/(4*0xff), 1-float64(height[i])/0xff)
			if height[i] < rimHeight {
				outline(pixel[:3])
			}
		}
	}
}

// shade lights a pixel by how much it faces the light, from -1 to 1, and how far down the bevel it is, from 0 to 1.
func shade(colour []uint8, facing, down float64) {
	for i, c := range colour {
		level := float64(c)
		level += .3 * down * (0x70 - level)
		if facing > 0 {
			level += .5 * facing * (0xff - level)
		} else {
			level += .7 * facing * level
		}
		colour[i] = uint8(max(0, min(level, 0xff)))
	}
}

// rimHeight is where on the bevel a piece's outline ends.
const rimHeight = 0xd8

// outline lightens a dark pixel and darkens a pale one, so that a piece stands out from any ground.
func outline(colour []uint8) {
	const darkest, palest = 0x78, 0xa8
	level := (2*int(colour[0]) + 7*int(colour[1]) + int(colour[2])) / 10
	for i, c := range colour {
		colour[i] = uint8(max(0, min(int(c)+max(darkest, min(level, palest))-level, 0xff)))
	}
}

func (c Cut) ring(s *stencil, piece int, face image.Rectangle, style Style) scene.Sprite {
	col, row := piece%c.size.Cols, piece/c.size.Cols
	area, width := face.Inset(-style.Ring), float64(style.Ring)
	s.start(area, 1)
	for i := range 2 {
		across := c.top(col, row+i, style.Cell)
		s.stroke(across, width)
		s.stroke(c.left(col+i, row, style.Cell), width)
		s.dot(across[0], width)
		s.dot(across[len(across)-1], width)
	}
	mask := s.mask()
	return scene.Sprite{Image: scene.NewMask(mask), From: mask.Rect, To: area, Tint: white}
}

func (c Cut) guide(s *stencil, style Style) *scene.Image {
	s.start(image.Rect(0, 0, c.size.Cols*style.Cell.X, c.size.Rows*style.Cell.Y), 1)
	for piece := range c.size.Cells() {
		col, row := piece%c.size.Cols, piece/c.size.Cols
		if row > 0 {
			s.stroke(c.top(col, row, style.Cell), float64(style.Line))
		}
		if col > 0 {
			s.stroke(c.left(col, row, style.Cell), float64(style.Line))
		}
	}
	return scene.NewMask(s.mask())
}

// Covers reports whether a piece's shape has a point of the picture in it.
func (p Pieces) Covers(piece int, at image.Point) bool {
	face := p.Faces[piece]
	if !at.In(face.To) {
		return false
	}
	at = at.Sub(face.To.Min).Add(face.From.Min)
	return sheetOf(face).NRGBAAt(at.X, at.Y).A >= 0x80
}
