package commands

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
)

const (
	// maxFailures is about a day of retries, after which a post is stale news.
	maxFailures = 300
	// cooling is how long a channel that refused the bot is left alone.
	cooling = time.Hour
)

// Work ends rounds on time, keeps cards up to date and posts results and
// dailies, until ctx ends. Every replica may run it.
func (h *Handlers) Work(ctx context.Context, poster chat.Poster) { h.worker(poster).Run(ctx) }

func (h *Handlers) worker(poster chat.Poster) *jobs.Worker {
	w := worker{h, poster}
	return &jobs.Worker{DB: h.db, Now: h.now, Log: h.log, Do: func(ctx context.Context, j jobs.Job) (time.Time, error) {
		again, err := w.do(ctx, j)
		outcome := "ok"
		if err != nil {
			outcome = "fault"
		}
		h.jobs.WithLabelValues(string(j.Kind), outcome).Inc()
		return again, err
	}}
}

type worker struct {
	*Handlers
	poster chat.Poster
}

func (w worker) do(ctx context.Context, j jobs.Job) (again time.Time, err error) {
	ref := game.Subject(j)
	switch j.Kind {
	case game.ClockJob:
		return again, w.game.Tick(ctx, ref, w.now().UTC())
	case game.PurgeJob:
		return again, w.game.Purge(ctx, j.Space)
	case game.DailyJob:
		return w.postDaily(ctx, j.Space)
	case game.StandingsJob, game.CardJob:
		again, err = w.refresh(ctx, ref)
	case game.ResultsJob:
		err = w.postResults(ctx, ref)
	default:
		return again, fmt.Errorf("jobs of kind %q are for another release", j.Kind)
	}
	if err != nil && j.Failures >= maxFailures {
		w.log.Error("gave up on a message", "job", j.Name(), "space", j.Space, "err", err)
		return time.Time{}, nil
	}
	if errors.Is(err, game.ErrNoRound) { // erased meanwhile
		return time.Time{}, nil
	}
	return again, err
}

// refresh redraws a round's card. If the round ends or opens during the edit,
// that edit might land after the newer one, so it draws the card once more.
func (w worker) refresh(ctx context.Context, ref game.Ref) (again time.Time, err error) {
	for {
		now := w.now().UTC()
		v, err := w.game.View(ctx, ref, now)
		if err != nil || ref.ID == "" && v.Round.Closed() { // an ended round has a job of its own
			return again, err
		}
		ref.ID = v.Round.ID
		if again, err = w.redraw(ctx, ref, v, now); err != nil || v.Round.Closed() {
			return again, err
		}
		head, err := w.game.Head(ctx, ref)
		if err != nil || head.ID == ref.ID && !head.Closed() && head.Hidden(w.now()) == v.Round.Hidden(now) {
			return again, err
		}
	}
}

func (w worker) redraw(ctx context.Context, ref game.Ref, v game.View, now time.Time) (again time.Time, err error) {
	r := v.Round
	at, err := w.game.Card(ctx, ref)
	if err != nil || !r.Closed() && now.Before(at.Refused.Add(cooling)) {
		return again, err
	}
	mayPost := r.InChannel() && !r.Closed()
	if wait := r.Started.Add(game.CardWait); at.Message == "" && mayPost && now.Before(wait) {
		return wait, nil // the reply that carries the card is still on its way
	}
	if at.Message == "" && !mayPost {
		return again, nil
	}
	m := card(v, now)
	if r.Origin == game.Daily {
		if m, err = w.dailyCard(ctx, ref.Space, v, now); err != nil {
			return again, err
		}
	}
	err = chat.ErrGone
	if at.Message != "" {
		err = w.poster.Edit(ctx, chat.Address{Channel: at.Channel, Message: at.Message, Token: at.Token, Expires: at.Expires}, m)
	}
	switch {
	case errors.Is(err, chat.ErrGone) && mayPost:
		return again, w.postCard(ctx, ref, r.Table, at.Message, m)
	case errors.Is(err, chat.ErrGone):
		return again, w.game.SetCard(ctx, ref, game.Card{Refused: now})
	case errors.Is(err, chat.ErrUnreachable):
		at.Refused = now
		return again, w.game.SetCard(ctx, ref, at)
	}
	return again, err
}

// postCard posts a round's card in place of the message that it had, if any.
func (w worker) postCard(ctx context.Context, ref game.Ref, channel, lost string, m chat.Message) error {
	id, err := w.poster.Post(ctx, channel, nonce("card", channel, ref.ID, lost), m)
	if errors.Is(err, chat.ErrUnreachable) {
		w.log.Warn("may not post a card; check the bot's permissions", "channel", channel)
		return w.game.SetCard(ctx, ref, game.Card{Refused: w.now().UTC()})
	}
	if err != nil {
		return err
	}
	return w.game.SetCard(ctx, ref, game.Card{Channel: channel, Message: id})
}

func (w worker) postResults(ctx context.Context, ref game.Ref) error {
	v, err := w.game.View(ctx, ref, w.now().UTC())
	if err != nil {
		return err
	}
	m, err := w.finalResults(ctx, ref.Space, v, endWord(v.Round))
	if err != nil {
		return err
	}
	if _, err = w.poster.Post(ctx, ref.Table, nonce("results", ref.Table, ref.ID, ""), m); errors.Is(err, chat.ErrUnreachable) {
		w.log.Warn("may not post a race's results; check the bot's permissions", "channel", ref.Table)
		return nil
	}
	return err
}

// postDaily posts today's daily unless it has a card, and returns when the next is due.
func (w worker) postDaily(ctx context.Context, space string) (again time.Time, err error) {
	channel, err := w.game.Dawn(ctx, space)
	if err != nil || channel == "" {
		return again, err
	}
	now := w.now().UTC()
	r, err := w.game.Today(ctx, space, now, w.dayPool())
	if err != nil {
		return again, err
	}
	ref := game.Ref{Space: space, Table: r.Table, ID: r.ID}
	if at, err := w.game.Card(ctx, ref); err != nil || at != (game.Card{}) {
		return r.Closes(), err
	}
	v, err := w.game.View(ctx, ref, now)
	if err != nil {
		return again, err
	}
	m, err := w.dailyCard(ctx, space, v, now)
	if err != nil {
		return again, err
	}
	return r.Closes(), w.postCard(ctx, ref, channel, "", m)
}

// nonce is the same for every try at one post, so that Discord drops a repeat.
func nonce(what, channel, round, lost string) string {
	sum := sha256.Sum256([]byte(what + "/" + channel + "/" + round + "/" + lost))
	return hex.EncodeToString(sum[:12])
}
