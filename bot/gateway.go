package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
)

// maxResumes is how many resumes may fail in a row before a session is given up.
const maxResumes = 3

type gatewayInfo struct {
	URL    string     `json:"url"`
	Shards int        `json:"shards"`
	Starts startLimit `json:"session_start_limit"`
}

// A startLimit is Discord's count of the bot's identifies. If it runs out,
// Discord resets the token.
type startLimit struct {
	Total       int   `json:"total"`
	Remaining   int   `json:"remaining"`
	ResetAfter  int64 `json:"reset_after"` // in milliseconds
	Concurrency int   `json:"max_concurrency"`
}

// spent reports whether only a reserve is left, for identifies already on their way.
func (l startLimit) spent() bool { return l.Remaining <= l.Total/50+l.Concurrency }

// pause is how long to wait before an identify. Once half of the day's are
// gone, the rest are spread over the time until the reset. As the count is
// Discord's, this holds through any loop of crashes.
func (l startLimit) pause() time.Duration {
	reset := max(time.Duration(l.ResetAfter)*time.Millisecond, time.Second)
	switch {
	case l.spent():
		return reset
	case l.Remaining < l.Total/2:
		return reset / time.Duration(l.Remaining)
	}
	return 0
}

func (b *Bot) gatewayInfo(ctx context.Context) (gatewayInfo, error) {
	return fetch[gatewayInfo](ctx, b.rest, &call{method: http.MethodGet, path: "/gateway/bot"})
}

// runShards keeps this process's shards connected until ctx ends or one cannot go on.
func (b *Bot) runShards(ctx context.Context, d *dispatcher) error {
	var info gatewayInfo
	if err := b.persist(ctx, "find the gateway", func() (err error) {
		info, err = b.gatewayInfo(ctx)
		return err
	}); err != nil {
		return err
	}
	count, indexes := b.cfg.ShardCount, b.cfg.Shards
	if count == 0 {
		count = max(info.Shards, 1)
	}
	if len(indexes) == 0 {
		indexes = make([]int, count)
		for i := range indexes {
			indexes[i] = i
		}
	}
	b.shards.Store(int64(len(indexes)))
	g, ctx := errgroup.WithContext(ctx)
	for _, i := range indexes {
		s := &shard{
			dispatcher: d, id: shardID{i, count}, log: b.log.With("shard", i),
			bucket: "discord-identify-" + strconv.Itoa(i%max(info.Starts.Concurrency, 1)),
		}
		g.Go(func() error { return s.run(ctx) })
	}
	return g.Wait()
}

// A shard keeps one gateway connection up. discordgo's own reconnecting is
// off, as it ignores close codes and the identify limits, and cannot be stopped.
type shard struct {
	*dispatcher
	id     shardID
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
			sess, resumes = newSession(s, url), 0
		}
		how := "identify"
		if sess.resumable() {
			how = "resume"
		}
		s.metrics.connects.WithLabelValues(how).Inc()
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
		again := asked && failures == 1 && sess.unspent()
		const badSequence, timedOut = 4007, 4009
		if code == badSequence || code == timedOut || resumes == maxResumes || !sess.resumable() && !again {
			sess = nil
		}
		// Resumes are free, but new sessions that keep dying young must slow down.
		if wasOnline && (sess != nil || time.Since(began) > 30*s.timing.backoff) {
			failures = 1
		}
		// The first retry is at once: clicks made meanwhile are replayed, and
		// have only 3 s.
		pause := backoff(s.timing.backoff, failures-1)
		s.log.Warn("lost the gateway", "error", err, "resume", sess != nil && !again, "retry_in", pause.Round(time.Millisecond))
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// refusal explains a close code after which connecting again is useless.
func (s *shard) refusal(code int) error {
	switch code {
	case 4004:
		return errBadToken
	case 4010:
		return fatalf("Discord refuses shard %d of %d (close code 4010); correct DISCORD_SHARD_COUNT and DISCORD_SHARDS, or unset them", s.id.index, s.id.of)
	case 4011:
		if s.cfg.ShardCount == 0 {
			return fmt.Errorf("the bot has outgrown %d shards (close code 4011); a restart takes more", s.id.of)
		}
		return fatalf("%d shards are too few (close code 4011); raise DISCORD_SHARD_COUNT, or unset it", s.id.of)
	case 4012, 4013:
		return fatalf("Discord no longer accepts this version's gateway handshake (close code %d); upgrade Leapfrog", code)
	case 4014:
		return fatalf("Discord does not allow the bot's intents (close code 4014), though it asks only for Guilds; check the Bot page of the developer portal, and upgrade Leapfrog")
	}
	return nil
}

// awaitIdentify waits until the shard may start a session, and returns the gateway's address.
func (s *shard) awaitIdentify(ctx context.Context) (string, error) {
	for paused := false; ; paused = true {
		var info gatewayInfo
		if err := s.persist(ctx, "find the gateway", func() (err error) {
			if err = s.budget.await(ctx, s.bucket, 1, s.timing.identify); err == nil {
				info, err = s.gatewayInfo(ctx)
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
		if err := sleep(ctx, pause); err != nil {
			return "", err
		}
	}
}

// identified starts the bucket's wait afresh. Discord counts from the identify,
// which a slow lookup or handshake puts well after the shard's turn.
func (s *shard) identified(ctx context.Context) {
	const besideTheTurn = 2
	s.budget.take(ctx, s.bucket, 1, besideTheTurn, s.timing.identify)
}
