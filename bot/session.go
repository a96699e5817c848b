package bot

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// A session is one identify and the connections that resume it. discordgo
// never forgets a session's id, so each needs a discordgo.Session of its own.
type session struct {
	shard   *shard
	dg      *discordgo.Session
	dropped chan struct{} // discordgo has let go of a connection

	mu     sync.Mutex
	socket *socket // the current connection
	online bool    // it has had READY or RESUMED
	known  bool    // Discord has named the session
	broken bool    // it must not be used again
}

func newSession(sh *shard, gateway string) *session {
	dg, _ := discordgo.New("Bot " + sh.cfg.Token) // never fails
	s := &session{shard: sh, dg: dg, dropped: make(chan struct{}, 1)}
	dg.ShardID, dg.ShardCount = sh.id.index, sh.id.of
	dg.Identify.Intents = discordgo.IntentGuilds // for news of removal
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
	data := encode(map[string]gatewayAddress{"url": a}, nil).data
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(data))}, nil
}

func (s *session) handle(event any) {
	switch e := event.(type) {
	case *discordgo.InteractionCreate:
		s.shard.take(e.Interaction, nil)
	case *discordgo.Ready:
		servers := make([]string, len(e.Guilds))
		for i, g := range e.Guilds {
			servers[i] = g.ID
		}
		s.shard.members.reset(s.shard.id, servers)
		s.setOnline(true)
		s.shard.log.Info("ready", "shards", s.shard.id.of, "servers", len(servers))
	case *discordgo.Resumed:
		s.setOnline(true)
		s.shard.log.Info("resumed")
	case *discordgo.GuildCreate:
		s.shard.members.joined(e.ID)
	case *discordgo.GuildDelete:
		if e.Guild != nil && !e.Unavailable { // which would be an outage
			s.shard.members.left(e.ID)
		}
	case *discordgo.Disconnect:
		select {
		case s.dropped <- struct{}{}:
		default:
		}
	}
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

// serve makes one connection, and holds it until it fails or ctx ends.
func (s *session) serve(ctx context.Context) (wasOnline bool, err error) {
	sock := newSocket(s.shard.timing.ack)
	s.mu.Lock()
	s.socket, sock.mayIdentify = sock, !s.known
	s.mu.Unlock()
	handshake, cancel := context.WithTimeout(ctx, s.shard.timing.handshake)
	defer cancel()

	err = s.open(handshake, sock)
	if err != nil {
		sock.kill(err)
		return s.setOnline(false), err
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

// open calls Open, which has no deadline, and deadlocks for good if Discord
// asks for a reconnect during the handshake.
func (s *session) open(ctx context.Context, sock *socket) error {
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
		s.dg.Dialer = &websocket.Dialer{NetDialContext: dial(false), NetDialTLSContext: dial(true)}
		s.dg.Unlock()
		select {
		case <-s.dropped: // left over from the last connection
		default:
		}
		opened <- s.dg.Open()
	}()
	select {
	case err := <-opened:
		return err
	case <-ctx.Done():
		s.abandon()
		return errHandshake
	}
}

func (s *session) abandon() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.broken = true
}
