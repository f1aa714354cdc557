package vips

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"time"

	"puzzlekiosk/internal/child"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// The child is handed the open file, so a name is never read as an option or a pattern.
const (
	inputPath   = "/dev/fd/3"
	profilePath = "/dev/fd/4"
)

// command is a run of one of libvips's programs.
type command struct {
	program string
	args    []string
	// untrusted unblocks the loaders that libvips does not vouch for. The arguments must then name the loader.
	untrusted bool
	// profile, unless nil, is at profilePath.
	profile *os.File
}

var (
	outOfMemory = regexp.MustCompile(`(?i)out of memory|insufficient memory|failed to allocate|cannot allocate|bad_alloc|memory ?allocation|resources exhausted`)
	noDecoder   = regexp.MustCompile(`(?i)unsupported codec|no decoding plugin|not configured|not been built in|unknown action|components differ`)
	// libjpeg only warns of these, and paints what it lost grey. Its other warnings are harmless.
	lostData = regexp.MustCompile(`(?i)premature end[\w ]*|bad (huffman|arithmetic) code|instead of RST`)
)

// input names the present file to libvips, with options for its loader.
func (s *source) input(options ...string) string {
	if s.part != "" {
		options = append(options, s.part)
	}
	if len(options) == 0 {
		return inputPath
	}
	return inputPath + "[" + strings.Join(options, ",") + "]"
}

// run hands the present file to a child, and waits for it.
func (s *source) run(ctx context.Context, limit time.Duration, c command, out io.Writer) error {
	limited, cancel := context.WithTimeout(ctx, wallTimeFactor*limit)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(limited, c.program, c.args...)
	cmd.Stdout = out
	cmd.Stderr = &stderr
	cmd.ExtraFiles = []*os.File{s.file, c.profile}
	cmd.Env = append(os.Environ(), "VIPS_CONCURRENCY=1", "OMP_NUM_THREADS=1", "MALLOC_ARENA_MAX=1", "LC_ALL=C", "TMPDIR="+scratchDir)
	if !c.untrusted {
		cmd.Env = append(cmd.Env, "VIPS_BLOCK_UNTRUSTED=1")
	}
	if isBuiltIn(s.format) {
		// libvips then finds none of its modules, and loading them is a third of the time that it takes to start.
		cmd.Env = append(cmd.Env, "VIPSHOME=/nonexistent")
	}
	if err := cmd.Start(); err != nil {
		return &Refusal{Reason: phrase.New("the program that reads pictures cannot be started%v", phrase.Technical(err)),
			Remedy: phrase.New("ask a technician to install libvips-tools"), Temporary: true}
	}
	child.Limit(cmd.Process.Pid, max(minMemoryCap, availableMemory()), limit)
	err := cmd.Wait()

	messages := stderr.String()
	status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil && lostData.MatchString(messages):
		return damaged(s.format, lostData.FindString(messages))
	case err == nil:
		return nil
	case errors.Is(limited.Err(), context.DeadlineExceeded):
		return &Refusal{Reason: phrase.New("reading it had not finished after %v", wallTimeFactor*limit), Remedy: saveSmaller, Temporary: true}
	case status.Signal() == syscall.SIGXCPU:
		return &Refusal{Reason: phrase.New("reading it took more than %v", limit), Remedy: saveSmaller}
	case status.Signal() == syscall.SIGTERM || status.Signal() == syscall.SIGINT:
		return &Refusal{Reason: phrase.New("reading it was interrupted"), Remedy: phrase.New("try again"), Temporary: true}
	case status.Signal() == syscall.SIGKILL || outOfMemory.MatchString(messages):
		return &Refusal{Reason: phrase.New("there is not enough memory to read it"), Remedy: saveSmaller}
	case strings.Contains(messages, "No space left"):
		return noScratch(syscall.ENOSPC)
	case noDecoder.MatchString(messages):
		return unsupported(s.format)
	}
	return damaged(s.format, firstError(messages, err))
}

// firstError returns libvips's first error, without the name of the code that met it.
func firstError(messages string, exit error) string {
	for line := range strings.Lines(messages) {
		line = strings.TrimSpace(line)
		if line == "" || strings.Contains(line, "WARNING") {
			continue
		}
		if _, message, ok := strings.Cut(line, ": "); ok {
			line = message
		}
		return suggest.Clip(strings.ReplaceAll(strings.ToValidUTF8(line, ""), inputPath, "it"))
	}
	return exit.Error()
}
