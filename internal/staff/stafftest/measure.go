package stafftest

import (
	"runtime/debug"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Measure fills and runs the kiosk, and reports the processor's time for each call of do, with all that follows from it.
func (k *Kiosk) Measure(b *testing.B, pictures int, do func(n int)) {
	defer debug.SetGCPercent(debug.SetGCPercent(20)) // as the kiosk has it
	k.Fill(pictures)
	var running sync.WaitGroup
	running.Go(func() { k.Run(b.Context()) })
	b.Cleanup(running.Wait)
	pause := 400*time.Millisecond + time.Duration(pictures)*100*time.Microsecond // for the watcher
	do(0)                                                                        // which loads what later calls find loaded
	time.Sleep(time.Second + 2*pause)                                            // the folder is listed again after a second
	b.ReportAllocs()
	start := k.processorTime()
	for n := 1; b.Loop(); n++ {
		do(n)
		time.Sleep(pause)
	}
	b.ReportMetric((k.processorTime()-start).Seconds()/float64(b.N), "cpu-s/op")
	b.ReportMetric(0, "ns/op") // which would be the pauses
}

func (k *Kiosk) processorTime() time.Duration {
	var usage syscall.Rusage
	k.must(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
