package storetest

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// A Filter sees each piece of traffic before it is passed on, and may hold it
// up, or break the connection by returning false.
type Filter func([]byte) bool

// Proxy forwards connections to a server until the test ends, and returns its
// own address. It calls filters once for each connection.
func Proxy(t testing.TB, to *Server, filters func() (request, reply Filter)) (addr string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			request, reply := filters()
			go carry(client, to.Addr, request, reply)
		}
	}()
	return listener.Addr().String()
}

func carry(client net.Conn, addr string, request, reply Filter) {
	defer client.Close()
	server, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	pump := func(dst, src net.Conn, pass Filter) {
		_, _ = io.Copy(gate{dst, pass}, src) // either side may hang up
		src.Close()
		dst.Close()
	}
	var wg sync.WaitGroup
	wg.Go(func() { pump(server, client, request) })
	pump(client, server, reply)
	wg.Wait()
}

// A gate asks before each write.
type gate struct {
	w    io.Writer
	pass Filter
}

func (g gate) Write(p []byte) (int, error) {
	if !g.pass(p) {
		return 0, io.ErrClosedPipe
	}
	return g.w.Write(p)
}

// A Relay stands between a store and its Redis. It counts round trips, and can
// lose a reply.
type Relay struct {
	addr  string
	trips atomic.Int64
	lose  atomic.Int64
}

// StartRelay relays to a server until the test ends.
func StartRelay(t testing.TB, to *Server) *Relay {
	t.Helper()
	r := &Relay{}
	r.addr = Proxy(t, to, func() (request, reply Filter) {
		var asked atomic.Bool
		request = func([]byte) bool { asked.Store(true); return true }
		reply = func([]byte) bool { return !asked.Swap(false) || r.trips.Add(1) != r.lose.Load() }
		return request, reply
	})
	return r
}

// URL is the REDIS_URL that leads through the relay.
func (r *Relay) URL() string { return "redis://" + r.addr }

// RoundTrips counts the times that Redis began to answer.
func (r *Relay) RoundTrips() int { return int(r.trips.Load()) }

// LoseReply breaks the connection in place of the nth reply from now, the next
// being 1. Redis has by then done what it was asked.
func (r *Relay) LoseReply(n int) { r.lose.Store(r.trips.Load() + int64(n)) }
