package web

import (
	"fmt"
	"testing"
)

// BenchmarkPage times what a phone asks for with 1,000 pictures: a change and the list that follows it, or a search.
func BenchmarkPage(b *testing.B) {
	const name = "harbour-view-00500.jpg"
	for _, c := range []struct {
		name    string
		request func(r *rig, i int)
	}{
		{"save", func(r *rig, i int) {
			r.post("/picture?name="+name, "title", fmt.Sprint("Title ", i)).expect(303)
			r.get("/?page=9").expect(200, "Saved")
		}},
		{"move", func(r *rig, i int) {
			r.post("/picture/move?name="+name, "to", []string{"1", "1000"}[i%2]).expect(303)
			r.get("/").expect(200, "is now number")
		}},
		{"search", func(r *rig, _ int) { r.get("/?search=musee+18").expect(200, "of 1000 match") }},
	} {
		b.Run(c.name, func(b *testing.B) {
			r := signedIn(b)
			r.kiosk.Measure(b, 1000, func(i int) { c.request(r, i) })
		})
	}
}
