package web

import (
	"strings"
	"testing"
)

func TestAScriptGetsAndSendsCaptionsInOneStep(t *testing.T) {
	r := withPort(t)
	r.upload("/captions", "", "list.csv", "file,title\n"+r.kiosk.Names()[0]+",Wave\ngone.jpg,Gone\n").expect(303)
	r.get("/").expect(200, "Changes to labels: 1", "Rows with no picture: 1 (list.csv, row 3")
	r.get("/captions.xlsx").expect(200, "xl/worksheets/sheet2.xml")
	edited := strings.Replace(r.get("/captions.csv").expect(200, "title_ja"), "Wave", "Sea", 1)
	r.upload("/captions", "", "back.csv", edited).expect(303)
	r.get("/").expect(200, "Sea")
	r.upload("/captions", "", "list.numbers", "PK").expect(422, "only CSV files")
}

func TestOnlyWhatWasSeenIsAccepted(t *testing.T) {
	r := withPort(t)
	sheet := "file,title,Note\n" + r.kiosk.Names()[0] + ",Wave,Insured\n"
	review := r.upload("/captions", "review=true", "list.csv", sheet).Header().Get("Location")
	_, offer, _ := strings.Cut(review, "offer=")
	r.get(review).expect(200, "Wave")
	r.post("/review", "offer", offer, "column.0.title", "Note", "was.column.0.title", "title").expect(303) // in another tab
	r.post("/review", "offer", offer, "revision", "0", "action", "accept").expect(303)
	r.get(review).expect(200, "look at the result once more", "Insured")
	r.post("/review", "offer", offer, "action", "cancel").expect(303)
	r.post("/review", "offer", offer, "revision", "1", "action", "accept").expect(303)
	r.get("/").expect(200, "no longer waiting")
	if title := r.kiosk.Exhibit.Pictures()[0].Captions[""].Title; title != "" {
		t.Errorf("the title is %q", title)
	}
}

func TestEveryProblemWithTheExhibitsFilesCanBeCleared(t *testing.T) {
	r := withPort(t)
	for name, content := range map[string]string{
		"captions.csv": "file,title\ngone.jpg,Gone\n", "captions (1).csv": "file", "nobody.mp3": "", "exhibit.toml": "levle = 1", "languages/cy.toml": "=",
	} {
		r.kiosk.Put(name, []byte(content))
	}
	r.kiosk.Refresh()
	r.upload("/captions", "", "list.csv", "file,title\nlost.jpg,Lost\n").expect(303)
	r.post("/status/clear", "file", r.kiosk.Names()[0]).expect(303) // which is no stray
	r.get("/status").expect(200, "6 things", "Set it aside", "Dismiss the mistakes", "Drop the wrong settings")
	for _, p := range r.kiosk.Status().Problems {
		switch {
		case p.File() != "":
			r.post("/status/clear", "file", p.File()).expect(303)
		case p.Mistake() != "":
			r.post("/status/clear", "mistakes", p.Mistake()).expect(303)
		default:
			r.post("/status/clear").expect(303)
		}
	}
	r.get("/status").expect(200, "Nothing needs attention")
	r.get("/captions").expect(200, "Dismissed: captions.csv, row 2")
	r.get("/exhibit.zip").expect(200, "kept-originals/nobody.mp3")
	if len(r.kiosk.Names()) == 0 {
		t.Error("a picture was set aside")
	}
}
