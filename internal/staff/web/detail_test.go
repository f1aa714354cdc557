package web

import (
	"testing"

	"puzzlekiosk/internal/exhibit"
)

func (r *rig) details() []exhibit.Detail { return r.service.Exhibit.Pictures()[0].Details }

func TestADetailIsAddedChangedAndDeleted(t *testing.T) {
	const add, first = "/picture/detail?name=a.png", "/picture/detail?name=a.png&spot=12.5,40"
	r := signedIn(t)
	r.upload("/pictures", "", "a.png", photo())
	r.post(add, "x", "12,5", "y", "140", "title", "<b>Ship").expect(422, "not a percentage", "&lt;b&gt;Ship")
	r.post(add, "x", "12,5", "y", "40", "title", " ").expect(422, "needs a title or a text")
	r.post(add, "x", "12,5", "y", "40", "title", "Ship", "description_fr", "Un navire").expect(303, "")
	r.post(add, "x", "12.5", "y", "40", "title", "Twin").expect(422, "Another detail is at just this point")
	r.get("/picture?name=a.png").expect(200, "Ship")

	r.post(first, "was.title", "Ship", "title", "Barque").expect(303, "")
	r.post(first, "was.title", "Ship", "title", "Ship", "was.description", "", "description", "Salt.").expect(303, "")
	r.post(first, "was.title", "Ship", "title", "Mine").expect(422, "someone else changed", "Barque", "Mine")
	if d := r.details()[0].Captions; d[""] != (exhibit.Caption{Title: "Barque", Description: "Salt."}) || d["fr"].Description != "Un navire" {
		t.Errorf("the detail is %+v", d)
	}

	r.post("/picture/detail/delete?name=a.png&spot=12.5,40").expect(303, "")
	r.post(first, "x", "12.5", "y", "40", "was.title", "Barque", "title", "Typed late").expect(422, "changed or deleted", "Typed late")
	if len(r.details()) != 0 {
		t.Errorf("%v are left", r.details())
	}
}

func TestAPictureHasAtMostEightDetails(t *testing.T) {
	r := signedIn(t)
	r.upload("/pictures", "", "a.png", photo())
	for _, x := range "12345678" {
		r.post("/picture/detail?name=a.png", "x", string(x), "title", "T").expect(303, "")
	}
	r.post("/picture/detail?name=a.png", "x", "9", "title", "Ninth").expect(422, "8 details already", "Ninth")
}

func TestAPlaceAndALinkAreSaved(t *testing.T) {
	r := signedIn(t)
	r.upload("/pictures", "", "a.png", photo())
	r.post("/picture?name=a.png", "link", "museum.example").expect(422, "starts with https://")
	want := exhibit.Caption{Where: "Room 2", Link: "https://museum.example/?a=1&amp;copy=2", Alt: "A grey wall"}
	r.post("/picture?name=a.png", "where", want.Where, "link", want.Link, "alt", want.Alt).expect(303, "")
	if got := r.service.Exhibit.Pictures()[0].Captions[""]; got != want {
		t.Errorf("got %+v", got)
	}
}
