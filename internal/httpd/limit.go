package httpd

import (
	"net"
	"sync"
	"time"
)

// A browser opens six connections. One client must not be able to use up the total.
const (
	maxConnections = 64
	maxPerClient   = 16
)

// Limit returns a listener that hangs up on connections past the limits.
func Limit(l net.Listener) net.Listener {
	return &limitedListener{Listener: l, open: map[string]int{}}
}

// Client returns the host of a remote address, which is what limits are counted by.
func Client(remote string) string {
	host, _, _ := net.SplitHostPort(remote)
	return host
}

type limitedListener struct {
	net.Listener
	mu    sync.Mutex
	open  map[string]int
	total int
}

func (l *limitedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		client := Client(conn.RemoteAddr().String())
		if l.admit(client) {
			return countedConn{conn, sync.OnceFunc(func() { l.release(client) })}, nil
		}
		_ = conn.Close()
		time.Sleep(time.Millisecond) // or a client that keeps dialling would keep a processor busy
	}
}

func (l *limitedListener) admit(client string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.total == maxConnections || l.open[client] == maxPerClient {
		return false
	}
	l.total++
	l.open[client]++
	return true
}

func (l *limitedListener) release(client string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total--
	l.open[client]--
	if l.open[client] == 0 {
		delete(l.open, client)
	}
}

type countedConn struct {
	net.Conn
	release func()
}

func (c countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}

// CloseWrite lets net/http deliver a refusal to a client that is still sending.
func (c countedConn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}
