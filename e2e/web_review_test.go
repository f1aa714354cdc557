package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"puzzlekiosk/internal/kiosktest/rig"
)

func (c curator) choose(name, content string) {
	c.t.Helper()
	path := filepath.Join(c.t.TempDir(), name)
	rig.Must(c.t, os.WriteFile(path, []byte(content), 0o644))
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{path}))
}

func (c curator) pick(id, value string) {
	c.t.Helper()
	c.enter(fmt.Sprintf("[id=%q]", id), value)
}

func (c curator) title(picture int) string {
	return c.stored(harbourView(picture)).Entry.Captions[""].Title
}

func TestWebCaptionsGoOutAndComeBack(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 3)
	c.open("/")
	c.click(`.drop [href$="/captions"]`)
	c.checkPage("captions")
	downloaded := evaluate(c.browser, chromedp.Evaluate[string](`{
		const request = new XMLHttpRequest();
		request.open("GET", document.querySelector("[href$='.csv']").href, false);
		request.send();
		request.responseText
	}`))

	colleague := c.secondTab()
	for picture, title := range map[int]string{2: "The quay", 3: "The mill"} {
		colleague.open("/picture?name=" + harbourView(picture))
		colleague.enter("[name=title]", title)
		colleague.click("#save")
	}

	c.toFront()
	c.choose("Edited.csv", strings.Replace(downloaded, "Harbour view 1", "Boats at dawn", 1))
	c.tap("#send")
	c.await("“Boats at dawn” in place of “Harbour view 1”")
	expectEqual(t, "the title before it is accepted", c.title(1), "Harbour view 1")
	c.checkPage("returned")
	c.tap(`[name=take][value$="` + harbourView(3) + `"]`)
	c.click("#accept")
	expectEqual(t, "the titles", c.title(1)+"|"+c.title(2)+"|"+c.title(3), "Boats at dawn|The quay|Harbour view 3")
}

func TestWebStaffCorrectTheGuessAtAnExport(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 3)
	export := "Plik;Nazwa;Autor;Description;Public\n" + harbourView(1) + ";Port we Wroc\xb3awiu;Jan Kowalski;Insured for 4,000.;tak\n" +
		harbourView(2) + ";Most;;On loan.;nie\nbrak.jpg;Brak;;;tak\n"
	c.open("/")
	c.choose("Eksport 2027.csv", export) // with Add pictures
	c.await("it gives no titles")
	c.checkPage("guessed")
	c.pick("column.0.title", "Nazwa")
	c.await("Port we Wroc³awiu")
	c.pick("code_page", "windows-1250")
	c.await("Port we Wrocławiu")

	// The same review in a second tab makes a choice that the first has not seen.
	other := c.secondTab()
	other.do(chromedp.Navigate(evaluate(c.browser, chromedp.Evaluate[string]("location.href"))))
	seen := other.value("[name=revision]")
	other.pick("column.0.description", "")
	other.do(chromedp.WaitReady(chromedp.CSS(fmt.Sprintf("[name=revision]:not([value=%q])", seen))))
	c.toFront()
	c.click("#accept")
	c.await("look at the result once more")
	c.checkPage("corrected")
	c.click("#accept")
	got := c.stored(harbourView(1)).Entry.Captions[""]
	expectEqual(t, "the label", got.Title+"|"+got.Credit, "Port we Wrocławiu|Jan Kowalski")
	expectEqual(t, "whether the note is shown", strings.Contains(got.Description, "Insured"), false)
	expectEqual(t, "whether the loan is hidden", c.stored(harbourView(2)).Entry.Hidden(), true)

	c.kiosk.Put("nobody.mp3", nil)
	c.kiosk.Refresh()
	c.open("/status")
	c.checkPage("status")
	c.click(".findings button")
	c.await("nobody.mp3 is set aside")
	c.open("/captions")
	c.click("#review")
	c.await("The columns of Eksport 2027.csv")
	c.awaitTrue("the labels to be drawn", `!!document.querySelector(".labels .drawn") && !document.querySelector(".labels canvas:not(.drawn)")`)
	c.checkPage("labels")
}
