package gateway

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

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
	// A heartbeat that is on its way gets a moment to finish. discordgo sleeps as it lets
	// go, holding a lock that the heartbeat needs, and a simulated clock would stop there.
	context.AfterFunc(life, func() { time.AfterFunc(time.Microsecond, func() { ours.Close() }) })
	tasks.Go(func() {
		defer ours.Close()
		holding, letGo := context.WithCancel(context.Background())
		defer dg.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { letGo() })()
		if dg.Open() == nil {
			<-holding.Done() // a second after the pipe has closed
		}
	})
	end := pipeEnd{conn: ours, buffers: bufio.NewReadWriter(bufio.NewReader(ours), bufio.NewWriter(ours))}
	req, err := http.ReadRequest(end.buffers.Reader)
	if err != nil {
		return nil, err
	}
	return new(websocket.Upgrader).Upgrade(end, req, nil)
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
