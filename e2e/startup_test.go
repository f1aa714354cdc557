package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/prometheus/procfs"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/xvfb"
)

// BenchmarkStart reports the median time to the first frame and to knowing the
// pictures, and the memory after that, for a small exhibit and a large one.
func BenchmarkStart(b *testing.B) {
	for _, count := range []int{10, 1000} {
		data := rig.Exhibit(b, count)
		b.Run(fmt.Sprint(count), func(b *testing.B) { measureStarts(b, data) })
	}
}

// The same 300 captions are in a CSV, then in a workbook, and then only in the pictures.
func BenchmarkStartByCaptions(b *testing.B) {
	data := rig.Exhibit(b, 300)
	b.Run("csv", func(b *testing.B) { measureStarts(b, data) })

	sheet := filepath.Join(data, "pictures", "captions.csv")
	text, err := os.ReadFile(sheet)
	rig.Must(b, errors.Join(err, os.Remove(sheet)))
	defer func() { rig.Must(b, os.WriteFile(sheet, text, 0o644)) }()
	book := excelize.NewFile()
	for i, line := range strings.Split(string(text), "\n") {
		rig.Must(b, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), new(strings.Split(line, ","))))
	}
	workbook := filepath.Join(data, "pictures", "captions.xlsx")
	rig.Must(b, book.SaveAs(workbook))
	b.Run("xlsx", func(b *testing.B) { measureStarts(b, data) })

	rig.Must(b, os.Remove(workbook))
	b.Run("embedded", func(b *testing.B) { measureStarts(b, data) })
}

func measureStarts(b *testing.B, data string) {
	binary := program(b)
	screen := xvfb.Start(b, image.Pt(800, 480))
	samples := map[string][]float64{}
	for b.Loop() {
		cmd := exec.Command(binary, "--config", os.DevNull, "--data", data, "--window", "800x480")
		cmd.Env = append(os.Environ(), "DISPLAY="+screen.Display)
		for unit, value := range launch(b, cmd) {
			samples[unit] = append(samples[unit], value)
		}
	}
	b.ReportMetric(0, "ns/op")
	for unit, values := range samples {
		b.ReportMetric(median(values), unit)
	}
}

func launch(b *testing.B, cmd *exec.Cmd) map[string]float64 {
	b.Helper()
	log, err := cmd.StderrPipe()
	rig.Must(b, err)
	start := time.Now()
	rig.Must(b, cmd.Start())
	defer func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	}()
	// Killing a kiosk that never gets ready ends the loop below.
	kill := time.AfterFunc(rig.Patience, func() { _ = cmd.Process.Kill() })
	defer kill.Stop()
	figures := map[string]float64{}
	lines := bufio.NewScanner(log)
	for len(figures) < 2 {
		if !lines.Scan() {
			b.Fatal("the kiosk ended")
		}
		for message, unit := range map[string]string{"msg=ready ": "ms/frame", "msg=exhibit ": "ms/pictures"} {
			if strings.Contains(lines.Text(), message) {
				figures[unit] = time.Since(start).Seconds() * 1000
			}
		}
	}
	time.Sleep(2 * time.Second)
	figures["MB-PSS"] = proportionalMB(b, cmd.Process.Pid)
	return figures
}

func proportionalMB(b *testing.B, pid int) float64 {
	process, err := procfs.NewProc(pid)
	rig.Must(b, err)
	memory, err := process.ProcSMapsRollup()
	rig.Must(b, err)
	return float64(memory.Pss) / (1 << 20)
}
