package gateway

import (
	"bytes"
	"context"
	"errors"
	"net"
	"os"
	"regexp"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

var (
	errHandshake      = errors.New("the gateway did not finish the handshake in time")
	errInvalidSession = errors.New("the gateway invalidated the session")
	errReconnect      = errors.New("the gateway asked for a new connection during the handshake")
	errNoAck          = errors.New("the gateway did not acknowledge a heartbeat")
	errClosed         = errors.New("the gateway closed the connection or asked for a new one")
)

// The events that are too large to leave to discordgo.
const (
	interactionCreate = "INTERACTION_CREATE"
	guildCreate       = "GUILD_CREATE"
)

// reconnect finds op 7 among the gateway's frames. Text that users write cannot
// match, as its quotes are escaped.
var reconnect = regexp.MustCompile(`"op": ?7\b`)

// A socket is the connection under discordgo's WebSocket, above any TLS. It
// watches the frames that pass, as there is no other way to stop these habits:
//
//   - It answers Invalid Session with an instant Identify, outside every
//     limit, and as often as it is asked. The socket hangs up instead.
//   - It closes a faulty connection with code 1000, which ends the session and
//     loses the events that a resume would replay. The socket just hangs up.
//   - It notices a dead connection only after five heartbeats, over three
//     minutes. The socket expects a sign of life soon after each.
//   - It deadlocks on a Reconnect during the handshake, and takes the session's
//     id with it. The socket hangs up before discordgo has read that frame.
//   - It decodes the whole of every event that it knows. See [disguise].
type socket struct {
	net.Conn
	life        context.Context // ends, with the reason, when the connection does
	kill        context.CancelCauseFunc
	ackTimeout  time.Duration
	mayIdentify atomic.Bool
	opened      atomic.Bool // discordgo is past the handshake
	cut         error       // for the next read
	awaitingAck atomic.Bool
	leaving     atomic.Bool // the bot is shutting down, so the session should end
}

func newSocket(ackTimeout time.Duration) *socket {
	s := &socket{ackTimeout: ackTimeout}
	s.life, s.kill = context.WithCancelCause(context.Background())
	return s
}

func (s *socket) attach(conn net.Conn) net.Conn {
	s.Conn = conn
	context.AfterFunc(s.life, func() { conn.Close() })
	return s
}

func (s *socket) dead() bool { return s.life.Err() != nil }

func (s *socket) Read(p []byte) (int, error) {
	if s.cut != nil {
		s.kill(s.cut)
		return 0, s.cut
	}
	n, err := s.Conn.Read(p)
	if !s.opened.Load() {
		if at := reconnect.FindIndex(p[:n]); at != nil {
			n, s.cut = at[0], errReconnect // the frames before it still count
		}
	}
	disguise(p[:n], interactionCreate)
	disguise(p[:n], guildCreate)
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		s.kill(errNoAck)
	case err != nil:
		s.kill(err)
	case s.awaitingAck.Swap(false):
		err = s.SetReadDeadline(time.Time{})
	}
	return n, err
}

// disguise puts the first letter of an event's name in lower case, wherever it
// stands in data, so that discordgo hands the event on undecoded. Only speed
// rests on it: an event that it misses, between two reads, is handed on all the same.
func disguise(data []byte, name string) {
	const key = `"t":"`
	for {
		_, rest, found := bytes.Cut(data, []byte(key))
		if !found {
			return
		}
		if bytes.HasPrefix(rest, []byte(name)) {
			rest[0] += 'a' - 'A'
		}
		data = rest
	}
}

// Write is given one whole frame at a time, as all of the client's are small.
func (s *socket) Write(frame []byte) (int, error) {
	kind, text := peek(frame)
	var refusal error
	switch {
	case kind == websocket.CloseMessage && !s.leaving.Load():
		refusal = errClosed
	case bytes.HasPrefix(text, []byte(`{"op":2,`)):
		if !s.mayIdentify.Swap(false) {
			refusal = errInvalidSession
		}
	case bytes.HasPrefix(text, []byte(`{"op":1,`)) && !s.awaitingAck.Load():
		// In this order, a read in between cannot leave the deadline standing.
		refusal = s.SetReadDeadline(time.Now().Add(s.ackTimeout))
		s.awaitingAck.Store(true)
	}
	if refusal != nil {
		s.kill(refusal)
		return 0, refusal
	}
	return s.Conn.Write(frame)
}

// peek returns the type of a client's WebSocket frame and the first bytes of
// its payload (RFC 6455, section 5.2). Anything else has type 0.
func peek(frame []byte) (kind int, text []byte) {
	const final, masked = 0x80, 0x80
	if len(frame) < 2 || frame[0]&final == 0 || frame[1]&masked == 0 {
		return 0, nil
	}
	start := 2
	if frame[1]&^masked == 126 { // the length is in two more bytes
		start = 4
	}
	if len(frame) < start+4 {
		return 0, nil
	}
	mask, payload := frame[start:start+4], frame[start+4:]
	for i, b := range payload[:min(len(payload), 8)] {
		text = append(text, b^mask[i%4])
	}
	return int(frame[0] & 0x0f), text
}
