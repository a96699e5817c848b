package gateway

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/gorilla/websocket"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/testkit"
)

const (
	hello = `{"op":10,"d":{"heartbeat_interval":41250}}`
	ready = `{"op":0,"s":1,"t":"READY","d":{"session_id":"abc"}}`
	event = `{"op":0,"s":7,"t":"INTERACTION_CREATE","d":{}}`
)

type deaf struct{}

func (deaf) Interaction([]byte)    {}
func (deaf) Reset(Shard, []string) {}
func (deaf) Joined(string)         {}
func (deaf) Left(string)           {}

// A peer plays Discord's side of a session, a frame at a time.
type peer struct {
	t       *testing.T
	session *session
	sockets chan *websocket.Conn
	ws      *websocket.Conn
	stop    context.CancelFunc
	ended   chan error
}

func withPeer(t *testing.T, test func(*peer)) {
	synctest.Test(t, func(t *testing.T) {
		p, network, log := &peer{t: t, sockets: make(chan *websocket.Conn), ended: make(chan error, 1)}, new(testkit.Network), slog.New(slog.DiscardHandler)
		server := network.Server(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			ws, _ := new(websocket.Upgrader).Upgrade(w, r, nil)
			ws.SetCloseHandler(func(int, string) error { return nil })
			p.sockets <- ws
		}))
		server.Start()
		defer server.Close()
		g := New(Config{REST: rest.New(rest.Config{URL: server.URL, Log: log}), Log: log})
		g.REST.Transport.DialContext = network.Dial
		s := &shard{Gateway: g, to: deaf{}, id: Shard{0, 1}, log: log}
		p.session = &session{shard: s, dg: newLibrary("token", s.id), url: strings.Replace(server.URL, "http", "ws", 1)}
		test(p)
	})
}

// connect begins a connection, and greets the bot.
func (p *peer) connect() {
	var ctx context.Context
	ctx, p.stop = context.WithCancel(p.t.Context())
	go func() {
		_, err := p.session.serve(ctx)
		p.ended <- err
	}()
	p.ws = <-p.sockets
	p.say(hello)
}

func (p *peer) say(frames ...string) {
	p.t.Helper()
	for _, f := range frames {
		if err := p.ws.WriteMessage(websocket.TextMessage, []byte(f)); err != nil {
			p.t.Fatal(err)
		}
		synctest.Wait()
	}
}

// hear expects some text in the bot's next frame, or in the way that it hangs up.
func (p *peer) hear(want string) {
	p.t.Helper()
	_, got, err := p.ws.ReadMessage()
	if err != nil {
		got = []byte(err.Error())
	}
	if !strings.Contains(string(got), want) {
		p.t.Errorf("the bot said %s, want %s", got, want)
	}
}

const hangUp = "1006" // with no close frame, which keeps the session

func TestASessionFromIdentifyToGoodbye(t *testing.T) {
	withPeer(t, func(p *peer) {
		p.connect()
		p.hear(`"op":2`)
		p.say(`{"op":11}`, ready) // an Ack here would deadlock discordgo
		p.hear(`"op":1`)
		p.say(event)
		_ = p.ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
		p.hear(hangUp)
		<-p.ended

		p.connect()
		p.hear(`"session_id":"abc","seq":7`)
		p.say(`{"op":0,"s":8,"t":"RESUMED"}`)
		p.hear(`{"op":1,"d":8}`)
		p.stop()
		p.hear("1000")
		<-p.ended
	})
}

func TestAResumeNeverBecomesAnIdentify(t *testing.T) {
	withPeer(t, func(p *peer) {
		p.session.known = true // as if discordgo had missed READY
		p.connect()
		p.hear(hangUp)
		if err := <-p.ended; !errors.Is(err, errInvalidSession) {
			p.t.Errorf("it ended with %v", err)
		}
	})
}

// The fault that this guards against is a hang, and needs a race, hence the repeats.
func TestAConnectionCanEndAsItsFirstHeartbeatLeaves(t *testing.T) {
	withPeer(t, func(p *peer) {
		for range 200 {
			p.connect()
			p.hear(`token"`)
			_ = p.ws.WriteMessage(websocket.TextMessage, []byte(ready))
			p.ws.Close()
			<-p.ended
		}
	})
}
