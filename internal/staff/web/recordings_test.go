package web

import (
	"bytes"
	"encoding/binary"
	"mime/multipart"
	"net/http"
	"testing"
)

// wav returns a recording of a steady level.
func wav(level byte) string {
	samples := bytes.Repeat([]byte{level}, 8000)
	header, _ := binary.Append([]byte("RIFF\xff\xff\xff\xffWAVEfmt "), binary.LittleEndian, []uint32{16, 1<<16 | 1, 8000, 8000, 8<<16 | 1})
	return string(binary.LittleEndian.AppendUint32(append(header, "data"...), uint32(len(samples)))) + string(samples)
}

func (r *rig) sendRecording(language, name, content string) answer {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(r.t, form.WriteField("language", language))
	file, err := form.CreateFormFile("file", name)
	must(r.t, err)
	_, _ = file.Write([]byte(content))
	must(r.t, form.Close())
	return r.send(http.MethodPost, "/picture/recordings?name=a.png", &body, "Content-Type", form.FormDataContentType())
}

func TestARecordingIsAddedReplacedAndDeleted(t *testing.T) {
	const download = "/picture/recording?name=a.png&language=fr"
	r := signedIn(t)
	r.upload("/pictures", "", "a.png", photo())
	r.sendRecording("fr", "Memo 12.wav", wav(1)).expect(303, "")
	r.get("/picture?name=a.png").expect(200, "1 recording")

	r.sendRecording("fr", "b.mp3", "not sound").expect(422, "not a recording")
	r.sendRecording("fr", "b.aiff", wav(2)).expect(422, ".mp3, .m4a")
	r.sendRecording("../x", "b.wav", wav(2)).expect(422, "language is not known")
	r.get(download).expect(200, wav(1))

	r.upload("/pictures", "", "a.fr.ogg", wav(3))
	r.get(download).expect(200, wav(3))
	if status := r.service.Status(); len(status.Pictures) != 1 || len(status.Problems) > 0 {
		t.Errorf("%d pictures, and the problems %v", len(status.Pictures), status.Problems)
	}

	r.post("/picture/recording/delete?name=a.png", "language", "fr").expect(303, "")
	r.get(download).expect(404, "")
}
