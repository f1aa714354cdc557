package web

import (
	"testing"

	"puzzlekiosk/internal/exhibit"
)

func TestAFileSentTwiceIsOnePictureUnlessTwoAreAskedFor(t *testing.T) {
	r := signedIn(t)
	r.upload("/pictures", "", "a.png", photo(), "a.png", photo()).expect(200, "1 was already here")
	r.expectNames("a.png")
	r.upload("/pictures", "duplicates=keep", "a.png", photo()).expect(200)
	r.expectNames("a.png", "a (2).png")
}

func TestEveryFormHasOneRuleForItsWasFields(t *testing.T) {
	r := signedIn(t)
	r.upload("/pictures", "", "a.png", photo()).expect(200)
	for _, c := range []struct {
		path, field string
		stored      func() string
	}{
		{"/settings", "look.title", func() string { return r.service.Settings().Look.Title }},
		{"/picture?name=a.png", "title", func() string { return r.service.Exhibit.Pictures()[0].Captions[""].Title }},
	} {
		for _, step := range []struct {
			form   []string
			status int
			want   string
		}{
			{[]string{c.field, "One"}, 303, "One"},
			{[]string{c.field, "Two", "was." + c.field, "Two"}, 303, "One"},
			{[]string{c.field, "Three", "was." + c.field, "Two"}, 422, "One"},
			{[]string{c.field, "One", "was." + c.field, "Two"}, 303, "One"},
			{[]string{c.field, "Four", "was." + c.field, "One"}, 303, "Four"},
		} {
			r.post(c.path, step.form...).expect(step.status)
			if got := c.stored(); got != step.want {
				t.Errorf("after %s %q it is %q, want %q", c.path, step.form, got, step.want)
			}
		}
	}
	r.post("/settings", "rotate", "90").expect(422, "cannot be changed on this page")
	r.post("/settings", "zone", "Europe/Oslo", "was.zone", "Africa/Cairo").expect(422, "Someone else has changed 1 field")
}

func TestAMergeLeavesTheSettingsUnlessAskedToTakeThem(t *testing.T) {
	r := signedIn(t)
	r.kiosk.Set("look.title", "Theirs")
	r.upload("/pictures", "", "a.png", photo()).expect(200)
	backup := r.get("/exhibit.zip").expect(200)
	r.kiosk.Set("look.title", "Mine")
	for _, c := range [][2]string{{"mode=merge", "Mine"}, {"settings=true", "Theirs"}} {
		r.upload("/restore", c[0], "exhibit.zip", backup).expect(303)
		if got := r.service.Settings().Look.Title; got != c[1] {
			t.Errorf("with %s the title is %q", c[0], got)
		}
	}
}

func TestAPicturesPageSaysWhereItsFieldsComeFromAndHandsThemBack(t *testing.T) {
	r := signedIn(t)
	r.upload("/pictures", "", "Blue vase.png", photo()).expect(200)
	r.kiosk.Put("captions.csv", []byte("file,credit,where\nBlue vase.png,A gift,Room 2\n"))
	r.kiosk.Refresh()
	const page = "/picture?name=Blue+vase.png"
	expectCaption := func(want exhibit.Caption) {
		t.Helper()
		if got := r.service.Exhibit.Pictures()[0].Captions[""]; got != want {
			t.Errorf("the caption is %+v", got)
		}
	}
	r.get(page).expect(200, "From the file’s name.", "From the sheet captions.csv.")
	r.post(page, "title", "Mine", "credit", "Me", "where", "Hall").expect(303)
	r.get(page).expect(200, "Edited on the kiosk.", "Hand back to the sheet: “A gift”")

	r.post(page, "hand_back", "credit", "was.credit", "What a colleague has changed since").expect(422)
	r.post(page, "hand_back", "credit").expect(303)
	expectCaption(exhibit.Caption{Title: "Mine", Credit: "A gift", Where: "Hall"})
	r.post(page, "hand_back", "all", "where", "Typed").expect(303)
	expectCaption(exhibit.Caption{Title: "Blue vase", Credit: "A gift", Where: "Typed"})
	r.get("/backup").expect(200, "1 picture has been edited here.")
	r.post("/pictures/hand-back").expect(303)
	expectCaption(exhibit.Caption{Title: "Blue vase", Credit: "A gift", Where: "Room 2"})
}

func TestAFormKeepsItsTextWhenAnotherPictureTakesTheName(t *testing.T) {
	r := signedIn(t)
	r.upload("/pictures", "", "image.png", photo()).expect(200)
	action := find(t, r.get("/picture?name=image.png").expect(200), `class="editor" method="post" action="([^"]*)`)
	r.post("/pictures/change", "name", "image.png", "action", "delete").expect(303)
	r.upload("/pictures", "", "image.png", photo()+"another").expect(200)
	r.post(action, "title", "The old one").expect(404, "The old one", "Another file has its name now.")
	if title := r.service.Exhibit.Pictures()[0].Captions[""].Title; title != "" {
		t.Errorf("the new picture has the title %q", title)
	}
}
