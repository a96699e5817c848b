package fakediscord

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// A client is one gateway connection, worked by hand.
type client struct {
	*scene
	ws      *websocket.Conn
	session string
}

func (s *scene) dial() *client   { return s.dialAt(strings.TrimPrefix(s.URL, "http://") + "/ws") }
func (s *scene) redial() *client { return s.dialAt(s.resumeHost) }

func (s *scene) dialAt(address string) *client {
	s.t.Helper()
	ws, resp, err := (&websocket.Dialer{}).Dial("ws://"+address+"/?v=10&encoding=json", nil)
	if err != nil {
		s.t.Fatal(err)
	}
	resp.Body.Close()
	s.t.Cleanup(func() { ws.Close() })
	return (&client{scene: s, ws: ws}).expect("op 10")
}

func (c *client) say(format string, args ...any) *client {
	if err := c.ws.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)); err != nil {
		c.t.Fatal(err)
	}
	return c
}

func (c *client) identify(extra string) *client {
	return c.say(`{"op":2,"d":{"token":%q%s}}`, c.Token, extra)
}

func (c *client) resume(session string, seq int) *client {
	return c.say(`{"op":6,"d":{"token":%q,"session_id":%q,"seq":%d}}`, c.Token, session, seq)
}

// expect reads frames: an event's name, "op N" or "close N".
func (c *client) expect(frames ...string) *client {
	c.t.Helper()
	for _, want := range frames {
		var f struct {
			Op int
			T  string
			D  any
		}
		_ = c.ws.SetReadDeadline(time.Now().Add(patience))
		err := c.ws.ReadJSON(&f)
		got := f.T
		if e, ok := errors.AsType[*websocket.CloseError](err); ok {
			got = fmt.Sprint("close ", e.Code)
		} else if f.Op != 0 {
			got = fmt.Sprint("op ", f.Op)
		}
		if got != want {
			c.t.Fatalf("got %q (%v), want %q", got, err, want)
		}
		if got == "READY" {
			c.session = f.D.(map[string]any)["session_id"].(string)
		}
	}
	return c
}

func TestGatewayRefusals(t *testing.T) {
	s := newScene(t, Config{IdentifyWindow: time.Nanosecond})
	s.dial().say(`{"op":2,"d":{"token":"wrong"}}`).expect("close 4004")
	s.wantViolations()
	s.dial().identify(`,"intents":32768`).expect("close 4014")
	s.wantViolations("privileged")
	s.dial().identify(`,"shard":[2,2]`).expect("close 4010")
	s.wantViolations("shard 2 of 2")
	s.dial().identify("").identify("").expect("READY", "close 4005")
	s.wantViolations("twice")
	s.dial().say(`{"op":3,"d":{}}`).expect("close 4003")
	s.wantViolations("without a session")
	s.dial().say(`{"op":99}`).expect("close 4001")
	s.wantViolations("op 99")
	s.dial().say(`{"op":1,"d":"%4096s"}`, "").expect("close 4002")
	s.wantViolations("4096")
	c := s.dial()
	for range 120 {
		c.say(`{"op":1,"d":null}`).expect("op 11")
	}
	c.say(`{"op":1,"d":null}`).expect("close 4008")
	s.wantViolations("120 frames")
}

func TestIdentifyLimits(t *testing.T) {
	s := newScene(t, Config{MaxConcurrency: 2, IdentifiesUsed: dailyStarts - 4, IdentifyWindow: time.Minute})
	s.dial().identify(`,"shard":[0,4]`).expect("READY")
	s.dial().identify(`,"shard":[1,4]`).expect("READY")
	c := s.dial().identify(`,"shard":[2,4]`).expect("op 9")
	s.Advance(time.Minute)
	c.identify(`,"shard":[2,4]`).expect("READY")
	s.dial().identify("").expect("close 4004")
	s.wantViolations("resets its token")
	s.want("GET", "/gateway/bot", "", "401")
}

func TestResume(t *testing.T) {
	s := newScene(t, Config{AllowMissed: true})
	id := s.dial().identify(`,"intents":1`).expect("READY", "GUILD_CREATE").session
	s.DropGateway()
	s.ann.Slash("/go")
	c := s.redial().resume(id, 2).expect("INTERACTION_CREATE", "RESUMED")
	if err := c.ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")); err != nil {
		t.Fatal(err)
	}
	s.AwaitSessions(0)
	s.Advance(5 * time.Second)
	s.dial().resume(id, 4).expect("op 9")
	s.wantViolations("elsewhere than at resume_gateway_url")
	id = s.dial().identify("").expect("READY").session
	s.redial().resume(id, 9).expect("close 4007")
	s.wantViolations("resumed from event 9")
}

func TestEventsGoToEverySessionOfTheirShard(t *testing.T) {
	s := newScene(t, Config{IdentifyWindow: time.Nanosecond})
	first, twin := s.dial().identify(`,"shard":[0,2]`).expect("READY"), s.dial().identify(`,"shard":[0,2]`).expect("READY")
	second := s.dial().identify(`,"shard":[1,2],"intents":1`).expect("READY")
	i := s.ann.DM().Slash("/go")
	first.expect("INTERACTION_CREATE")
	twin.expect("INTERACTION_CREATE")
	s.want("POST", callback(i), `{"type":5}`, "204")
	s.want("POST", callback(i), `{"type":5}`, "400/40060")
	s.Server().RemoveBot()
	second.expect("GUILD_CREATE", "GUILD_DELETE")
}
