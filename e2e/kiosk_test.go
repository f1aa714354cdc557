package e2e

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/kiosktest/children"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/webclient"
	"puzzlekiosk/internal/kiosktest/xvfb"
)

var givenProgram = flag.String("kiosk", "", "the absolute path of a program to test, in place of building one")

// built is the program that the tests share.
var built struct {
	once sync.Once
	dir  string
	err  error
}

func TestMain(m *testing.M) {
	children.Main(m, children.Workbook, children.Decoder, children.Browser) // for the tests that run the staff page in this process
	_ = os.RemoveAll(built.dir)
}

// raceEnabled reports whether the tests were built with the race detector.
func raceEnabled() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// program returns the path of the kiosk, which it builds on first use. Under
// go test -race the kiosk has the detector too, and exits with 66 after a race.
func program(t testing.TB) string {
	t.Helper()
	if *givenProgram != "" {
		return *givenProgram
	}
	root := rig.Root(t)
	built.once.Do(func() {
		built.dir, built.err = os.MkdirTemp("", "kiosk")
		if built.err != nil {
			return
		}
		// Leaving out the debugger's tables halves the time to link.
		cmd := exec.Command("go", "build", fmt.Sprint("-race=", raceEnabled()), "-ldflags=-w", "-o", built.dir, "./cmd/kiosk", children.Workbook, children.Decoder)
		cmd.Dir = root
		if out, err := cmd.CombinedOutput(); err != nil {
			built.err = fmt.Errorf("%s: %w\n%s", cmd, err, out)
			return
		}
		built.err = evictFromPageCache(filepath.Join(built.dir, "kiosk"))
	})
	rig.Must(t, built.err)
	return filepath.Join(built.dir, "kiosk")
}

// evictFromPageCache makes a program start from the disk, as an installed one does.
// Straight from the linker, more of its file is mapped, and counts as its memory.
func evictFromPageCache(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := file.Sync(); err != nil {
		return err
	}
	return unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED)
}

// A command is one run of the program that ends by itself.
type command struct {
	Args   []string
	Input  string
	Env    []string // added to the test's own
	Status int      // the one expected
	dir    string
}

// run returns the command's standard output, and fails the test on any other status.
func (c command) run(t testing.TB) string {
	t.Helper()
	binary := program(t)
	ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, binary, c.Args...)
	cmd.Dir = c.dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.Stdin = strings.NewReader(c.Input)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != c.Status {
		t.Fatalf("kiosk %q: %v, want status %d\n%s%s", c.Args, err, c.Status, out, &stderr)
	}
	return string(out)
}

// A kiosk is the program, running on an X server.
type kiosk struct {
	t       testing.TB
	pid     int
	screen  *xvfb.Server
	logPath string // has both standard output and standard error
	// stop sends SIGTERM and expects a clean exit. The end of the test calls it too.
	stop func()
	// kill sends SIGKILL, in place of stop.
	kill func()
}

func startKiosk(t testing.TB, screen *xvfb.Server, args ...string) *kiosk {
	t.Helper()
	k := &kiosk{t: t, screen: screen, logPath: rig.Evidence(t, "kiosk.log")}
	logFile, err := os.Create(k.logPath)
	rig.Must(t, err)
	defer logFile.Close()

	cmd := exec.Command(program(t), args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+screen.Display, "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy")
	cmd.Stdout = logFile
	cmd.Stderr = logFile
	rig.Must(t, cmd.Start())
	k.pid = cmd.Process.Pid
	k.stop = sync.OnceFunc(func() {
		last := screen.Screenshot()
		_ = cmd.Process.Signal(syscall.SIGTERM)
		kill := time.AfterFunc(rig.Patience, func() { _ = cmd.Process.Kill() })
		defer kill.Stop()
		if err := cmd.Wait(); err != nil {
			t.Errorf("the kiosk ended with %v", err)
		}
		rig.Keep(t, "last", last)
	})
	k.kill = func() {
		k.stop = func() {}
		rig.Must(t, cmd.Process.Kill())
		_ = cmd.Wait()
	}
	t.Cleanup(func() {
		k.stop()
		if t.Failed() {
			t.Logf("the kiosk's log:\n%s", k.log())
		}
	})
	return k
}

func (k *kiosk) log() string {
	k.t.Helper()
	text, err := os.ReadFile(k.logPath)
	rig.Must(k.t, err)
	return string(text)
}

// pageURL waits for the staff page to be served.
func (k *kiosk) pageURL() string {
	k.t.Helper()
	return awaitMatch(k.t, k.log, `serving the staff page" address=(\S+)`)
}

// metricsURL waits for the metrics to be served.
func (k *kiosk) metricsURL() string {
	k.t.Helper()
	return "http://" + awaitMatch(k.t, k.log, `serving metrics" address=(\S+)`)
}

// awaitMetric waits for a whole line at a path of the metrics' address to match a pattern.
func (k *kiosk) awaitMetric(path, pattern string) {
	k.t.Helper()
	monitor := webclient.New(k.metricsURL(), nil)
	line := regexp.MustCompile("(?m)^" + pattern + "$")
	rig.Await(k.t, path+" to match "+pattern, func() error {
		text, err := monitor.Get(path)
		if err == nil && !line.Match(text) {
			return fmt.Errorf("it says:\n%s", text)
		}
		return err
	})
}

const webPassword = "a long gallery"

// listenFlags serve the page and the metrics on free ports of loopback.
var listenFlags = []string{"--web.listen", "127.0.0.1:0", "--metrics.listen", "127.0.0.1:0"}

func setPassword(t *testing.T, data string) {
	t.Helper()
	command{Args: []string{"password", "--config", os.DevNull, "--data", data}, Input: webPassword + "\n"}.run(t)
}
