package visit

import (
	"image"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/visitor"
)

// caption returns a picture's label in the visitor's language.
func (a *App) caption(p exhibit.Picture) exhibit.Caption {
	a.NotePicture(p.Key)
	return a.config.Translate(a.say, p.Captions, p.Message)
}

// Translate takes a bundled picture's or detail's words from the messages that start with a prefix.
func (c *Config) Translate(say visitor.Language, captions exhibit.Captions, prefix string) exhibit.Caption {
	caption := captions.In(say.Tag, c.CaptionLanguages...)
	if prefix != "" {
		caption.Title, caption.Description = say.Say(prefix+"_title"), say.Say(prefix+"_description")
		if say.Has(prefix + "_alt") {
			caption.Alt = say.Say(prefix + "_alt")
		}
	}
	return caption
}

// reading is a caption in the language that it is to be set in.
type reading struct {
	exhibit.Caption
	say visitor.Language
	// second is true if it stands beside the visitor's own language.
	second  bool
	voiceOf func(words string) string
}

// readings returns a caption in the visitor's language and, where two are shown together, whatever differs in the other.
func (a *App) readings(captions exhibit.Captions, prefix string) []reading {
	own := reading{Caption: a.config.Translate(a.say, captions, prefix), say: a.say}
	own.voiceOf = func(words string) string { return a.voiceOf(captions, words) }
	say, paired := a.secondLanguage()
	if !paired {
		return []reading{own}
	}
	other := reading{Caption: a.config.Translate(say, captions, prefix), say: say, second: true}
	for _, field := range [][2]*string{{&own.Title, &other.Title}, {&own.Description, &other.Description}, {&own.Where, &other.Where}} {
		if *field[0] == *field[1] {
			*field[1] = ""
		}
	}
	return []reading{own, other}
}

// line sets some of a reading's words.
func (r reading) line(words string, style ui.Style, above int) ui.Line {
	if r.second {
		style.Language = r.say.Tag
		style.Silent = true
	} else {
		style.Voice = r.voiceOf(words)
	}
	return ui.Line{Text: words, Style: style, Above: above}
}

// label returns the lines that name a picture and say whose it is. The credit is the last. They are silent, as they may be cut short or left out.
func (a *App) label(p exhibit.Picture, ems float64, lines int, align text.Align) (label []ui.Line) {
	k := a.kit
	for _, r := range a.readings(p.Captions, p.Message) {
		label = append(label, r.line(r.Title, ui.Style{Font: text.Heading, Ems: ems * k.Reading, Lines: lines, Align: align, Ink: k.Ink, Silent: true}, 0))
	}
	return append(label, ui.Line{Text: a.caption(p).Credit, Style: ui.Style{Ems: .85 * k.Reading, Lines: lines, Align: align, Ink: k.Quiet, Silent: true}})
}

// fitLabel shortens a label until it fits a room. The credit is the last to go, as a licence may ask for it.
func fitLabel(k *ui.Kit, room image.Point, label []ui.Line) []ui.Line {
	label = slices.Clone(label)
	for k.Height(image.Pt(room.X, k.Screen.Dy()), label...) > room.Y && len(label) > 1 {
		lastTitle := len(label) - 2
		if label[lastTitle].Style.Lines == 1 {
			label = slices.Delete(label, lastTitle, lastTitle+1)
			continue
		}
		for i := range label {
			label[i].Style.Lines = 1
		}
	}
	return label
}

// storyLines returns all that there is to read of a picture or a detail, for a pager, at a scale.
func (a *App) storyLines(readings []reading, scale float64) (lines []ui.Line) {
	const paragraphTitle = 80 // a title with more characters than this is set smaller
	k := a.kit
	for _, r := range readings {
		style := ui.Style{Font: text.Heading, Ems: 1.6 * scale, Ink: k.Ink}
		if len([]rune(r.Title)) > paragraphTitle {
			style.Ems *= .75
		}
		lines = append(lines, r.line(r.Title, style, 0))
	}
	lines = append(lines, ui.Line{Text: readings[0].Credit, Style: ui.Style{Ems: .85 * scale, Ink: k.Quiet}, Above: k.Gap / 4})
	for _, r := range readings {
		lines = append(lines, r.line(r.Description, ui.Style{Ems: 1.05 * scale, Ink: k.Ink}, k.Ems(.55*scale)))
	}
	for _, r := range readings {
		if r.Where != "" {
			style := ui.Style{Font: text.Bold, Ems: 1.05 * scale, Ink: k.Accent}
			lines = append(lines, r.line(r.say.Say("find_it")+" "+r.Where, style, k.Ems(.55*scale)))
		}
	}
	return lines
}

// logo adds the exhibit's logo, if it has one, within r, and returns the room that it took.
func (a *App) logo(page *ui.Page, r image.Rectangle, align text.Align) image.Point {
	if a.config.Logo == "" {
		return image.Point{}
	}
	m := page.Views.Get(exhibit.View{Key: a.config.Logo, Crop: exhibit.Whole, Size: r.Size(), Within: true}).Image
	if m == nil {
		return image.Point{}
	}
	at := ui.Centred(r, m.Bounds().Size())
	at = at.Add(image.Pt(r.Min.X+(r.Dx()-at.Dx())*int(align)/2-at.Min.X, 0))
	if page.Ground != a.theme.Ground { // it was chosen to be seen on the exhibit's own ground
		page.Panel(at.Inset(-page.Gap/2), page.Radius/2, a.theme.Ground)
	}
	page.Picture(m, at, 0)
	return at.Size()
}
