package staff_test

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

// cardVariable names a small file system that the test may fill. Without it, the test makes one.
const cardVariable = "KIOSK_TEST_CARD"

// onSmallCard reports whether the test's temporary folders are on a small file system.
// If not, it has run the test again in a namespace with one, which needs no privileges.
func onSmallCard(t *testing.T) bool {
	if card := os.Getenv(cardVariable); card != "" {
		t.Setenv("TMPDIR", card)
		t.Setenv("GOTMPDIR", card)
		return true
	}
	card := t.TempDir()
	inNamespace := func(args ...string) *exec.Cmd {
		const script = `mount -t tmpfs -o size=48m card "$0" && exec "$@"`
		return exec.CommandContext(t.Context(), "unshare", append([]string{"--map-root-user", "--mount", "sh", "-c", script, card}, args...)...)
	}
	if output, err := inNamespace("true").CombinedOutput(); err != nil {
		t.Skipf("no file system can be mounted: %v: %s", err, output)
	}
	again := inNamespace(os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), cardVariable+"="+card)
	if output, err := again.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}

// fillCard takes all the space that is free, as another program might.
func fillCard(t *testing.T, k *stafftest.Kiosk) {
	t.Helper()
	filler, err := os.OpenFile(filepath.Join(k.Data, "filler"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer filler.Close()
	for _, size := range []int{1 << 20, 1 << 10} {
		for err = nil; err == nil; {
			_, err = filler.Write(make([]byte, size))
		}
		_ = filler.Sync() // after which ext4 may find a little more
	}
	if !files.IsFull(err) {
		t.Fatal(err)
	}
}

func TestRoomCanBeMadeOnAFullCard(t *testing.T) {
	if !onSmallCard(t) {
		return
	}
	k := stafftest.New(t, "", staff.Options{})
	k.Fill(300)
	names := k.Names()
	for _, name := range names[:20] { // so that the catalogue is large
		k.Edit(name, "description", strings.Repeat("x", exhibit.MaxCaption))
	}
	k.Refresh()
	must(t, k.Exhibit.SetHidden(t.Context(), true, names[0]))

	fillCard(t, k)
	must(t, k.Exhibit.SetHidden(t.Context(), true, names[1]))
	fillCard(t, k)
	tickets, err := k.Exhibit.Delete(t.Context(), names[100:]...)
	must(t, err)
	if pictures := k.Exhibit.Pictures(); len(pictures) != 100 || !pictures[1].Hidden() || len(k.Exhibit.Trash().Pictures) != 200 {
		t.Fatalf("%d pictures are left, and %d in the trash", len(pictures), len(k.Exhibit.Trash().Pictures))
	}

	must(t, os.Truncate(filepath.Join(k.Data, ".reserve"), 0))
	fillCard(t, k)
	_, deleting := k.Exhibit.Delete(t.Context(), names[0])
	_, adding := k.Exhibit.AddPicture(t.Context(), "new.jpg", bytes.NewReader(stafftest.JPEG(40, 40)), staff.KeepDuplicates)
	setting := k.SetSettings(t.Context(), map[string]string{"level": "hard"})
	for _, err := range []error{k.Exhibit.SetHidden(t.Context(), true, names[2]), deleting, adding, setting} {
		if err == nil || !strings.Contains(err.Error(), " space") || strings.Contains(err.Error(), "/") {
			t.Errorf("with no reserve: %v", err)
		}
	}
	if k.Exhibit.Pictures()[2].Hidden() || len(k.Exhibit.Pictures()) != 100 {
		t.Error("a change that failed has changed the exhibit")
	}

	must(t, k.Exhibit.EmptyTrash(t.Context(), tickets...))
	reserve, err := os.Stat(filepath.Join(k.Data, ".reserve"))
	if err != nil || reserve.Size() < 1<<20 || len(k.Exhibit.Trash().Pictures) > 0 {
		t.Errorf("emptying the trash left the reserve as %v, %v", reserve, err)
	}
}

func TestACardThatWasAlwaysFullGivesUpCachedCopies(t *testing.T) {
	if !onSmallCard(t) {
		return
	}
	noise := image.NewGray(image.Rect(0, 0, 300, 300)) // which is as large in the cache as a small photograph
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var picture bytes.Buffer
	must(t, png.Encode(&picture, noise))
	k := stafftest.New(t, "", staff.Options{})
	k.Put("a.png", picture.Bytes())
	k.Put("b.png", picture.Bytes())
	k.PrepareAll()

	fillCard(t, k)
	must(t, k.Exhibit.SetHidden(t.Context(), true, "a.png"))
	fillCard(t, k)
	_, err := k.Exhibit.Delete(t.Context(), "b.png")
	must(t, err)
	if pictures := k.Exhibit.Pictures(); len(pictures) != 1 || !pictures[0].Hidden() {
		t.Errorf("the exhibit is %+v", pictures)
	}
}
