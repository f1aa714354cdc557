package staff_test

import (
	"fmt"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

func BenchmarkSave(b *testing.B) {
	benchmarkChange(b, func(k *stafftest.Kiosk, n int) error {
		title := staff.FieldChange{Field: staff.Field{Name: staff.FieldTitle}, Now: fmt.Sprint("Title ", n)}
		return k.SavePicture(b.Context(), k.Pictures()[0].Name, []staff.FieldChange{title})
	})
}

// BenchmarkMove takes the first picture to the end, which changes every row.
func BenchmarkMove(b *testing.B) {
	benchmarkChange(b, func(k *stafftest.Kiosk, _ int) error {
		return k.Move(b.Context(), k.Pictures()[0].Name, len(k.Pictures()))
	})
}

// benchmarkChange reports the processor's time for a change in a running kiosk, with all that follows from it.
func benchmarkChange(b *testing.B, change func(k *stafftest.Kiosk, n int) error) {
	for _, pictures := range []int{100, 1000, 10_000} {
		b.Run(strconv.Itoa(pictures), func(b *testing.B) {
			k := stafftest.New(b, "", staff.Options{})
			k.Fill(pictures)
			var running sync.WaitGroup
			running.Go(func() { k.Run(b.Context()) })
			b.Cleanup(running.Wait)
			pause := 400*time.Millisecond + time.Duration(pictures)*100*time.Microsecond // for the watcher
			time.Sleep(time.Second + 2*pause)                                            // it lists the folder again after a second
			b.ReportAllocs()
			start := processorTime(b)
			for n := 0; b.Loop(); n++ {
				if err := change(k, n); err != nil {
					b.Fatal(err)
				}
				time.Sleep(pause)
			}
			b.ReportMetric((processorTime(b)-start).Seconds()/float64(b.N), "cpu-s/op")
			b.ReportMetric(0, "ns/op") // which would be the pauses
		})
	}
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
