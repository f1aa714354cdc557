package e2e

import (
	"fmt"
	"image"
	"net/url"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/webclient"
	"puzzlekiosk/internal/kiosktest/xvfb"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

// BenchmarkEditing compares a large exhibit with a small one, while staff work on a phone.
func BenchmarkEditing(b *testing.B) {
	for name, c := range map[string]struct{ large, small exhibitSize }{
		"10,000 pictures": {exhibitSize{10_000, 10_000}, exhibitSize{100, 100}},
		"19,000 rows":     {exhibitSize{20, 19_000}, exhibitSize{20, 20}},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				reportAgainst(b, measureEditing(b, c.large), measureEditing(b, c.small))
			}
		})
	}
}

// measureEditing gives the program's processor time for each request, with the list that the phone then shows.
func measureEditing(b *testing.B, size exhibitSize) figures {
	k := startWithPictures(b, size)
	defer k.stop()
	phone := webclient.New(k.pageURL(), nil)
	rig.Must(b, phone.SignIn(webPassword))
	peak := 0.0
	cost := func(list string, change func(n int) error) float64 {
		const times = 20
		start := k.processorSeconds()
		for n := range times {
			rig.Must(b, change(n))
			_, err := phone.Get(list)
			rig.Must(b, err)
			peak = max(peak, proportionalMB(b, k.pid))
			time.Sleep(time.Second / 3) // for anything that follows from it
		}
		return (k.processorSeconds() - start) / times
	}
	_, err := phone.Get("/") // which parses the pages
	rig.Must(b, err)
	ends := []string{"1", strconv.Itoa(size.pictures)}
	f := figures{}
	f["save-s"] = cost("/", func(n int) error {
		return phone.Post("/picture", url.Values{"name": {harbourView(n + 1)}, "title": {fmt.Sprint("Title ", n)}})
	})
	f["move-s"] = cost("/", func(n int) error {
		return phone.Post("/picture/move", url.Values{"name": {harbourView(9)}, "to": {ends[n%2]}})
	})
	f["search-s"] = cost("/?search=musee+18", func(int) error { return nil })
	f["peak-MB"] = peak
	return f
}

// BenchmarkIdle gives the share of a core that 10,000 pictures and ten take, over three minutes in which nothing moves.
func BenchmarkIdle(b *testing.B) {
	const wait = 3 * time.Minute
	for b.Loop() {
		large, small := startWithPictures(b, exhibitSize{10_000, 10_000}), startWithPictures(b, exhibitSize{10, 10})
		largeStart, smallStart := large.processorSeconds(), small.processorSeconds()
		time.Sleep(wait)
		percent := func(k *kiosk, start float64) figures {
			return figures{"percent": 100 * (k.processorSeconds() - start) / wait.Seconds()}
		}
		reportAgainst(b, percent(large, largeStart), percent(small, smallStart))
	}
}

// exhibitSize has the rows of its sheet, which may be a whole collection's.
type exhibitSize struct{ pictures, rows int }

// startWithPictures leaves the kiosk in its gallery, where nothing moves.
func startWithPictures(b *testing.B, size exhibitSize) *kiosk {
	filled := stafftest.New(b, "", staff.Options{})
	filled.Fill(size.pictures)
	filled.Describe(size.rows)
	filled.SetPassword(webPassword)
	rig.Must(b, filled.Close())
	k := startKiosk(b, xvfb.Start(b, image.Pt(800, 480)), append(listenFlags, "--config", os.DevNull, "--data", filled.Data, "--window", "800x480", "--idle_seconds", "3600")...)
	k.awaitMetric("/metrics", fmt.Sprint("kiosk_pictures ", size.pictures))
	time.Sleep(2 * time.Second)
	k.screen.Key("ret")
	time.Sleep(3 * time.Second)
	return k
}

func (k *kiosk) processorSeconds() float64 {
	process, err := procfs.NewProc(k.pid)
	rig.Must(k.t, err)
	stat, err := process.Stat()
	rig.Must(k.t, err)
	return stat.CPUTime()
}
