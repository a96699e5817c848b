package gateway

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"leapfrog/bot/internal/rest"
)

// A session is one identify and the connections that resume it. discordgo
// never forgets a session's id, so each needs a discordgo.Session of its own.
type session struct {
	shard   *shard
	dg      *discordgo.Session
	dropped chan struct{} // discordgo has let go of a connection

	mu        sync.Mutex
	resumeURL resumeAddress // from READY
	socket    *socket       // the current connection
	online    bool          // it has had READY or RESUMED
	known     bool          // Discord has named the session
	broken    bool          // it must not be used again
}

func newSession(sh *shard, gateway string) *session {
	dg, _ := discordgo.New("Bot " + sh.Token) // never fails
	s := &session{shard: sh, dg: dg, dropped: make(chan struct{}, 1)}
	dg.ShardID, dg.ShardCount = sh.id.Index, sh.id.Of
	dg.Identify.Intents = discordgo.IntentGuilds // for news of removal
	dg.Identify.Presence.Status = string(discordgo.StatusOnline)
	dg.Compress = false // the socket must be able to read the events
	dg.ShouldReconnectOnError = false
	dg.StateEnabled = false
	dg.SyncEvents = true // in order; no handler blocks
	dg.LogLevel = -1     // its logger is global, and prints tokens
	dg.Client = &http.Client{Transport: gatewayAddress(gateway)}
	dg.AddHandler(func(_ *discordgo.Session, event any) { s.handle(event) })
	return s
}

// A gatewayAddress answers discordgo's one REST call, GET /gateway, from memory.
type gatewayAddress string

func (a gatewayAddress) RoundTrip(*http.Request) (*http.Response, error) {
	data := rest.Encode(map[string]gatewayAddress{"url": a}).Data
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(data))}, nil
}

func (s *session) handle(event any) {
	switch e := event.(type) {
	case *discordgo.Event:
		s.dispatch(strings.ToUpper(e.Type), e.RawData) // see [disguise]
	case *discordgo.Disconnect:
		select {
		case s.dropped <- struct{}{}:
		default:
		}
	}
}

func (s *session) dispatch(name string, data []byte) {
	switch name {
	case interactionCreate:
		s.shard.to.Interaction(data)
	case "READY":
		s.ready(data)
	case "RESUMED":
		s.setOnline(true)
		s.shard.log.Info("resumed")
	case guildCreate, "GUILD_DELETE":
		var server struct {
			ID          string `json:"id"`
			Unavailable bool   `json:"unavailable"`
		}
		switch {
		case !s.read(name, data, &server):
		case name == guildCreate:
			s.shard.to.Joined(server.ID)
		case !server.Unavailable: // which would be an outage
			s.shard.to.Left(server.ID)
		}
	}
}

func (s *session) ready(data []byte) {
	var ready struct {
		ResumeURL resumeAddress         `json:"resume_gateway_url"`
		Servers   []struct{ ID string } `json:"guilds"`
	}
	if s.read("READY", data, &ready) {
		servers := make([]string, len(ready.Servers))
		for i, server := range ready.Servers {
			servers[i] = server.ID
		}
		s.shard.to.Reset(s.shard.id, servers)
	}
	s.mu.Lock()
	s.resumeURL = ready.ResumeURL
	s.mu.Unlock()
	s.setOnline(true)
	s.shard.log.Info("ready", "shards", s.shard.id.Of, "servers", len(ready.Servers))
}

// read decodes an event, or logs why it could not.
func (s *session) read(name string, data []byte, into any) bool {
	err := json.Unmarshal(data, into)
	if err != nil {
		s.shard.log.Warn("dropped an event that could not be read", "event", name, "error", err)
	}
	return err == nil
}

// setOnline records whether events are flowing, and returns whether they were.
func (s *session) setOnline(online bool) (was bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	was = s.online
	s.online = online && !s.socket.dead()
	s.known = s.known || online
	if s.online && !was {
		s.shard.online.Add(1)
	} else if was && !s.online {
		s.shard.online.Add(-1)
	}
	return was
}

func (s *session) isOnline() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.online
}

func (s *session) resumable() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known && !s.broken && !errors.Is(context.Cause(s.socket.life), errInvalidSession)
}

// unspent reports whether the session has yet to send its Identify.
func (s *session) unspent() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.broken && s.socket.mayIdentify.Load()
}

// serve makes one connection, and holds it until it fails or ctx ends.
func (s *session) serve(ctx context.Context) (wasOnline bool, err error) {
	sock := newSocket(s.shard.Ack)
	s.mu.Lock()
	s.socket = sock
	fresh, resumeURL := !s.known, s.resumeURL
	sock.mayIdentify.Store(fresh)
	s.mu.Unlock()
	handshake, cancel := context.WithTimeout(ctx, s.shard.Handshake)
	defer cancel()

	err = s.open(handshake, sock, resumeURL)
	if err != nil {
		sock.kill(err)
		if errors.Is(context.Cause(sock.life), errReconnect) {
			err = errReconnect // which discordgo may have reworded
		}
		return s.setOnline(false), err
	}
	if fresh {
		s.shard.identified(ctx)
	}
	select {
	case <-sock.life.Done():
	case <-handshake.Done():
		// Open takes any first frame for success.
		if ctx.Err() == nil && !s.isOnline() {
			sock.kill(errHandshake)
		}
	}
	select {
	case <-sock.life.Done():
	case <-ctx.Done():
		sock.leaving.Store(true)
		go s.dg.Close()
	}
	wasOnline = s.setOnline(false)

	// discordgo sleeps for a second before it lets go.
	release, cancel := context.WithTimeout(context.Background(), discordgo.InteractionDeadline)
	defer cancel()
	select {
	case <-s.dropped:
	case <-release.Done():
		s.abandon()
	}
	sock.kill(ctx.Err())
	return wasOnline, context.Cause(sock.life)
}

// open calls Open, which has no deadline, and deadlocks for good on some frames.
func (s *session) open(ctx context.Context, sock *socket, resumeURL resumeAddress) error {
	dial := func(secure bool) func(context.Context, string, string) (net.Conn, error) {
		return func(_ context.Context, _, addr string) (net.Conn, error) {
			conn, err := dialer{proxy: http.ProxyFromEnvironment}.dial(ctx, addr, secure)
			if err != nil {
				return nil, err
			}
			return sock.attach(conn), nil
		}
	}
	opened := make(chan error, 1)
	go func() {
		s.dg.Lock()
		s.dg.Dialer = &websocket.Dialer{NetDialContext: dial(false), NetDialTLSContext: dial(true), Proxy: resumeURL.redirect}
		s.dg.Unlock()
		select {
		case <-s.dropped: // left over from the last connection
		default:
		}
		opened <- s.dg.Open()
	}()
	select {
	case err := <-opened:
		sock.opened.Store(true)
		return err
	case <-ctx.Done():
		s.abandon()
		return errHandshake
	}
}

// A resumeAddress is where Discord wants a session resumed.
type resumeAddress string

// redirect points a dial at the address, if there is one of the same scheme.
// discordgo always dials its first, and a Dialer's Proxy function is the only
// hook that is shown the request. It names no proxy, as [dialer] sees to that.
func (a resumeAddress) redirect(req *http.Request) (*url.URL, error) {
	to, err := url.Parse(string(a))
	if err == nil && to.Host != "" && (to.Scheme == "wss") == (req.URL.Scheme == "https") {
		req.Host, req.URL.Host, req.URL.Path = to.Host, to.Host, strings.TrimSuffix(to.Path, "/")+"/"
	}
	return nil, nil
}

func (s *session) abandon() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.broken = true
}
