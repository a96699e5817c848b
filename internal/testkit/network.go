package testkit

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
)

// A Network connects servers and clients in memory. Unlike sockets, it lets the
// clock of [testing/synctest] run. A nil one is the loopback interface.
type Network struct {
	mu        sync.Mutex
	listeners []*listener
}

// Server returns a server that has yet to be started.
func (n *Network) Server(h http.Handler) *httptest.Server {
	if n == nil {
		return httptest.NewUnstartedServer(h)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	l := &listener{addr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: len(n.listeners) + 1}, conns: make(chan net.Conn)}
	l.life, l.end = context.WithCancel(context.Background())
	n.listeners = append(n.listeners, l)
	return &httptest.Server{Listener: l, Config: &http.Server{Handler: h}}
}

// Dial is for [http.Transport.DialContext].
func (n *Network) Dial(ctx context.Context, network, addr string) (net.Conn, error) {
	if n == nil {
		return new(net.Dialer).DialContext(ctx, network, addr)
	}
	n.mu.Lock()
	listeners := n.listeners
	n.mu.Unlock()
	for _, l := range listeners {
		if l.addr.String() == addr {
			near, far := net.Pipe()
			select {
			case l.conns <- far:
				return near, nil
			case <-l.life.Done():
			}
		}
	}
	return nil, &net.OpError{Op: "dial", Net: network, Err: errors.New("connection refused")}
}

type listener struct {
	addr  net.Addr
	conns chan net.Conn
	life  context.Context
	end   context.CancelFunc
}

func (l *listener) Addr() net.Addr { return l.addr }

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.life.Done():
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.end()
	return nil
}
