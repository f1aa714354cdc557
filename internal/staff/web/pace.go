package web

import (
	"io"
	"net/http"
	"time"

	"puzzlekiosk/internal/httpd"
)

// slowestRate, in bytes a second, is far below any working Wi-Fi.
const slowestRate = 8 << 10

// pace lets a transfer take as long as it needs while it keeps moving. Only
// time spent waiting for the client counts, and each byte earns some back.
type pace struct {
	setDeadline func(time.Time) error
	owed        time.Duration
}

func (p *pace) do(transfer func([]byte) (int, error), b []byte) (int, error) {
	start := time.Now()
	_ = p.setDeadline(start.Add(httpd.Timeout - p.owed)) // if it cannot be set, the server's own stands
	n, err := transfer(b)
	p.owed = max(0, p.owed+time.Since(start)-time.Duration(n)*time.Second/slowestRate)
	return n, err
}

type pacedBody struct {
	io.ReadCloser
	pace
	err error
}

func (b *pacedBody) Read(p []byte) (n int, _ error) {
	// A deadline set after the body's end would cancel the request while it is worked on.
	if b.err == nil {
		n, b.err = b.do(b.ReadCloser.Read, p)
	}
	return n, b.err
}

type pacedWriter struct {
	http.ResponseWriter
	pace
	started bool
}

func (w *pacedWriter) WriteHeader(status int) {
	w.started = true
	_ = w.setDeadline(time.Now().Add(httpd.Timeout)) // the work may have outlasted the first one
	w.ResponseWriter.WriteHeader(status)
}

func (w *pacedWriter) Write(p []byte) (int, error) {
	w.started = true
	return w.do(w.ResponseWriter.Write, p)
}
