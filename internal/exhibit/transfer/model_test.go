package transfer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/exhibittest"
)

// fact is what the model knows of one picture, by its bytes.
type fact struct {
	// title is staff's, or "" while the sheets decide it.
	title string
	// had are the titles that it has had since staff first gave it one.
	had map[string]bool
	// inSheet is the title in the curator's own copy of the sheet.
	inSheet          string
	byStaff, bySheet bool
}

// world is a kiosk, and a model of what it must not lose.
type world struct {
	*rig
	random *rand.Rand
	facts  map[string]*fact
	// saved are the sheets that the curator has saved, and backups those that staff have made.
	saved   []string
	backups [][]byte
	serial  int
	history []string
}

func (w *world) unique(prefix string) string {
	w.serial++
	return fmt.Sprintf("%s%03d!", prefix, w.serial)
}

func (w *world) factOf(p *catalogue.Picture) *fact {
	data, err := os.ReadFile(w.Path(p.Name))
	w.Must(err)
	return w.facts[string(data)]
}

func (w *world) newPicture() string {
	data := jpg + w.unique("bytes")
	w.facts[data] = &fact{had: map[string]bool{}}
	return data
}

// cutPowerDuring goes on from a power cut at any step of a change, or from its end.
func (w *world) cutPowerDuring(do func()) {
	if w.random.IntN(3) > 0 {
		do()
		return
	}
	if _, wrecks := w.cutPower(do); len(wrecks) > 0 {
		w.rig = pick(w.random, wrecks...)
		w.Restart()
	}
}

// sheet has a row for each picture, as the curator knows them.
func (w *world) sheet() string {
	text := "file,title,hidden\n"
	for _, p := range w.Look().Pictures {
		f := w.factOf(p)
		text += fmt.Sprintf("%s,%s,%s\n", p.Name, f.inSheet, map[bool]string{true: "yes"}[f.bySheet])
	}
	return text
}

// expectNews lets a sheet or a backup take over each edit of which it says something new.
func (w *world) expectNews(titles map[string]string) {
	for name, title := range titles {
		if p := w.Look().Picture(name); p != nil && title != "" && !w.factOf(p).had[title] {
			w.factOf(p).title = ""
		}
	}
}

func (w *world) titlesIn(text string) map[string]string {
	titles := map[string]string{}
	for line := range strings.Lines(text) {
		cells := strings.Split(line, ",")
		titles[cells[0]] = cells[1]
	}
	return titles
}

func (w *world) saveSheet(text string) {
	w.expectNews(w.titlesIn(text))
	w.Put("captions.csv", text)
	w.saved = append(w.saved, text)
}

// acts are each given any one of the pictures.
var acts = map[string]func(w *world, p *catalogue.Picture, f *fact){
	"staff retitle": func(w *world, p *catalogue.Picture, f *fact) {
		f.title = w.unique("staff")
		f.had[f.title] = true
		f.had[p.Captions[""].Title] = true
		w.Set(p.Name, "title", f.title)
	},
	"staff hide": func(w *world, p *catalogue.Picture, f *fact) {
		f.byStaff = true
		w.Hide(p.Name, true)
	},
	"staff show": func(w *world, p *catalogue.Picture, f *fact) {
		f.byStaff = false
		f.bySheet = false
		w.Hide(p.Name, false)
		if w.Look().Picture(p.Name).HiddenBy != exhibit.Shown {
			w.Errorf("%s cannot be shown", p.Name)
		}
	},
	"staff move":   func(w *world, p *catalogue.Picture, _ *fact) { w.Move(p.Name, w.random.IntN(5)) },
	"staff upload": func(w *world, _ *catalogue.Picture, _ *fact) { w.Upload(w.unique("up")+".png", w.newPicture()) },
	"staff delete and bring back": func(w *world, p *catalogue.Picture, _ *fact) {
		w.cutPowerDuring(func() { w.Remove(p.Name, pick(w.random, w.Look().Pictures...).Name) })
		for len(w.Trash().Pictures) > 0 {
			w.cutPowerDuring(func() { w.BringBack(w.Trash().Pictures[0].Ticket) })
		}
	},
	"the curator retitles": func(w *world, p *catalogue.Picture, f *fact) {
		f.inSheet = w.unique("curator")
		w.saveSheet(w.sheet())
		if got := w.Look().Picture(p.Name).Captions[""].Title; got != f.inSheet {
			w.Errorf("%s has the title %q, and not the sheet's new one", p.Name, got)
		}
	},
	"the curator hides": func(w *world, _ *catalogue.Picture, f *fact) {
		w.saveSheet(w.sheet())
		w.Look()
		f.bySheet = true
		w.saveSheet(w.sheet())
	},
	"an old sheet is saved": func(w *world, _ *catalogue.Picture, _ *fact) {
		text := pick(w.random, w.saved...)
		for _, p := range w.Look().Pictures {
			if strings.Contains(text, "\n"+p.Name+",") && !regexp.MustCompile(regexp.QuoteMeta(p.Name)+`,.*,yes`).MatchString(text) {
				w.factOf(p).bySheet = false // its own whole row may show it
			}
		}
		w.saveSheet(text)
	},
	"the sheet is cut off": func(w *world, _ *catalogue.Picture, _ *fact) {
		text := w.sheet()
		w.saveSheet(text)
		w.Look()
		w.Put("captions.csv", text[:w.random.IntN(len(text))])
	},
	"the sheet is deleted": func(w *world, _ *catalogue.Picture, _ *fact) { w.Must(os.RemoveAll(w.Path("captions.csv"))) },
	"a file is renamed": func(w *world, p *catalogue.Picture, _ *fact) {
		w.Rename(p.Name, pick(w.random, "", "hall/")+w.unique("name")+".png")
	},
	"a backup is made": func(w *world, _ *catalogue.Picture, _ *fact) {
		data, err := io.ReadAll(w.backup())
		w.Must(err)
		w.backups = append(w.backups, data)
	},
	"an old backup's sheet is added": func(w *world, _ *catalogue.Picture, _ *fact) {
		if len(w.backups) == 0 {
			return
		}
		data := pick(w.random, w.backups...)
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		w.Must(err)
		text, err := fs.ReadFile(archive, "captions.csv")
		w.Must(err)
		w.expectNews(w.titlesIn(string(text)))
		w.cutPowerDuring(func() { w.load(exhibit.Add, fileSet{"captions.csv": string(text)}) })
	},
	"a picture is imported": func(w *world, _ *catalogue.Picture, _ *fact) {
		offer := fileSet{w.unique("in") + ".png": w.newPicture()}
		w.cutPowerDuring(func() { w.load(exhibit.Add, offer) })
	},
	"an import is made, worked on and undone": func(w *world, p *catalogue.Picture, f *fact) {
		w.load(exhibit.Add, fileSet{w.unique("in") + ".png": w.newPicture()})
		f.byStaff = true
		w.Hide(p.Name, true)
		f.title = w.unique("staff")
		f.had[f.title] = true
		w.Set(p.Name, "title", f.title)
		w.cutPowerDuring(func() { w.Must(w.Undo()) })
	},
	"the kiosk restarts": func(w *world, _ *catalogue.Picture, _ *fact) {
		w.rig = rigOf(exhibittest.In(w.TB, w.Data))
		w.Restart()
	},
}

func (w *world) check(before []*fact) {
	var present []*fact
	for _, p := range w.Look().Pictures {
		f := w.factOf(p)
		present = append(present, f)
		if title := p.Captions[""].Title; f.title != "" && title != f.title {
			w.Errorf("%s has lost the title %q, for %q", p.Name, f.title, title)
		}
		if (f.byStaff || f.bySheet) && p.HiddenBy == exhibit.Shown {
			w.Errorf("%s is on show", p.Name)
		}
	}
	if slices.ContainsFunc(before, func(f *fact) bool { return !slices.Contains(present, f) }) {
		w.Error("a picture has been lost")
	}
}

func TestNoEditIsLostAndNoHiddenPictureShown(t *testing.T) {
	names := slices.Sorted(maps.Keys(acts))
	for seed := range uint64(20) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			w := &world{rig: rigWith(t, nil), random: rand.New(rand.NewPCG(seed, 0)), facts: map[string]*fact{}}
			for range 3 {
				w.Put(w.unique("first")+".png", w.newPicture())
			}
			w.saveSheet(w.sheet())
			for range 50 {
				var before []*fact
				for _, p := range w.Look().Pictures {
					before = append(before, w.factOf(p))
				}
				act, p := pick(w.random, names...), pick(w.random, w.Look().Pictures...)
				w.history = append(w.history, act+": "+p.Name)
				acts[act](w, p, w.factOf(p))
				w.check(before)
				if t.Failed() {
					t.Fatalf("after\n%s", strings.Join(w.history, "\n"))
				}
			}
		})
	}
}
