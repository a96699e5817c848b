package bot

import (
	"bytes"
	"context"
	"errors"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

var (
	errHandshake      = errors.New("the gateway did not finish the handshake in time")
	errInvalidSession = errors.New("the gateway invalidated the session")
	errNoAck          = errors.New("the gateway did not acknowledge a heartbeat")
	errClosed         = errors.New("the gateway closed the connection or asked for a new one")
)

// A socket is the connection under discordgo's WebSocket, above any TLS. It
// watches the frames that discordgo writes, as there is no other way to stop
// three of its habits:
//
//   - It answers Invalid Session with an instant Identify, outside every
//     limit, and as often as it is asked. The socket hangs up instead.
//   - It closes a faulty connection with code 1000, which ends the session and
//     loses the events that a resume would replay. The socket just hangs up.
//   - It notices a dead connection only after five heartbeats, over three
//     minutes. The socket expects a sign of life soon after each.
type socket struct {
	net.Conn
	life        context.Context // ends, with the reason, when the connection does
	kill        context.CancelCauseFunc
	ackTimeout  time.Duration
	mayIdentify bool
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
	n, err := s.Conn.Read(p)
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

// Write is given one whole frame at a time, as all of the client's are small.
func (s *socket) Write(frame []byte) (int, error) {
	kind, text := peek(frame)
	var refusal error
	switch {
	case kind == websocket.CloseMessage && !s.leaving.Load():
		refusal = errClosed
	case bytes.HasPrefix(text, []byte(`{"op":2,`)):
		if !s.mayIdentify {
			refusal = errInvalidSession
		}
		s.mayIdentify = false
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
