//go:build shots

package visit

import (
	"flag"
	"fmt"
	"image"
	"log/slog"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

// camera returns a rig with real pictures, and a function that saves its screen.
func camera(t *testing.T, config Config, p ui.Panel, folder string) (*rig, func(name string)) {
	t.Helper()
	r, save := newRig(t, config, p, picture.Bundled()), uitest.Camera(t, p.Size, folder)
	library := picture.New(nil, picture.Cache{}, slog.Default(), nil) // the bundled pictures need no folder
	painter := library.NewPainter()
	r.openCloseup = func(o OpenCloseup) { library.OpenCloseup(t.Context(), o.Picture, o.Ready) }
	r.Render = func(v exhibit.View) exhibit.Rendering { return painter.Render(t.Context(), v) }
	return r, func(name string) { save(&r.Scene, name) }
}

func TestShots(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7), panel(1920, 1080, 43), panel(1080, 1920, 43), panel(480, 320, 3.5)} {
		for _, language := range []string{"en", "ja", "ar"} {
			name := fmt.Sprintf("%dx%d-%s", p.Size.X, p.Size.Y, language)
			t.Run(name, func(t *testing.T) {
				r, save := camera(t, speaking(language), p, name)
				r.tour(save)
			})
		}
	}
}

func TestShotsOfTables(t *testing.T) {
	for _, p := range []ui.Panel{panel(1280, 800, 10.1), largeTable} {
		name := uitest.Name(p) + "-table"
		t.Run(name, func(t *testing.T) {
			config := usual()
			config.FaceToFace = p == largeTable
			r, save := camera(t, config, p, name)
			r.tour(save)
		})
	}
}

// TestShotsOfAMuseum has two languages together, and on the largest screen a reach.
func TestShotsOfAMuseum(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7), panel(1920, 1080, 22), panel(1080, 1920, 22), largeTable, panel(1080, 1920, 43)} {
		name := uitest.Name(p) + "-bilingual"
		t.Run(name, func(t *testing.T) {
			config := bilingual("fr", "ar")
			if p == panel(1080, 1920, 43) {
				config.Reach = .55
			}
			r, save := camera(t, config, p, name)
			r.tour(save)
		})
	}
}

// TestShotsOfCrops saves each screen with oblong crops, and what follows when the picture is taken down.
func TestShotsOfCrops(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7), panel(480, 320, 3.5)} {
		name := fmt.Sprintf("%dx%d-crops", p.Size.X, p.Size.Y)
		t.Run(name, func(t *testing.T) {
			r, save := camera(t, usual(), p, name)
			r.tourCrops(save)
			r.touch(cardID(0))
			r.SetPictures(oblongPictures(t)[1:])
			r.Wait(time.Second)
			save("withdrawn")
		})
	}
}

var brandingFont = flag.String("font", "/usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf", "the branding font for TestShotsOfABrandingFont")

func TestShotsOfABrandingFont(t *testing.T) {
	for _, language := range []string{"en", "ja"} {
		t.Run(language, func(t *testing.T) {
			config := speaking(language)
			config.Title = settings.Look{Title: "Treasures of the Harbour", Titles: map[string]string{"ja": "港の宝 1900–1950"}}.TitleIn
			var err error
			config.BrandingFont, err = text.LoadBrandingFont(*brandingFont)
			if err != nil {
				t.Fatal(err)
			}
			r, save := camera(t, config, sevenInch, "branding-font-"+language)
			r.tour(save)
		})
	}
}

// TestShotsOfPlay saves the frames of the README's animation, 15 to the second.
func TestShotsOfPlay(t *testing.T) {
	const frame = time.Second / 15
	r, save := camera(t, usual(), sevenInch, "play")
	film := func(length time.Duration) {
		for end := r.Now + length; r.Now < end; r.Wait(frame) {
			save("frame")
		}
	}
	r.Wait(time.Second)
	r.Tap(image.Pt(1, 1))
	r.Wait(time.Second)
	film(600 * ms)
	r.touch("jigsaw")
	film(600 * ms)
	r.touch(cardID(1))
	film(time.Second)
	r.until("a win", r.won, func() {
		move, _ := r.game().board.Hint()
		near := move.To.Add(move.To.Size().Div(8))
		r.Finger(input.Down, 0, ui.Middle(move.From))
		for stroke := r.clock.Start(7 * frame); r.Now < stroke.End(); film(frame) {
			r.Finger(input.Move, 0, ui.Middle(ui.Between(move.From, near, stroke.Smooth(r.Now))))
		}
		r.Finger(input.Up, 0, ui.Middle(near))
		film(3 * frame)
	})
	film(5 * time.Second)
}

// TestShotsOfLongLabels saves every page of the reward.
func TestShotsOfLongLabels(t *testing.T) {
	for _, p := range []ui.Panel{panel(480, 320, 3.5), panel(320, 480, 3.5), sevenInch, panel(720, 1280, 7), panel(1920, 1080, 43)} {
		name := fmt.Sprintf("%dx%d-long-labels", p.Size.X, p.Size.Y)
		t.Run(name, func(t *testing.T) {
			r, save := camera(t, only(puzzle.Slide, puzzle.Easy), p, name)
			for _, label := range append(longLabels(), otherScripts...) {
				r.EndVisit()
				r.SetPictures(captioned(label.caption))
				r.Wait(time.Second)
				r.Tap(image.Pt(1, 1))
				r.visit.language = label.language
				r.reachReward()
				r.readPages(r.touch, func() { save(label.name) })
			}
		})
	}
}

var otherScripts = []labelCase{
	{"unspaced", "en", exhibit.Caption{
		Title:       "ตลาดริมแม่น้ำในฤดูฝน",
		Credit:      strings.Repeat("ຂ້ອຍມັກກິນເຂົ້າກັບປາແລະໄປຕະຫຼາດກັບແມ່ທຸກມື້", 2),
		Description: strings.Repeat("ช่างวาดภาพนี้ในฤดูฝนเมื่อแม่น้ำไหลผ่านตลาดและชาวนากำลังปลูกข้าวอยู่ใกล้ภูเขา", 2) + "\n" + strings.Repeat("ខ្ញុំចូលចិត្តញ៉ាំបាយជាមួយត្រីហើយទៅផ្សារជាមួយម្ដាយ", 3),
	}},
	{"missing", "en", exhibit.Caption{Title: "A fox 🦊 and a bee 🐝", Credit: "「𪚥」の字", Description: "No font has an owl 🦉."}},
}
