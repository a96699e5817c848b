package gateway

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// dial connects to the gateway the way that REST calls go, until life ends.
func dial(life context.Context, by *http.Transport, url string) (*websocket.Conn, error) {
	dialer := websocket.Dialer{Proxy: by.Proxy, ReadBufferSize: 64 << 10}
	dialer.NetDial = func(network, addr string) (net.Conn, error) {
		conn, err := by.DialContext(life, network, addr)
		if err == nil {
			context.AfterFunc(life, func() { conn.Close() })
		}
		return conn, err
	}
	ws, _, err := dialer.Dial(url, nil) //nolint:bodyclose // the library has read it
	return withoutEcho(ws, err)
}

// withoutEcho keeps a socket from answering a close, as code 1000 would end the session.
func withoutEcho(ws *websocket.Conn, err error) (*websocket.Conn, error) {
	if err == nil {
		ws.SetCloseHandler(func(int, string) error { return nil })
	}
	return ws, err
}

// newLibrary returns a discordgo session that can reach no network.
func newLibrary(token string, id Shard) *discordgo.Session {
	dg, _ := discordgo.New("Bot " + token) // never fails
	dg.ShardID, dg.ShardCount = id.Index, id.Of
	dg.Identify.Intents = discordgo.IntentGuilds // for news of removal
	dg.Identify.Presence.Status = string(discordgo.StatusOnline)
	dg.Compress, dg.StateEnabled = false, false
	dg.ShouldReconnectOnError = false // it would ignore close codes and the identify limits, and never stop
	dg.LogLevel = -1                  // its logger is global, and prints tokens
	dg.Client = &http.Client{Transport: pipeEnd{}}
	return dg
}

// open has discordgo connect to a pipe, until life ends, and returns the pipe's other end.
func open(life context.Context, dg *discordgo.Session, tasks *sync.WaitGroup) (*websocket.Conn, error) {
	ours, theirs := net.Pipe()
	dg.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return theirs, nil }}
	tasks.Go(func() {
		defer ours.Close()
		keep := context.AfterFunc(life, func() { ours.Close() }) // nothing else interrupts Open
		if dg.Open() == nil {
			keep()
			<-life.Done()
			dg.Close() // which takes a second
		}
	})
	end := pipeEnd{conn: ours, buffers: bufio.NewReadWriter(bufio.NewReader(ours), bufio.NewWriter(ours))}
	req, err := http.ReadRequest(end.buffers.Reader)
	if err != nil {
		return nil, err
	}
	return withoutEcho(new(websocket.Upgrader).Upgrade(end, req, nil))
}

// A pipeEnd is all that discordgo needs of a server.
type pipeEnd struct {
	http.ResponseWriter // unused by an upgrade that succeeds
	conn                net.Conn
	buffers             *bufio.ReadWriter
}

// RoundTrip answers its one REST call, for the gateway's address.
func (pipeEnd) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://pipe"}`))}, nil
}

// Hijack implements [http.Hijacker].
func (p pipeEnd) Hijack() (net.Conn, *bufio.ReadWriter, error) { return p.conn, p.buffers, nil }
