package decoder

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/child"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// A decoderd that hangs, or is starved, is killed after this long by the clock.
const mostClockTime = 3 * MostTime

// process is a running decoderd.
type process struct {
	cmd     *exec.Cmd
	jobs    io.Writer
	results *json.Decoder
	// messages is its standard error: a file in memory, which is emptied for each job.
	messages *os.File
}

// death is the Refusal for a job at which decoderd crashed, or ran out of memory.
type death struct{ *Refusal }

func (d death) Unwrap() error { return d.Refusal }

func start() (*process, error) {
	p := &process{cmd: exec.Command(child.Program("decoderd"))}
	p.cmd.Env = append(os.Environ(), "GOMAXPROCS=1", "OMP_NUM_THREADS=1", "MALLOC_ARENA_MAX=1", "LC_ALL=C", "TMPDIR="+ScratchDir)
	if err := p.start(); err != nil {
		_ = p.messages.Close()
		return nil, cannotStart(err)
	}
	child.Demote(p.cmd.Process.Pid)
	return p, nil
}

func (p *process) start() error {
	memory, err := unix.MemfdCreate("decoderd", unix.MFD_CLOEXEC)
	if err != nil {
		return err
	}
	p.messages = os.NewFile(uintptr(memory), "messages")
	p.cmd.Stderr = p.messages
	if p.jobs, err = p.cmd.StdinPipe(); err != nil {
		return err
	}
	output, err := p.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	p.results = json.NewDecoder(output)
	return p.cmd.Start()
}

func cannotStart(why any) *Refusal {
	return &Refusal{
		Reason: phrase.New("the program that reads pictures cannot be started%v", phrase.Technical(why)),
		Remedy: phrase.New("ask a technician to install libvips-tools"), Temporary: true,
	}
}

// do returns an error only if the process has ended.
func (p *process) do(ctx context.Context, job Job) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, mostClockTime)
	defer cancel()
	spare := context.AfterFunc(limited, func() { _ = p.cmd.Process.Kill() })
	_ = p.messages.Truncate(0)
	_, _ = p.messages.Seek(0, io.SeekStart)

	var result Result
	err := json.NewEncoder(p.jobs).Encode(job)
	if err == nil {
		err = p.results.Decode(&result)
	}
	if spare() && err == nil {
		return result, nil
	}
	said, _ := io.ReadAll(io.NewSectionReader(p.messages, 0, mib))
	p.end()
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case errors.Is(limited.Err(), context.DeadlineExceeded):
		return Result{}, &Refusal{Reason: phrase.New("reading it had not finished after %v", mostClockTime), Remedy: SaveSmaller, Temporary: true}
	}
	return Result{}, explain(p.cmd.ProcessState, string(said))
}

// explain says why a decoderd ended by itself.
func explain(state *os.ProcessState, said string) error {
	const exitNoLibrary = 127
	status, _ := state.Sys().(syscall.WaitStatus)
	firstLine, _, _ := strings.Cut(strings.ToValidUTF8(said, ""), "\n")
	switch {
	case state.ExitCode() == exitNoLibrary:
		return cannotStart(firstLine)
	case state.ExitCode() == ExitTooSlow:
		return &Refusal{Reason: phrase.New("reading it took more than %v", MostTime), Remedy: SaveSmaller}
	case status.Signal() == syscall.SIGTERM || status.Signal() == syscall.SIGINT:
		return &Refusal{Reason: phrase.New("reading it was interrupted"), Remedy: phrase.New("try again"), Temporary: true}
	case status.Signal() == syscall.SIGKILL || OutOfMemory.MatchString(said):
		return death{&Refusal{Reason: phrase.New("there is not enough memory to read it"), Remedy: SaveSmaller}}
	}
	// A library that does not check its allocations crashes in the same way for both causes.
	reason := phrase.New("it is damaged or needs too much memory, and stops the program that reads pictures%v", phrase.Technical(suggest.Clip(firstLine)))
	return death{&Refusal{Reason: reason, Remedy: SaveSmaller}}
}

// end kills it, which loses nothing between jobs. One that has ended keeps its own status.
func (p *process) end() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
	_ = p.messages.Close()
}
