package screens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// Stick is a USB stick that is plugged in.
type Stick struct {
	Device, Label, Format string
	Bytes                 int64
}

const safeToRemove = "It is safe to remove the stick."

// SetSticks tells of the sticks that are plugged in. A new one asks for the PIN, unless it was there at the start.
func (s *Staff) SetSticks(sticks []Stick, atStart bool) {
	before := s.sticks
	s.sticks, s.stale = sticks, true
	switch {
	case len(sticks) < len(before) && s.stopCopy != nil:
		s.stopCopy()
	case len(sticks) == 0 && len(before) > 0 && s.IsOpen() && s.top().forStick && !s.signedIn:
		s.close()
	case atStart || len(sticks) <= len(before):
	case !s.IsOpen():
		s.admit(func() {
			s.swap(s.home())
			s.push(s.stickScreen())
		}, true)
	case s.signedIn && !s.top().busy && !s.top().forStick:
		s.push(s.stickScreen())
	}
}

// stick returns the largest, as a stick made on a Mac has a small partition before the real one.
func (s *Staff) stick() (Stick, bool) {
	if len(s.sticks) == 0 {
		return Stick{}, false
	}
	return slices.MaxFunc(s.sticks, func(a, b Stick) int { return cmp.Compare(a.Bytes, b.Bytes) }), true
}

// look is what a stick holds. It is mounted only while it is being read or written.
type look struct {
	stick    Stick
	contents pictures.Contents
	err      error
	canUndo  bool
}

func (s *Staff) stickScreen() *screen {
	var seen *look
	var asked *Stick
	sc := showing(func() sheet {
		if stick, _ := s.stick(); seen == nil || seen.stick != stick {
			return sheet{title: "USB stick", text: "Looking…"}
		}
		return s.stickSheet(*seen, func() { asked = nil })
	})
	sc.forStick = true
	sc.update = func() {
		stick, present := s.stick()
		if asked != nil && *asked == stick {
			return
		}
		asked = &stick
		later(s, func(ctx context.Context) look {
			l := look{stick: stick, canUndo: s.kiosk.Pictures.CanUndo()}
			if present {
				l.err = s.kiosk.UseStick(ctx, stick, false, func(root *os.Root) (err error) {
					l.contents, err = pictures.Inspect(root.FS())
					return err
				})
			}
			return l
		}, func(l look) { seen = &l })
	}
	return sc
}

func (s *Staff) stickSheet(l look, lookAgain func()) sheet {
	sh := sheet{title: strings.TrimSuffix("USB stick: "+l.stick.Label, ": "), text: describe(l)}
	link := func(word string, icon art.Icon, to func() *screen) {
		sh.tiles = append(sh.tiles, s.link(word, icon, func() *screen {
			lookAgain()
			return to()
		}))
	}
	if l.err == nil && l.contents.Pictures > 0 {
		link("Add pictures", art.Plus, func() *screen { return s.importing(l.stick, pictures.Merge) })
		link("Replace all", art.Again, func() *screen {
			return s.confirm("Replace the exhibit?", "The stick's pictures and captions take the place of those on the kiosk. This can be undone.",
				"Replace", art.Again, func() { s.swap(s.importing(l.stick, pictures.Replace)) })
		})
	}
	if l.stick.Device != "" {
		link("Save to stick", art.Stick, func() *screen { return s.saving(l.stick) })
	}
	if l.canUndo {
		link("Undo last import", art.Undo, func() *screen {
			return s.confirm("Undo the last import?", "The exhibit goes back to how it was just before. Changes made since then are undone too.", "Undo", art.Undo, func() {
				s.try(func(context.Context) error { return s.kiosk.Pictures.Undo() }, func() { s.swap(s.message("Undone", "The earlier exhibit is back.")) })
			})
		})
	}
	return sh
}

func describe(l look) string {
	c := l.contents
	switch {
	case l.stick.Device == "":
		return "Plug in a USB stick to add pictures from it, or to save the exhibit and its statistics."
	case l.err != nil:
		return sentence(l.err)
	case c.Pictures == 0:
		return "There are no pictures on it. " + safeToRemove
	}
	words := fmt.Sprintf("It holds %s (%s)", count(c.Pictures, "picture"), amount(c.Bytes))
	if c.Captions {
		words += ", with captions"
	}
	if c.Settings {
		words += ", and settings that will replace this exhibit's"
	}
	if c.Folder != "" && c.Folder != "." {
		words += ", in the folder " + c.Folder
	}
	words += ". "
	if c.Others > 0 {
		words += "Other files, of which there are " + fmt.Sprint(c.Others) + ", are not copied."
	}
	if words += "\n" + strings.Join(c.Names[:min(4, len(c.Names))], ", "); c.Pictures > min(4, len(c.Names)) {
		words += "…"
	}
	return words
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (s *Staff) importing(stick Stick, mode pictures.Mode) *screen {
	return s.copying("Copying from the stick", stick, false, "The exhibit is just as it was.",
		func(ctx context.Context, root *os.Root, progress func(done, total int64)) (string, error) {
			c, err := s.kiosk.Pictures.Import(ctx, root.FS(), mode, progress)
			return count(c.Pictures, "picture") + " came from the stick. Each appears as soon as it has been prepared.", err
		})
}

func (s *Staff) saving(stick Stick) *screen {
	return s.copying("Saving to the stick", stick, true, "What is on the stick is not a whole copy.",
		func(ctx context.Context, root *os.Root, progress func(done, total int64)) (string, error) {
			folder, err := s.kiosk.Pictures.ExportDir(ctx, root, s.kiosk.Settings.Current().ExhibitTOML(), progress)
			if err != nil {
				return "", err
			}
			plays, err := root.Create(path.Join(folder, captions.StatisticsName))
			if err != nil {
				return "", err
			}
			return "The exhibit and its statistics are in the folder " + folder + ".", errors.Join(s.kiosk.WritePlays(ctx, plays), plays.Sync(), plays.Close())
		})
}

// copying shows the progress of work on a stick, and then how it went.
func (s *Staff) copying(title string, stick Stick, writable bool, ifFailed string,
	work func(context.Context, *os.Root, func(done, total int64)) (string, error),
) *screen {
	percent := 0
	stopped, stop := context.WithCancel(context.Background())
	sc := showing(func() sheet {
		cancel := button("Stop", art.Cross, stop)
		return sheet{title: title, text: fmt.Sprintf("Leave the stick in. %d%%", percent), back: &cancel, figure: func(page *ui.Page, r image.Rectangle) {
			bar := ui.Centred(r, image.Pt(r.Dx(), page.Em))
			page.Panel(bar, page.Em/2, page.Well)
			page.Panel(ui.CutLeft(&bar, max(page.Em, bar.Dx()*percent/100), 0), page.Em/2, page.Accent)
		}}
	})
	sc.busy, s.stopCopy = true, stop
	s.kiosk.Go(func(ctx context.Context, post func(func())) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(stopped, cancel)()
		told, outcome, done := 0, "", false
		err := s.kiosk.UseStick(ctx, stick, writable, func(root *os.Root) (err error) {
			outcome, err = work(ctx, root, func(done, total int64) {
				if now := int(100 * done / max(total, 1)); now != told {
					told = now
					post(func() { percent, s.stale = now, true })
				}
			})
			done = err == nil
			return err
		})
		if done && !writable {
			err = nil // the import is whole, whatever became of the stick afterwards
		}
		post(func() {
			s.stopCopy = nil
			s.swap(s.copied(stick, err, outcome, ifFailed))
		})
	})
	return sc
}

func (s *Staff) copied(stick Stick, err error, outcome, ifFailed string) *screen {
	return showing(func() sheet {
		sh := sheet{title: "Done", text: outcome + "\n" + safeToRemove, next: primary("Close", art.Check, s.close)}
		switch {
		case err == nil:
		case !slices.Contains(s.sticks, stick):
			sh.title, sh.text = "The stick was pulled out", ifFailed
		case errors.Is(err, context.Canceled):
			sh.title, sh.text = "Stopped", ifFailed+"\n"+safeToRemove
		default:
			sh.title, sh.text = "That did not work", sentence(err)+"\n"+ifFailed
		}
		return sh
	})
}
