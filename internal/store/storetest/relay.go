package storetest

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// A Relay stands between a store and its Redis. It counts round trips, and can
// lose a reply.
type Relay struct {
	listener net.Listener
	trips    atomic.Int64
	lose     atomic.Int64
}

// StartRelay relays to a server until the test ends.
func StartRelay(t testing.TB, to *Server) *Relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	r := &Relay{listener: listener}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.carry(client, to.Addr)
		}
	}()
	return r
}

// URL is the REDIS_URL that leads through the relay.
func (r *Relay) URL() string { return "redis://" + r.listener.Addr().String() }

// RoundTrips counts the times that Redis began to answer.
func (r *Relay) RoundTrips() int { return int(r.trips.Load()) }

// LoseReply breaks the connection in place of the nth reply from now, the next
// being 1. Redis has by then done what it was asked.
func (r *Relay) LoseReply(n int) { r.lose.Store(r.trips.Load() + int64(n)) }

func (r *Relay) carry(client net.Conn, addr string) {
	defer client.Close()
	server, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	var asked atomic.Bool
	pump := func(dst, src net.Conn, pass func() bool) {
		_, _ = io.Copy(gate{dst, pass}, src) // either side may hang up
		src.Close()
		dst.Close()
	}
	var wg sync.WaitGroup
	wg.Go(func() { pump(server, client, func() bool { asked.Store(true); return true }) })
	pump(client, server, func() bool { return !asked.Swap(false) || r.trips.Add(1) != r.lose.Load() })
	wg.Wait()
}

// A gate asks before each write.
type gate struct {
	w    io.Writer
	pass func() bool
}

func (g gate) Write(p []byte) (int, error) {
	if !g.pass() {
		return 0, io.ErrClosedPipe
	}
	return g.w.Write(p)
}
