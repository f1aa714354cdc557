// Package httpd serves HTTP within limits that leave a small computer free for its game.
package httpd

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"puzzlekiosk/internal/wait"
)

// Timeout is how long a client has to send a request or take an answer. A handler may allow more.
const Timeout = 30 * time.Second

// Listen listens on a TCP address for a limited number of connections. It keeps
// trying until ctx ends, because at boot the address may not be the machine's yet.
func Listen(ctx context.Context, address string, log *slog.Logger) (net.Listener, error) {
	for first := true; ; first = false {
		l, err := net.Listen("tcp", address)
		if err == nil {
			return Limit(l), nil
		}
		if first {
			log.Warn("cannot listen, and will keep trying", "reason", err)
		}
		if !wait.For(ctx, 5*time.Second) {
			return nil, err
		}
	}
}

// Serve answers on l until ctx ends, and then closes it and every connection.
func Serve(ctx context.Context, l net.Listener, h http.Handler, log *slog.Logger) {
	server := &http.Server{
		Handler:           h,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       Timeout,
		WriteTimeout:      Timeout,
		IdleTimeout:       Timeout,
		MaxHeaderBytes:    16 << 10,
		// A stranger's bad handshakes must not fill the card with log lines.
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
	stop := context.AfterFunc(ctx, func() { _ = server.Close() })
	defer stop()
	if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		log.Error("no longer serving", "address", l.Addr(), "reason", err)
	}
}
