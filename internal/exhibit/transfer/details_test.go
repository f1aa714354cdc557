package transfer

import (
	"fmt"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/folder"
)

func withDetails(t *testing.T) *rig {
	return rigWith(t, fileSet{
		"a.jpg": jpg + "a", "room/b:c.jpg": jpg + "b",
		"captions.csv":     "file,where,link,alt_fr\na.jpg,Room 2,https://museum.example/?a=1&copy=2,Un moulin\n",
		"details.csv":      "file,x,y,title,text_ja,note\na,1,2,Ship,船,mine\na,3,4,=Dog,,\nlater.jpg,5,6,Waits,,\n",
		"room/details.csv": "file;x;y;title\nb:c;7,5;8;Tree\n",
	})
}

func (s *rig) hasDetails(want string) {
	s.Helper()
	var got []string
	for _, p := range s.Look().Pictures {
		for _, d := range p.Details {
			got = append(got, fmt.Sprintf("%s:%s", p.Name, d.Captions[""].Title))
		}
	}
	if strings.Join(got, " ") != want {
		s.Errorf("the details are %q, want %q", got, want)
	}
}

func TestDetailsGoThroughABackup(t *testing.T) {
	for _, mode := range []exhibit.ImportMode{exhibit.Replace, exhibit.AddWithSettings} {
		other := withDetails(t).restoredElsewhere(mode)
		other.Put("later.jpg", jpg+"later")
		original := exhibittest.Visible(t, other.Dir())[folder.OriginalsFolder+"/details.csv"]
		if later := other.Look().Picture("later.jpg").Details; len(later) != 1 || later[0].Captions[""].Title != "Waits" || !strings.Contains(original, "mine") {
			t.Errorf("mode %d: a later picture has %v, and the original is %q", mode, later, original)
		}
	}
}

func TestDetailsGoToTheTrashAndComeBack(t *testing.T) {
	s := withDetails(t)
	tickets := s.Remove("a.jpg")
	s.Put("a.jpg", jpg+"another")
	s.hasDetails("room/b:c.jpg:Tree")
	s.BringBack(tickets...)
	s.hasDetails("a (2).jpg:Ship a (2).jpg:=Dog room/b:c.jpg:Tree")
}

func TestImportedDetailsReplaceOnlyTheirPicturesOwn(t *testing.T) {
	s := withDetails(t)
	s.load(exhibit.AddWithSettings, fileSet{"a.png": jpg + "namesake", "new.jpg": jpg + "n", "details.csv": "file,x,y,title\nnew,1,1,Fresh\nroom/b:c.jpg,2,2,Oak\n"})
	s.hasDetails("a.jpg:Ship a.jpg:=Dog room/b:c.jpg:Oak new.jpg:Fresh")
}
