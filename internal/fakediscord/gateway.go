package fakediscord

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// What [Discord.Calls] counts on the gateway.
const (
	Connect       Route = "connect"
	Identify      Route = "identify"
	EarlyIdentify Route = "early identify" // one within the window of the last, and so refused
	Resume        Route = "resume"
	Heartbeat     Route = "heartbeat"
)

const (
	day         = 24 * time.Hour
	dailyStarts = 1000
	sessionLife = 3 * time.Minute // without a connection
	replayLimit = 1000            // events kept for a resume

	intentGuilds      = 1
	intentsPrivileged = 1<<1 | 1<<8 | 1<<15

	closeUnknownOp     = 4001
	closeDecode        = 4002
	closeNotIdentified = 4003
	closeBadToken      = 4004
	closeIdentified    = 4005
	closeBadSequence   = 4007
	closeRateLimited   = 4008
	closeTimedOut      = 4009
	closeBadShard      = 4010
	closeBadVersion    = 4012
	closeIntentsDenied = 4014

	frameHeartbeat = `{"op":1,"d":null}`
	frameReconnect = `{"op":7,"d":null}`
	frameInvalid   = `{"op":9,"d":false}`
	frameResumable = `{"op":9,"d":true}`
	frameAck       = `{"op":11}`
)

// gateway is the part of a [Discord]'s state that serves WebSockets.
type gateway struct {
	resumeHost  string
	conns       map[*conn]bool
	sessions    map[string]*session
	identified  map[int]time.Time // the last identify in each bucket
	startsLeft  int
	startsReset time.Time
	spoiled     []Handshake
	status      string // of the last Identify
	refuseWith  int    // a close code for every handshake
}

type session struct {
	id      string
	shard   [2]uint64
	intents int
	conn    *conn // nil while it waits to be resumed
	lost    time.Time
	seq     int
	log     [][]byte // the latest events, ending with number seq
}

type conn struct {
	ws          *websocket.Conn
	out         chan frame
	session     *session
	spoil       Handshake
	atResumeURL bool
	mute        bool // nothing reaches the client any more
	closing     bool
	sent        []time.Time // the client's frames of the last minute
}

// A frame is a text to send, or else a code to close with.
type frame struct {
	text []byte
	code int
}

func (c *conn) send(f frame) {
	if c.mute || c.closing {
		return
	}
	c.closing = f.code != 0
	select {
	case c.out <- f:
	default:
		c.ws.Close() // the client has stopped reading
	}
}

func (c *conn) say(text string) { c.send(frame{text: []byte(text)}) }

func (c *conn) write() {
	for f := range c.out {
		if f.code == 0 {
			_ = c.ws.WriteMessage(websocket.TextMessage, f.text) // the reader sees any failure
			continue
		}
		_ = c.ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(f.code, ""))
		// Closing at once could reset the connection before the code is read.
		_ = c.ws.NetConn().SetReadDeadline(time.Now().Add(deadline))
	}
}

func (d *Discord) gatewayInfo(*request) result {
	d.renewStarts()
	return result{body: fmt.Appendf(nil,
		`{"url":"ws%s/ws","shards":%d,"session_start_limit":{"total":%d,"remaining":%d,"reset_after":%d,"max_concurrency":%d}}`,
		strings.TrimPrefix(d.URL, "http"), d.cfg.Shards, dailyStarts, d.startsLeft, d.startsReset.Sub(d.now()).Milliseconds(), d.cfg.MaxConcurrency)}
}

func (d *Discord) renewStarts() {
	if now := d.now(); now.After(d.startsReset) {
		d.startsLeft, d.startsReset = dailyStarts, now.Add(day)
		clear(d.creates)
	}
}

func (d *Discord) serveGateway(w http.ResponseWriter, r *http.Request) {
	d.wg.Add(1) // before the upgrade, after which the HTTP server no longer waits for this
	defer d.wg.Done()
	ws, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer ws.Close()
	c := &conn{ws: ws, out: make(chan frame, 1<<14), atResumeURL: r.Host == d.resumeHost}
	d.wg.Go(c.write)
	interval := cmp.Or(d.cfg.Heartbeat, 41250*time.Millisecond)
	d.greet(c, r.URL.Query().Get("v"), interval)

	// A client that stops heartbeating is timed out, with slack for a busy machine.
	silence := time.AfterFunc(interval+20*time.Second, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.shut(c, closeTimedOut)
	})
	defer silence.Stop()
	for err == nil {
		var data []byte
		if _, data, err = ws.ReadMessage(); err == nil {
			silence.Reset(interval + 20*time.Second)
			d.mu.Lock()
			d.receive(c, data)
			d.mu.Unlock()
		}
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	e, _ := errors.AsType[*websocket.CloseError](err)
	d.detach(c, e != nil && (e.Code == websocket.CloseNormalClosure || e.Code == websocket.CloseGoingAway))
	delete(d.conns, c)
	c.closing = true
	close(c.out)
}

func (d *Discord) greet(c *conn, version string, interval time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls[Connect]++
	d.conns[c] = true
	if len(d.spoiled) > 0 {
		c.spoil, d.spoiled = d.spoiled[0], d.spoiled[1:]
	}
	select {
	case <-d.done:
		c.ws.Close()
	default:
	}
	switch {
	case version != "9" && version != "10":
		d.expel(c, closeBadVersion, "asked for version %q", version)
	case c.spoil == NoHello:
	case c.spoil == ReconnectForHello:
		c.say(frameReconnect)
	default:
		c.say(fmt.Sprintf(`{"op":10,"d":{"heartbeat_interval":%d}}`, interval.Milliseconds()))
	}
}

// detach parts a connection from its session, which may end with that.
func (d *Discord) detach(c *conn, end bool) {
	if s := c.session; s != nil {
		c.session, s.conn, s.lost = nil, nil, d.now()
		if end {
			delete(d.sessions, s.id)
		}
	}
}

func fatal(code int) bool {
	return code == closeBadToken || code >= closeBadShard && code <= closeIntentsDenied
}

func (d *Discord) shut(c *conn, code int) {
	c.send(frame{code: code})
	d.detach(c, fatal(code) || code == closeBadSequence || code == closeTimedOut)
}

// expel closes a connection for a broken rule.
func (d *Discord) expel(c *conn, code int, format string, args ...any) {
	d.violate("gateway: the bot %s (close code %d)", fmt.Sprintf(format, args...), code)
	d.shut(c, code)
}

// A hello is the data of an Identify or a Resume.
type hello struct {
	Token    string                  `json:"token"`
	Intents  int                     `json:"intents"`
	Shard    *[2]uint64              `json:"shard"`
	Presence struct{ Status string } `json:"presence"`
	Session  string                  `json:"session_id"`
	Seq      int                     `json:"seq"`
}

func (d *Discord) receive(c *conn, data []byte) {
	if c.closing {
		return
	}
	var in struct {
		Op int             `json:"op"`
		D  json.RawMessage `json:"d"`
	}
	if len(data) > 4096 || json.Unmarshal(data, &in) != nil {
		d.expel(c, closeDecode, "sent a frame that is not JSON or is over 4096 bytes")
		return
	}
	if now := d.now(); in.Op != 1 || d.cfg.Heartbeat == 0 { // a test's quick heartbeats are not the bot's doing
		c.sent = append(slices.DeleteFunc(c.sent, func(t time.Time) bool { return now.Sub(t) > time.Minute }), now)
	}
	var h hello
	switch {
	case len(c.sent) > 120:
		d.expel(c, closeRateLimited, "sent over 120 frames in a minute")
	case in.Op == 1:
		d.calls[Heartbeat]++
		c.say(frameAck)
	case in.Op == 3 || in.Op == 4 || in.Op == 8: // presence, voice and members, which the fake ignores
		if c.session == nil {
			d.expel(c, closeNotIdentified, "sent op %d without a session", in.Op)
		}
	case in.Op != 2 && in.Op != 6:
		d.expel(c, closeUnknownOp, "sent op %d", in.Op)
	case json.Unmarshal(in.D, &h) != nil:
		d.expel(c, closeDecode, "sent a malformed op %d", in.Op)
	case c.session != nil:
		d.expel(c, closeIdentified, "identified twice")
	case in.Op == 2:
		d.identify(c, h)
	default:
		d.resume(c, h)
	}
}

// welcome reports whether a handshake may go on, and otherwise ends it.
func (d *Discord) welcome(c *conn, h hello) bool {
	switch {
	case d.revoked || strings.TrimPrefix(h.Token, "Bot ") != d.Token:
		d.shut(c, closeBadToken)
	case d.refuseWith != 0:
		d.shut(c, d.refuseWith)
	case c.spoil == NoReady:
	case c.spoil == ReconnectForReady:
		c.say(frameReconnect)
	case c.spoil == InvalidSession:
		c.say(frameInvalid)
	default:
		return true
	}
	return false
}

func (d *Discord) identify(c *conn, h hello) {
	d.calls[Identify]++
	d.status = h.Presence.Status
	if c.atResumeURL {
		d.violate("gateway: the bot identified at resume_gateway_url")
	}
	d.renewStarts()
	if d.startsLeft--; d.startsLeft < 0 {
		d.violate("gateway: the bot used up the day's identifies, which resets its token")
		d.startsLeft, d.revoked = 0, true
	}
	if !d.welcome(c, h) {
		return
	}
	s := &session{id: rand.Text(), shard: *cmp.Or(h.Shard, &[2]uint64{0, 1}), intents: h.Intents, conn: c}
	bucket := int(s.shard[0] % uint64(d.cfg.MaxConcurrency))
	switch {
	case h.Intents&intentsPrivileged != 0:
		d.expel(c, closeIntentsDenied, "asked for privileged intents")
		return
	case s.shard[0] >= s.shard[1]:
		d.expel(c, closeBadShard, "asked for shard %d of %d", s.shard[0], s.shard[1])
		return
	case d.now().Sub(d.identified[bucket]) < d.cfg.IdentifyWindow:
		d.calls[EarlyIdentify]++
		c.say(frameInvalid)
		return
	}
	d.identified[bucket], d.sessions[s.id], c.session = d.now(), s, s

	servers := slices.DeleteFunc(slices.Clone(d.servers), func(g *Server) bool { return !g.hasBot || !s.holds(g) })
	stubs := make([]json.RawMessage, len(servers))
	for i, g := range servers {
		stubs[i] = g.json(true)
	}
	s.emit("READY", fmt.Appendf(nil,
		`{"v":9,"session_id":%q,"resume_gateway_url":"ws://%s","user":{"id":%[3]q,"username":"Leapfrog","bot":true},"application":{"id":%q},"shard":%s,"guilds":%s}`,
		s.id, d.resumeHost, d.self.ID, d.AppID, marshal(s.shard), marshal(stubs)))
	for _, g := range servers {
		s.emit("GUILD_CREATE", g.json(false))
	}
}

func (d *Discord) resume(c *conn, h hello) {
	d.calls[Resume]++
	if !c.atResumeURL {
		d.violate("gateway: the bot resumed elsewhere than at resume_gateway_url")
	}
	if !d.welcome(c, h) {
		return
	}
	s := d.sessions[h.Session]
	switch {
	case s == nil || d.expired(s) || s.seq-h.Seq > len(s.log):
		delete(d.sessions, h.Session)
		c.say(frameInvalid)
	case h.Seq > s.seq:
		d.expel(c, closeBadSequence, "resumed from event %d of %d", h.Seq, s.seq)
	default:
		if old := s.conn; old != nil {
			d.detach(old, false)
			old.ws.Close()
		}
		s.conn, c.session = c, s
		for _, event := range s.log[len(s.log)-(s.seq-h.Seq):] {
			c.send(frame{text: event})
		}
		s.emit("RESUMED", []byte("{}"))
	}
}

func (d *Discord) expired(s *session) bool { return s.conn == nil && d.now().Sub(s.lost) > sessionLife }

// holds reports whether a server's events, or with nil those of DMs, go to the session.
func (s *session) holds(g *Server) bool {
	if g == nil {
		return s.shard[0] == 0
	}
	return g.number%s.shard[1] == s.shard[0]
}

func (s *session) emit(name string, data []byte) {
	if strings.HasPrefix(name, "GUILD_") && s.intents&intentGuilds == 0 {
		return
	}
	s.seq++
	event := fmt.Appendf(make([]byte, 0, len(data)+64), `{"op":0,"s":%d,"t":%q,"d":%s}`, s.seq, name, data)
	s.log = append(s.log[max(len(s.log)-replayLimit+1, 0):], event)
	if s.conn != nil {
		s.conn.send(frame{text: event})
	}
}

// dispatch sends an event to every session of the server's shard, and counts them.
func (d *Discord) dispatch(g *Server, name string, data []byte) (n int) {
	for id, s := range d.sessions {
		if d.expired(s) {
			delete(d.sessions, id)
		} else if s.holds(g) {
			s.emit(name, data)
			n++
		}
	}
	return n
}
