package gateway

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/gorilla/websocket"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/wait"
)

const (
	maxResumes  = 3                       // that may fail in a row before a session is given up
	identifyGap = 5250 * time.Millisecond // between identifies in one bucket
)

// A shard keeps one gateway connection up.
type shard struct {
	*Gateway
	to     Listener
	id     Shard
	bucket string // of the identifies that must be 5 s apart
	log    *slog.Logger
}

func (s *shard) run(ctx context.Context) error {
	var (
		sess     *session
		failures int // in a row, for the backoff
		resumes  int // connections in a row that never came online
	)
	for {
		if sess == nil {
			url, err := s.awaitIdentify(ctx)
			if err != nil {
				return err
			}
			sess, resumes = &session{shard: s, dg: newLibrary(s.Token, s.id), url: url}, 0
		}
		how := "identify"
		if sess.known {
			how = "resume"
		}
		s.connects.WithLabelValues(how).Inc()
		began := time.Now()
		wasOnline, err := sess.serve(ctx)
		if ctx.Err() != nil {
			return nil
		}
		code := 0
		if e, ok := errors.AsType[*websocket.CloseError](err); ok {
			code = e.Code
		}
		if err := s.refusal(code); err != nil {
			return err
		}

		failures++
		asked := errors.Is(err, errReconnect)
		switch {
		case wasOnline:
			resumes = 0
		case !asked: // Discord's asking says nothing against the session
			resumes++
		}
		// A first Reconnect before the Identify leaves its turn unspent, and still fresh.
		again := asked && failures == 1 && !sess.greeted
		const badSequence, timedOut = 4007, 4009
		if code == badSequence || code == timedOut || errors.Is(err, errInvalidSession) || resumes == maxResumes || !sess.known && !again {
			sess = nil
		}
		// Resumes are free, but new sessions that keep dying young must slow down.
		if wasOnline && (sess != nil || time.Since(began) > 30*time.Second) {
			failures = 1
		}
		// The first retry is at once: clicks made meanwhile are replayed, and
		// have only 3 s.
		pause := wait.Backoff(time.Second, failures-1)
		s.log.Warn("lost the gateway", "error", err, "resume", sess != nil && !again, "retry_in", pause.Round(time.Millisecond))
		if !wait.For(ctx, pause) {
			return ctx.Err()
		}
	}
}

// refusal explains a close code after which connecting again is useless.
func (s *shard) refusal(code int) error {
	switch code {
	case 4004:
		return rest.ErrBadToken
	case 4010:
		return rest.Fatalf("Discord refuses shard %d of %d (close code 4010); correct DISCORD_SHARD_COUNT and DISCORD_SHARDS, or unset them", s.id.Index, s.id.Of)
	case 4011:
		if s.Count == 0 {
			return fmt.Errorf("the bot has outgrown %d shards (close code 4011); a restart takes more", s.id.Of)
		}
		return rest.Fatalf("%d shards are too few (close code 4011); raise DISCORD_SHARD_COUNT, or unset it", s.id.Of)
	case 4012, 4013:
		return rest.Fatalf("Discord no longer accepts this version's gateway handshake (close code %d); upgrade Leapfrog", code)
	case 4014:
		return rest.Fatalf("Discord does not allow the bot's intents (close code 4014), though it asks only for Guilds; check the Bot page of the developer portal, and upgrade Leapfrog")
	}
	return nil
}

// awaitIdentify waits until the shard may start a session, and returns the gateway's address.
func (s *shard) awaitIdentify(ctx context.Context) (string, error) {
	for paused := false; ; paused = true {
		var info gatewayInfo
		if err := s.REST.Persist(ctx, "find the gateway", func() (err error) {
			if err = s.budget.Await(ctx, s.bucket, 1, identifyGap); err == nil {
				info, err = s.info(ctx)
			}
			return err
		}); err != nil {
			return "", err
		}
		pause := info.Starts.pause()
		if pause == 0 || paused && !info.Starts.spent() {
			return info.URL, nil
		}
		s.log.Warn("waiting to connect, as many of today's gateway sessions are used and Discord resets the token at none; look for a crash loop",
			"left", info.Starts.Remaining, "wait", pause.Round(time.Second))
		if !wait.For(ctx, pause) {
			return "", ctx.Err()
		}
	}
}

// identified starts the bucket's wait afresh. Discord counts from the identify,
// which a slow lookup or handshake puts well after the shard's turn.
func (s *shard) identified(ctx context.Context) {
	const besideTheTurn = 2
	s.budget.Take(ctx, s.bucket, 1, besideTheTurn, identifyGap)
}
