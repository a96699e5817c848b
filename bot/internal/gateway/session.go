package gateway

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
	"github.com/gorilla/websocket"
)

var (
	errHandshake      = errors.New("the gateway did not finish the handshake in time")
	errInvalidSession = errors.New("the gateway invalidated the session")
	errReconnect      = errors.New("the gateway asked for a new connection")
	errNoAck          = errors.New("the gateway did not acknowledge a heartbeat")
)

const (
	handshakeTime = 15 * time.Second // from dialling to READY or RESUMED
	ackTime       = 10 * time.Second // from a heartbeat to any sign of life
)

// The gateway's opcodes that matter here.
const (
	opEvent          = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opAck            = 11
)

type frame struct {
	Op       int             `json:"op"`
	Sequence int64           `json:"s"`
	Event    string          `json:"t"`
	Data     json.RawMessage `json:"d"`
}

// A session is one identify and the connections that resume it. discordgo
// identifies, resumes and sends the heartbeats, through a pipe. The session
// holds the real connection, and keeps from discordgo what it handles badly:
//
//   - It answers Invalid Session with an instant Identify, outside every limit.
//   - It deadlocks on a Reconnect or an Ack during the handshake.
//   - It closes a faulty connection with code 1000, which loses the events that
//     a resume would replay, and notices a dead one only after three minutes.
//   - It cannot decode Components V2, and is slow to pass over them.
type session struct {
	*shard
	dg  *discordgo.Session // which never forgets its id, so it serves one session
	url string

	greeted bool // discordgo has had a Hello, and so has spent its Identify
	known   bool // Discord has named the session
}

// A connection is one of a session's.
type connection struct {
	*session
	discord, library *websocket.Conn

	kill      context.CancelCauseFunc
	handshake *time.Timer
	ack       *time.Timer
	awaiting  atomic.Bool // ack is running
	ready     bool        // it has had READY or RESUMED
}

// serve makes one connection, and holds it until it fails or ctx ends.
func (s *session) serve(ctx context.Context) (wasOnline bool, err error) {
	var tasks sync.WaitGroup
	defer tasks.Wait()
	life, kill := context.WithCancelCause(context.Background())
	defer kill(nil)
	c := &connection{session: s, kill: kill, handshake: time.AfterFunc(handshakeTime, func() { kill(errHandshake) })}
	defer c.handshake.Stop()
	c.ack = time.AfterFunc(handshakeTime+ackTime, func() { kill(errNoAck) }) // each heartbeat sets it anew
	defer c.ack.Stop()

	dialled := context.AfterFunc(ctx, func() { kill(nil) })
	c.discord, err = dial(life, s.REST.Transport, strings.TrimSuffix(s.url, "/")+"/?v="+discordgo.APIVersion+"&encoding=json")
	if dialled(); err == nil {
		defer context.AfterFunc(ctx, c.leave)()
		c.library, err = open(life, s.dg, &tasks)
	}
	if err == nil {
		resuming := s.known
		tasks.Go(func() { kill(c.passUp(ctx, resuming)) })
		err = c.passDown()
	}
	if kill(err); c.ready {
		s.online.Add(-1)
	}
	return c.ready, context.Cause(life)
}

// leave ends the session as well as the connection.
func (c *connection) leave() {
	goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
	c.kill(c.discord.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(time.Second)))
}

// passUp sends on what discordgo says.
func (c *connection) passUp(ctx context.Context, resuming bool) error {
	for {
		var f frame
		_, text, err := c.library.ReadMessage()
		if err = cmp.Or(err, json.Unmarshal(text, &f)); err != nil {
			return fmt.Errorf("discordgo hung up: %v", err) //nolint:errorlint // its close code is not Discord's
		}
		if f.Op == opIdentify && resuming { // it missed the session's id, and a new one must wait its turn
			return errInvalidSession
		}
		if f.Op == opHeartbeat && !c.awaiting.Swap(true) {
			c.ack.Reset(ackTime)
		}
		_ = c.discord.WriteMessage(websocket.TextMessage, text) // passDown meets any failure, after the close code
		if f.Op == opIdentify {
			c.identified(ctx)
		}
	}
}

// passDown takes what Discord says. Of most events, discordgo gets only the number to resume from.
func (c *connection) passDown() error {
	for buffer := new(bytes.Buffer); ; buffer.Reset() {
		_, message, err := c.discord.NextReader()
		if err == nil {
			_, err = buffer.ReadFrom(message)
		}
		if err != nil {
			return err
		}
		f, text := frame{}, buffer.Bytes()
		c.ack.Stop() // any sign of life will do
		c.awaiting.Store(false)
		switch {
		case !c.read("a frame", text, &f), f.Op == opAck && !c.ready:
			continue
		case f.Op == opReconnect:
			return errReconnect
		case f.Op == opInvalidSession:
			return errInvalidSession
		case f.Op == opHello:
			c.greeted = true
		case f.Op == opEvent && f.Event != "READY":
			text = fmt.Appendf(nil, `{"s":%d}`, f.Sequence)
		}
		if err := c.library.WriteMessage(websocket.TextMessage, text); err != nil {
			return err
		}
		c.dispatch(f.Event, f.Data)
	}
}
