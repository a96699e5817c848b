package fakediscord

import "fmt"

// A Handshake is a way for a new gateway connection to go wrong.
type Handshake int

// The ways to spoil a handshake.
const (
	NoHello           Handshake = iota + 1 // say nothing at all
	NoReady                                // say nothing after Hello
	ReconnectForHello                      // send op 7 in place of Hello
	ReconnectForReady                      // send op 7 in place of READY, which deadlocks discordgo
	InvalidSession                         // answer every Identify and Resume with op 9
)

// SpoilHandshakes spoils the next connections, one in each way given.
func (d *Discord) SpoilHandshakes(ways ...Handshake) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.spoiled = append(d.spoiled, ways...)
}

// Sessions counts the gateway connections that events reach.
func (d *Discord) Sessions() (n int) {
	d.eachConn(func(c *conn) {
		if c.session != nil && !c.mute {
			n++
		}
	})
	return n
}

// Status returns the presence that the bot last identified with, such as "online".
func (d *Discord) Status() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.status
}

// AwaitSessions waits until just n connections get events, or fails the test.
// After killing a bot, wait for its sessions to go before waiting for new ones.
func (d *Discord) AwaitSessions(n int) {
	d.t.Helper()
	d.Until(fmt.Sprintf("%d gateway sessions", n), func() bool { return d.Sessions() == n })
}

func (d *Discord) eachConn(f func(*conn)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for c := range d.conns {
		f(c)
	}
}

// DropGateway cuts every connection without a word. The sessions can be resumed.
func (d *Discord) DropGateway() {
	d.eachConn(func(c *conn) {
		d.detach(c, false)
		c.closing = true
		c.ws.Close()
	})
}

// CloseGateway closes every connection with a code. One that means "stop",
// such as 4004 or 4014, also meets every new connection until [Discord.Heal].
func (d *Discord) CloseGateway(code int) {
	d.mu.Lock()
	if fatal(code) {
		d.refuseWith = code
	}
	d.mu.Unlock()
	d.eachConn(func(c *conn) { d.shut(c, code) })
}

// Reconnect sends op 7 on every connection. Events then wait for a resume.
func (d *Discord) Reconnect() {
	d.eachConn(func(c *conn) {
		c.say(frameReconnect)
		d.detach(c, false)
	})
}

// InvalidateSessions sends op 9 on every connection.
func (d *Discord) InvalidateSessions(resumable bool) {
	d.eachConn(func(c *conn) {
		if resumable {
			c.say(frameResumable)
		} else {
			c.say(frameInvalid)
		}
		d.detach(c, !resumable)
	})
}

// MuteGateway makes the present connections zombies: they stay open, but carry
// neither events nor heartbeat acknowledgements.
func (d *Discord) MuteGateway() { d.eachConn(func(c *conn) { c.mute = true }) }

// RequestHeartbeat sends op 1 on every connection.
func (d *Discord) RequestHeartbeat() { d.eachConn(func(c *conn) { c.say(frameHeartbeat) }) }
