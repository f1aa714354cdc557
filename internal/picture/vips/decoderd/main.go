// Decoderd decodes pictures for the kiosk, which starts it. For each decoder.Job
// on its standard input it prints a decoder.Result, both as lines of JSON.
package main

import (
	"encoding/json"
	"log"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/child"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/vips"
	"puzzlekiosk/internal/picture/vips/libvips"
)

// runtimeMemory is what Go adds to the data segment. Most of it is threads' stacks, which are never touched.
const runtimeMemory = 96 << 20

func main() {
	log.SetFlags(0)
	debug.SetTraceback("none")
	runtime.LockOSThread() // libvips keeps buffers for each thread that calls it
	if err := serve(); err != nil {
		log.Fatal(err)
	}
}

func serve() error {
	results, err := takeStdout()
	if err != nil {
		return err
	}
	if err := libvips.Start(); err != nil {
		return err
	}
	go exitWhenTooSlow()
	for jobs := json.NewDecoder(os.Stdin); jobs.More(); {
		var job decoder.Job
		if err := jobs.Decode(&job); err != nil {
			return err
		}
		child.LimitSelf(job.MemoryCap+runtimeMemory, decoder.MostTime)
		result, err := vips.Do(job)
		if err != nil {
			return err
		}
		if err := json.NewEncoder(results).Encode(result); err != nil {
			return err
		}
	}
	return nil
}

// takeStdout returns standard output, and sends what libraries print there to standard error.
func takeStdout() (*os.File, error) {
	copied, err := unix.Dup(unix.Stdout)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), "results"), unix.Dup3(unix.Stderr, unix.Stdout, 0)
}

// exitWhenTooSlow is needed because Go ignores the kernel's signal.
func exitWhenTooSlow() {
	used := make(chan os.Signal, 1)
	signal.Notify(used, unix.SIGXCPU)
	<-used
	os.Exit(decoder.ExitTooSlow)
}
