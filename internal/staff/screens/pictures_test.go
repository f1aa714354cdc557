package screens

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
)

// pretend has the screens see a status, and read no other.
func (r *rig) pretend(status staff.Status) {
	r.slowCard = true
	r.Render = uitest.LookAlike()
	r.status = newReport(status)
	r.Host.Invalidate()
	r.Wait(0)
}

// manyPictures all have a warning, and every hundredth is hidden.
func manyPictures(count int) (status staff.Status) {
	for i := count; i > 0; i-- {
		name := fmt.Sprintf("object %d.jpg", i)
		status.Pictures = append(status.Pictures, exhibit.Entry{Picture: exhibit.Picture{Name: name, Key: name}})
		if i%100 == 0 {
			status.Pictures[len(status.Pictures)-1].HiddenBy = exhibit.ByStaff
		}
		status.Warnings = append(status.Warnings, staff.Problem{Topic: staff.TopicPicture, Where: name, Err: errors.New("it is small")})
	}
	return status
}

func TestAPictureAmongTenThousandIsAFewTapsAway(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.pretend(manyPictures(10_000))
	r.touch("Pictures", "Page up")
	r.expect("9997–10000 / 10000")
	r.touch("Page down", "Page down")
	r.expect("5–8 / 10000")
	r.touch("Find", "Hidden")
	r.expect("Hidden|object 9900.jpg")

	r.touch("Back")
	r.push(r.titles(sortByTitle(r.status.Pictures, "en")))
	r.Wait(0)
	r.touch("object 1251.jpg", "object 1408.jpg", "object 1428.jpg", "object 1432.jpg")
	r.expect("On show, with a warning|object 1433.jpg")
}

func TestOnlyTheRowsOnThePageAreMade(t *testing.T) {
	r := signedIn(t, sevenInch)
	made := map[int]bool{}
	r.push(formScreen(func() form {
		return form{list: list{10_000, func(i int) row {
			made[i] = true
			return row{value: "A row"}
		}}}
	}))
	r.Wait(0)
	r.touch("Page up")
	if len(made) == 0 || len(made) > 30 {
		t.Errorf("%d rows were made for two pages", len(made))
	}
}

func TestStatusReachesEveryProblem(t *testing.T) {
	var status staff.Status
	for i := range 60 {
		status.Problems = append(status.Problems, staff.Problem{Topic: staff.TopicFolder, Err: fmt.Errorf("row %d is wrong", i)})
	}
	status.Problems = append(status.Problems, staff.Problem{Topic: staff.TopicPicture, Where: "last.jpg", Err: errors.New("it is damaged")})
	r := signedIn(t, sevenInch)
	r.pretend(status)
	r.touch("Status")
	r.expect("last.jpg\nIt is damaged.")
	r.touch("Captions and files")
	var read string
	r.onEachPage(func() { read += r.words() })
	if count := strings.Count(read, " is wrong."); count != 60 {
		t.Errorf("%d of 60 are on: %s", count, read)
	}
}

func TestCropComesRoundToARectangleFromThePhone(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("bee.jpg")
	r.touch("Add pictures", "Accept", "Back", "Back")
	r.kiosk.PrepareAll()
	own := r.crop("10 20 50 60")
	r.kiosk.Edit("bee.jpg", "crop", own.String())
	var stored []exhibit.Crop
	for range 6 {
		r.touch("Pictures", "bee.jpg", "Crop", "Back", "Back")
		stored = append(stored, r.service.Exhibit.Pictures()[0].Crop)
	}
	if want := []exhibit.Crop{exhibit.Unset, exhibit.Left, exhibit.Right, exhibit.Whole, exhibit.Centre, own}; !slices.Equal(stored, want) {
		t.Errorf("the crops were %v", stored)
	}
}

func TestADaySaysWhenItsHoursAreIgnored(t *testing.T) {
	const ignored = "These hours are ignored"
	r := signedIn(t, sevenInch)
	r.touch("Opening hours", "That is right", "Monday")
	r.expect(ignored + "…")
	r.kiosk.Time.Known = true
	r.Wait(pollEvery)
	if strings.Contains(r.words(), ignored) {
		t.Error("it still says so when the time is known")
	}
}

func TestAPictureShowsItsRealTilesAndNamesTheBlankOnes(t *testing.T) {
	for _, tag := range []string{"en", "ar"} {
		r := signedIn(t, sevenInch).in(tag)
		r.kiosk.Set("size", "2x2")
		r.kiosk.Put("grey.jpg", stafftest.JPEG(1600, 1200))
		r.kiosk.PrepareAll()
		r.kiosk.Edit("grey.jpg", "crop", "left")
		r.touch("Pictures", "grey.jpg")
		r.expect(r.tr("Tiles %v and %d are nearly blank.", "1, 2, 3", 4))
		r.expect("1|2|3|4")
		at := map[string]image.Point{}
		for _, label := range r.page().Labels {
			at[label.Text] = label.Rect.Min
		}
		if at["1"].X >= at["2"].X || at["1"].Y >= at["3"].Y {
			t.Errorf("in %s the tiles are numbered %v", tag, at)
		}
	}
}

func TestWarningsThatDoNotFitHaveAScreenOfTheirOwn(t *testing.T) {
	r := signedIn(t, uitest.Panel(480, 320, 3.5))
	r.kiosk.Set("size", "5x5")
	r.kiosk.Put("small.jpg", stafftest.JPEG(200, 150))
	r.kiosk.PrepareAll()
	r.touch("Pictures", "small.jpg", "Warnings")
	r.expect("It will look blurred…")
}

// The titles of the smaller exhibit all stay in the cache of set text, and those of the larger do not.
func BenchmarkTurningAPageOfPictures(b *testing.B) {
	for _, count := range []int{300, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			driver := uitest.NewDriver(sevenInch)
			s := New(driver.Host, Options{Service: stafftest.New(b, "", staff.Options{}).Service, Start: func(Task) {}})
			s.status = newReport(manyPictures(count))
			s.push(s.pictureList())
			driver.Wait(0)
			for b.Loop() {
				driver.Tap(ui.Middle(s.stack.Top().Page.Find("Page down").Rect))
			}
		})
	}
}
