package httpd

import (
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
)

func TestOneClientCannotTakeEveryConnection(t *testing.T) {
	log := slog.New(slog.DiscardHandler)
	l, err := Listen(t.Context(), "127.0.0.1:0", log)
	if err != nil {
		t.Fatal(err)
	}
	go Serve(t.Context(), l, http.NotFoundHandler(), log)
	dial := func(from byte) net.Conn {
		conn, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, from)}}).Dial("tcp", l.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { conn.Close() })
		return conn
	}
	answered := func(conn net.Conn) bool {
		_, _ = io.WriteString(conn, "GET / HTTP/1.0\r\n\r\n")
		answer, _ := io.ReadAll(conn)
		return strings.Contains(string(answer), "404")
	}
	var silent net.Conn
	for range maxPerClient {
		silent = dial(1)
	}
	if answered(dial(1)) {
		t.Error("a connection past the limit was answered")
	}
	if !answered(dial(2)) {
		t.Error("another client was kept out")
	}
	if !answered(silent) || !answered(dial(1)) {
		t.Error("a closed connection did not free its place")
	}
}
