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

// BenchmarkEditing reports the program's processor time for what a phone asks for, with the list that the phone then shows.
func BenchmarkEditing(b *testing.B) {
	for _, pictures := range []int{100, 1000, 10_000} {
		b.Run(strconv.Itoa(pictures), func(b *testing.B) {
			k, phone := startWithPictures(b, pictures)
			name := harbourView(pictures / 2)
			ends := []string{"1", strconv.Itoa(pictures)} // going from one to the other changes every row
			for _, c := range []struct {
				name, list string
				change     func(n int) error
			}{
				{"save", "/", func(n int) error {
					return phone.Post("/picture", url.Values{"name": {name}, "title": {fmt.Sprint("Title ", n)}})
				}},
				{"move", "/", func(n int) error { return phone.Post("/picture/move", url.Values{"name": {name}, "to": {ends[n%2]}}) }},
				{"search", "/?search=musee+18", func(int) error { return nil }},
			} {
				b.Run(c.name, func(b *testing.B) {
					start := k.processorSeconds()
					for n := 0; b.Loop(); n++ {
						rig.Must(b, c.change(n))
						_, err := phone.Get(c.list)
						rig.Must(b, err)
						time.Sleep(watcherPause(pictures))
					}
					b.ReportMetric((k.processorSeconds()-start)/float64(b.N), "cpu-s/op")
					b.ReportMetric(0, "ns/op") // which would be the pauses
				})
			}
		})
	}
}

// watcherPause is long enough for the kiosk to notice its own write, and finish what follows from that.
func watcherPause(pictures int) time.Duration {
	return 400*time.Millisecond + time.Duration(pictures)*100*time.Microsecond
}

// startWithPictures leaves the kiosk in its gallery, where nothing moves.
func startWithPictures(b *testing.B, pictures int) (*kiosk, *webclient.Client) {
	filled := stafftest.New(b, "", staff.Options{})
	filled.Fill(pictures)
	filled.SetPassword(webPassword)
	rig.Must(b, filled.Close())
	k := startKiosk(b, xvfb.Start(b, image.Pt(800, 480)), append(listenFlags, "--config", os.DevNull, "--data", filled.Data, "--window", "800x480", "--idle_seconds", "3600")...)
	k.awaitMetric("/metrics", fmt.Sprint("kiosk_pictures ", pictures))
	phone := webclient.New(k.pageURL(), nil)
	rig.Must(b, phone.SignIn(webPassword))
	_, err := phone.Get("/") // which parses the pages
	rig.Must(b, err)
	k.screen.Key("ret")
	time.Sleep(2*time.Second + 2*watcherPause(pictures)) // it lists the folder again a second after it starts
	return k, phone
}

func (k *kiosk) processorSeconds() float64 {
	process, err := procfs.NewProc(k.pid)
	rig.Must(k.t, err)
	stat, err := process.Stat()
	rig.Must(k.t, err)
	return stat.CPUTime()
}
