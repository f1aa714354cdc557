package web

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"net/url"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/puzzle"
)

type picturePage struct {
	card
	Total        int
	Board        puzzle.Size
	Crops        []cropChoice
	WasCrop      string // as the form first showed it
	Own          translation
	Translations []translation
}

// cropChoice is a crop, with SVG paths in the picture's own pixels.
type cropChoice struct {
	exhibit.Crop
	Outside, Tiles string
}

type translation struct {
	exhibit.Caption
	Tag, Language string
	Was           exhibit.Caption // as the form first showed it
}

func newTranslation(p exhibit.Picture, tag string) translation {
	return translation{Caption: p.Captions[tag], Was: p.Captions[tag], Tag: tag, Language: cmp.Or(languageNames[tag], "Language "+tag)}
}

func (s *Server) picturePage(name string) (picturePage, error) {
	c, total, err := s.card(name)
	if err != nil {
		return picturePage{}, err
	}
	p := picturePage{card: c, Total: total, Board: puzzle.Size{Cols: 3, Rows: 3}, Own: newTranslation(c.Picture, "")}
	p.Warnings = s.service.Warnings(c.Entry)
	current := s.service.Settings()
	if len(current.Sizes) > 0 {
		p.Board = current.Sizes[0]
	}
	first, last := exhibit.EndCrops(c.Size)
	crops := []exhibit.Crop{first, exhibit.Centre, last, exhibit.Whole}
	if !slices.Contains(crops, c.Crop) {
		p.Crop = exhibit.Centre // which is what "top" comes to in a wide picture
	}
	p.WasCrop = p.Crop.String()
	for _, crop := range crops {
		if c.Key != "" {
			p.Crops = append(p.Crops, newCropChoice(crop, c.Size, p.Board))
		}
	}
	// The first language is the exhibit's own.
	for _, tag := range slices.Concat(current.Languages[1:], slices.Sorted(maps.Keys(c.Captions))) {
		if tag != "" && !slices.ContainsFunc(p.Translations, func(t translation) bool { return t.Tag == tag }) {
			p.Translations = append(p.Translations, newTranslation(c.Picture, tag))
		}
	}
	return p, nil
}

// languageNames has those that are built in. A table of every language would cost each start time and memory.
var languageNames = map[string]string{
	"en": "English", "ja": "Japanese", "zh": "Chinese", "zh-hant": "Traditional Chinese", "es": "Spanish", "fr": "French", "de": "German", "ar": "Arabic",
}

func newCropChoice(crop exhibit.Crop, size image.Point, board puzzle.Size) cropChoice {
	box := func(r image.Rectangle) string {
		return fmt.Sprintf("M%d %dH%dV%dH%dz", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y, r.Min.X)
	}
	whole := image.Rectangle{Max: size}
	part := crop.Part(whole, crop.Shape(size))
	c := cropChoice{Crop: crop, Outside: box(whole) + box(part), Tiles: box(part)}
	for col := 1; col < board.Cols; col++ {
		c.Tiles += fmt.Sprintf("M%d %dV%d", part.Min.X+part.Dx()*col/board.Cols, part.Min.Y, part.Max.Y)
	}
	for row := 1; row < board.Rows; row++ {
		c.Tiles += fmt.Sprintf("M%d %dH%d", part.Min.X, part.Min.Y+part.Dy()*row/board.Rows, part.Max.X)
	}
	return c
}

func (s *Server) showPicture(x *exchange) error {
	p, err := s.picturePage(x.FormValue("name"))
	if err != nil {
		return err
	}
	return x.show("picture", p)
}

// savePicture saves only what was changed in the form, so what others have changed since it was shown is left alone.
func (s *Server) savePicture(x *exchange) error {
	p, err := s.picturePage(x.FormValue("name"))
	if err != nil {
		return err
	}
	p.fill(x.PostForm)
	err = s.service.EditCaptions(x.Context(), p.Name, func(captions map[string]exhibit.Caption) {
		for _, t := range append([]translation{p.Own}, p.Translations...) {
			captions[t.Tag] = t.applyTo(captions[t.Tag])
		}
	})
	if err == nil && p.Crop.String() != p.WasCrop {
		err = s.service.SetCrop(x.Context(), p.Name, p.Crop)
	}
	if err != nil {
		return x.showAgain("picture", p, err)
	}
	return x.finish(p.place("picture"), notice{Text: "Saved."}, nil)
}

// fill takes what was entered in the page's form.
func (p *picturePage) fill(form url.Values) {
	p.Own.fill(form)
	for i := range p.Translations {
		p.Translations[i].fill(form)
	}
	if crop, err := exhibit.ParseCrop(form.Get("crop")); err == nil {
		p.Crop = crop
		p.WasCrop = cmp.Or(form.Get("was.crop"), p.WasCrop)
	}
}

// Field names an input as captions.csv names its column.
func (t translation) Field(name string) string { return strings.TrimSuffix(name+"_"+t.Tag, "_") }

func fields(c *exhibit.Caption) map[string]*string {
	return map[string]*string{"title": &c.Title, "credit": &c.Credit, "description": &c.Description}
}

func (t *translation) fill(form url.Values) {
	for prefix, caption := range map[string]*exhibit.Caption{"": &t.Caption, "was.": &t.Was} {
		for name, text := range fields(caption) {
			if field := t.Field(name); form.Has(field) && form.Has(prefix+field) {
				*text = strings.ReplaceAll(form.Get(prefix+field), "\r\n", "\n")
			}
		}
	}
}

// applyTo returns a caption with the fields that were changed in the form.
func (t translation) applyTo(stored exhibit.Caption) exhibit.Caption {
	entered := fields(&t.Caption)
	was := fields(&t.Was)
	for name, text := range fields(&stored) {
		if *entered[name] != *was[name] {
			*text = *entered[name]
		}
	}
	return stored
}
