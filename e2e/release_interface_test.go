package e2e

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
)

// These tests hold one promise: what the latest release's manual shows keeps working.

// releaseInterface is interface.toml.
type releaseInterface struct {
	Log, Metrics []string
	Commands     []struct {
		command
		Output string
	}
	Requests []request
}

// latestRelease returns a fresh copy of the one release that has an interface.toml, and that file.
func latestRelease(t *testing.T) (*release, releaseInterface) {
	t.Helper()
	found, err := filepath.Glob("testdata/releases/*/interface.toml")
	if len(found) != 1 {
		t.Fatalf("found %q, want the latest release's interface.toml alone (%v)", found, err)
	}
	r := copyRelease(t, filepath.Dir(found[0]))
	var offered releaseInterface
	r.decode("interface.toml", &offered)
	return r, offered
}

func TestReleaseCommands(t *testing.T) {
	t.Parallel()
	r, offered := latestRelease(t)
	for _, c := range offered.Commands {
		c.dir = r.dir
		c.Env = append(c.Env, "XDG_CONFIG_HOME="+r.dir, "XDG_DATA_HOME="+r.dir)
		expectMatch(t, fmt.Sprint("kiosk ", c.Args), c.run(t), c.Output)
	}
}

func TestReleaseCalibrate(t *testing.T) {
	t.Parallel()
	r, _ := latestRelease(t)
	k := r.start()
	k.awaitMetric("/healthz", "ok")
	// The command fails until the kiosk is listening for it.
	rig.Await(t, "kiosk calibrate to succeed", func() error {
		ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
		defer cancel()
		return exec.CommandContext(ctx, program(t), "calibrate", "--config", r.config()).Run()
	})
	awaitMatch(t, k.log, `msg=staff screen="Calibration`)
}

func TestReleaseBench(t *testing.T) {
	t.Parallel()
	r, _ := latestRelease(t)
	k := r.start("bench")
	awaitMatch(t, k.log, "msg=ready ")
	// It reports early on SIGTERM, if it has drawn more than its first frame.
	for range 3 {
		before := rig.RGBA(k.screen.Screenshot())
		rig.Await(t, "another frame", func() error {
			if bytes.Equal(rig.RGBA(k.screen.Screenshot()).Pix, before.Pix) {
				return errors.New("the screen has not changed")
			}
			return nil
		})
	}
	k.stop()
	expectMatch(t, "kiosk bench", k.log(), `(?s)work for a frame +\d.*dropped frames`)
}

func TestReleaseFlags(t *testing.T) {
	t.Parallel()
	hyphens := func(key string) string { return strings.ReplaceAll(key, "_", "-") }
	spellings := map[string]func(key, value string) []string{
		"--a_b value": func(key, value string) []string { return []string{"--" + key, value} },
		"--a_b=value": func(key, value string) []string { return []string{"--" + key + "=" + value} },
		"--a-b value": func(key, value string) []string { return []string{"--" + hyphens(key), value} },
		"--a-b=value": func(key, value string) []string { return []string{"--" + hyphens(key) + "=" + value} },
	}
	r, _ := latestRelease(t)
	// With these gone, a value can only have come from its flag.
	for _, name := range []string{"data/machine.toml", "data/pictures/exhibit.toml"} {
		rig.Must(t, os.Remove(r.dir+"/"+name))
	}
	on := r.settings()
	off := map[string]any{}
	var bare []string
	for key, value := range on {
		if value == true {
			off[key] = false
			bare = append(bare, "--"+key)
		}
	}
	check := func(when string, want map[string]any, args ...string) {
		t.Helper()
		c := command{Args: args, Env: []string{"XDG_DATA_HOME=" + t.TempDir()}}
		expectState(t, when, c.run(t), state{Settings: want})
	}
	for name, spell := range spellings {
		flags := func(settings map[string]any) (args []string) {
			for key, value := range settings {
				args = append(args, spell(key, flagValue(value))...)
			}
			return args
		}
		check("with "+name+" after the command", on, append([]string{"check", "--config", os.DevNull}, flags(on)...)...)
		check("with "+name+" before the command", on, append(flags(on), "--config", os.DevNull, "check")...)
		check("with "+name+" over kiosk.toml", off, append(flags(off), "check", "--config", r.config())...)
	}
	check("with a repeated flag", map[string]any{"rotate": int64(270)}, "check", "--config", r.config(), "--rotate", "90", "--rotate", "270")
	// A switch with no value must not take the command for one.
	for _, flag := range bare {
		check("with a bare "+flag, map[string]any{flag[2:]: true}, flag, "check", "--config", os.DevNull, "--data", t.TempDir())
	}
}

// flagValue formats a TOML value as a flag takes it.
func flagValue(value any) string {
	list, isList := value.([]any)
	if !isList {
		return fmt.Sprint(value)
	}
	var items []string
	for _, item := range list {
		items = append(items, fmt.Sprint(item))
	}
	return strings.Join(items, ",")
}

func TestReleaseRoutes(t *testing.T) {
	t.Parallel()
	r, offered := latestRelease(t)
	k := r.start()
	k.awaitMetric("/healthz", "ok")
	k.awaitMetric("/metrics", `kiosk_pictures [1-9]\d*`)
	client := newPageClient(k)
	for _, request := range offered.Requests {
		r.send(client, request)
	}
}

func TestReleaseLogAndMetrics(t *testing.T) {
	t.Parallel()
	_, offered := latestRelease(t)
	k := window{panel: image.Pt(800, 480), size: threeByThree, flags: []string{"--metrics.listen", "127.0.0.1:0"}}.open(t, "slide")
	visitor := player.New(t, k.screen, threeByThree, 0)
	visitor.Start()
	moves := visitor.Win(player.Typing(k.screen))
	visitor.Again(player.Typing(k.screen))
	visitor.Step(player.Typing(k.screen))
	k.screen.Key("esc")

	for _, line := range offered.Log {
		awaitMatch(t, k.log, strings.ReplaceAll(line, "$MOVES", strconv.Itoa(moves))+`\s`)
	}
	for _, line := range offered.Metrics {
		k.awaitMetric("/metrics", line)
	}
	k.awaitMetric("/healthz", "ok")
}

// A request is one for the staff page, with the answer and the state that must follow.
type request struct {
	Route  string   // a method and a path
	Form   string   // as in a query
	Files  []string // in the release's folder
	Accept string

	Refused    bool     // with a status from 400 to 499; the manual gives no exact ones
	Type       string   // the start of the Content-Type
	Output     string   // a pattern
	Recordings []string // all those in the backup, sorted
	state
}

// A pageClient keeps its cookies and follows no redirect.
type pageClient struct {
	http.Client
	site string
}

func newPageClient(k *kiosk) *pageClient {
	k.t.Helper()
	jar, err := cookiejar.New(nil)
	rig.Must(k.t, err)
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &pageClient{http.Client{Jar: jar, Timeout: rig.Patience, CheckRedirect: noRedirect}, k.pageURL()}
}

// send makes a request and checks all that it expects. It returns the answer.
func (r *release) send(client *pageClient, want request) []byte {
	r.t.Helper()
	method, target, _ := strings.Cut(want.Route, " ")
	body, contentType := r.body(want)
	sent, err := http.NewRequestWithContext(r.t.Context(), method, client.site+target, body)
	rig.Must(r.t, err)
	sent.Header.Set("Content-Type", contentType)
	sent.Header.Set("Accept", cmp.Or(want.Accept, "*/*"))
	response, err := client.Do(sent)
	rig.Must(r.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	rig.Must(r.t, err)

	what := want.Route + " " + want.Form
	refused := response.StatusCode >= http.StatusBadRequest
	if refused != want.Refused || response.StatusCode >= http.StatusInternalServerError {
		r.t.Fatalf("%s: unexpected %s\n%.2000s", what, response.Status, answer)
	}
	if got := response.Header.Get("Content-Type"); !strings.HasPrefix(got, want.Type) {
		r.t.Errorf("%s sent %s, want %s", what, got, want.Type)
	}
	expectMatch(r.t, what, string(answer), want.Output)
	if want.Order != nil || want.Pictures != nil || want.Settings != nil {
		r.expect("after "+what, want.state)
	}
	if want.Recordings != nil {
		r.expectRecordings(client, "after "+what, want.Recordings)
	}
	return answer
}

// expectRecordings looks in the backup, since kiosk check lists none.
func (r *release) expectRecordings(client *pageClient, when string, want []string) {
	r.t.Helper()
	backup := openZip(r.t, r.send(client, request{Route: "GET /exhibit.zip"}))
	got, err := fs.Glob(backup, "*.wav")
	rig.Must(r.t, err)
	if !slices.Equal(got, want) {
		r.t.Errorf("%s, the recordings are %q, want %q", when, got, want)
	}
}

func (r *release) body(of request) (body io.Reader, contentType string) {
	r.t.Helper()
	form, err := url.ParseQuery(of.Form)
	rig.Must(r.t, err)
	if len(of.Files) == 0 {
		return strings.NewReader(form.Encode()), "application/x-www-form-urlencoded"
	}
	var buffer bytes.Buffer
	parts := multipart.NewWriter(&buffer)
	for name := range form {
		rig.Must(r.t, parts.WriteField(name, form.Get(name)))
	}
	for _, name := range of.Files {
		file, err := parts.CreateFormFile("file", path.Base(name))
		rig.Must(r.t, err)
		_, err = file.Write(r.read(name))
		rig.Must(r.t, err)
	}
	rig.Must(r.t, parts.Close())
	return &buffer, parts.FormDataContentType()
}

func expectMatch(t *testing.T, what, output, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(output) {
		t.Errorf("%s does not match %s:\n%s", what, pattern, output)
	}
}
