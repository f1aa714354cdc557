package helper

import (
	"context"
	"errors"
	"net"
	"path/filepath"
	"strings"
	"testing"
)

// fakeHelper listens on a socket of the test's own, and hands answer the one request that comes.
func fakeHelper(t *testing.T, answer func(conn net.Conn, request string)) (socket string) {
	t.Helper()
	t.Chdir(t.TempDir()) // whose path can be too long for a socket
	listener, err := net.Listen("unixpacket", "socket")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			packet := make([]byte, MaxPacket)
			n, _ := conn.Read(packet)
			answer(conn, string(packet[:n]))
		}
	}()
	return "socket"
}

func TestReplies(t *testing.T) {
	for reply, want := range map[string]string{
		`{}`:                  "",
		`{"error":"no zone"}`: "no zone",
		`nonsense`:            "hearing from the helper",
		``:                    "stopped without answering",
	} {
		socket := fakeHelper(t, func(conn net.Conn, request string) {
			if request == `{"verb":"ping"}` && reply != "" {
				_, _ = conn.Write([]byte(reply))
			}
		})
		err := ask(t.Context(), socket, Request{Verb: VerbPing})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("the reply %q gives %v, want %q", reply, err, want)
		}
	}
}

func TestAbsentHelper(t *testing.T) {
	if err := ask(t.Context(), filepath.Join(t.TempDir(), "none"), Request{Verb: VerbPing}); !errors.Is(err, errAbsent) {
		t.Errorf("got %v", err)
	}
}

func TestCancellingEndsTheWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	socket := fakeHelper(t, func(net.Conn, string) {
		cancel()
		<-t.Context().Done()
	})
	if err := ask(ctx, socket, Request{Verb: VerbPing}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAHotspotLastsAsLongAsItsConnection(t *testing.T) {
	socket := fakeHelper(t, func(conn net.Conn, _ string) {
		_, _ = conn.Write([]byte(`{"network":{"name":"Puzzle1234","key":"k","address":"10.42.0.1"}}`))
		_, _ = conn.Read(make([]byte, 1))
		_, _ = conn.Write([]byte(`{"error":"the radio stayed on"}`))
	})
	hotspot, err := openHotspot(t.Context(), socket, Request{Verb: VerbHotspot, Country: "NO"})
	if err != nil || !hotspot.IsOpen() || hotspot.Network().String() != "Puzzle1234 at 10.42.0.1" {
		t.Fatalf("got %+v, %v", hotspot, err)
	}
	if err := hotspot.Close(); err == nil || err.Error() != "the radio stayed on" || hotspot.IsOpen() {
		t.Errorf("closing gives %v, and IsOpen is %t", err, hotspot.IsOpen())
	}
}
