package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func openStore(t *testing.T, data string, files map[string]string, flags ...Value) *Store {
	t.Helper()
	for name, text := range files {
		if err := save(filepath.Join(data, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	s, err := Open(filepath.Join(data, "kiosk.toml"), flags, data)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestStaffComeBetweenTheFileAndTheFlags(t *testing.T) {
	data := t.TempDir()
	s := openStore(t, data, map[string]string{"kiosk.toml": "rotate = 90\nreach = 50\nidle_seconds = 9"}, Value{"reach", "60", Source{Flag: true}})
	const title = `"Quoted" \ [x] # 日本`
	if err := s.Set(map[string]string{"rotate": "180", "look.title": title, "hours.monday": "closed"}); err != nil {
		t.Fatal(err)
	}
	for _, wrong := range []map[string]string{{"rotate": "270", "level": "esay"}, {"reach": "70"}, {"data": "/tmp"}, {"web.listen": ":80"}} {
		if s.Set(wrong) == nil {
			t.Errorf("%v was saved", wrong)
		}
	}
	got := openStore(t, data, nil).Current()
	if got.Rotate != 180 || got.Look.Title != title || got.Idle != 9*time.Second || got.Hours.Always() || s.Current().Reach != 60 {
		t.Errorf("got %+v", got)
	}
}

func TestAnExhibitCannotSetTheMachine(t *testing.T) {
	from := openStore(t, t.TempDir(), map[string]string{"kiosk.toml": "rotate = 90\ngame = \"place\""}).Current()
	to := openStore(t, t.TempDir(), map[string]string{"pictures/exhibit.toml": string(from.ExhibitTOML())})
	if got := to.Current(); len(got.Games) != 1 || got.Rotate != 0 || len(to.Problems()) > 0 {
		t.Errorf("got %+v, %v", got, to.Problems())
	}
	to = openStore(t, t.TempDir(), map[string]string{"pictures/exhibit.toml": "rotate = 90\nweb.listen = \":80\"\nlook.logo = \"../x.png\""})
	if got := to.Current(); got.Rotate != 0 || got.Web.Listen != "" || got.Look.Logo != "" || len(to.Problems()) != 3 {
		t.Errorf("an exhibit set the machine: %+v, %v", got, to.Problems())
	}
}

func TestADamagedFileIsKept(t *testing.T) {
	data := t.TempDir()
	s := openStore(t, data, map[string]string{MachineFile: "rotate = 90\nrubbish"})
	if err := s.Set(map[string]string{"reach": "50"}); err != nil {
		t.Fatal(err)
	}
	kept, _ := os.ReadFile(filepath.Join(data, MachineFile+".damaged"))
	if !strings.Contains(string(kept), "rubbish") || s.Current().Rotate != 90 || len(s.Problems()) > 0 {
		t.Errorf("kept %q; problems %v", kept, s.Problems())
	}
}
