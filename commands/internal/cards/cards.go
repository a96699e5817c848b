// Package cards keeps public messages true: each round's card, the results,
// and the daily's post. It alone stores where messages are, and the tokens that
// reach them. All its work is jobs, so a failure here never fails a move.
package cards

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"log/slog"
	"strings"
	"time"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/score"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/supply"
)

// maxFailures is about a day of retries, after which a post is stale news.
const maxFailures = 300

// A Keeper looks after cards and posts.
type Keeper struct {
	DB       *record.DB
	Game     *game.Game
	Scores   *score.Book
	Contests *contest.Host
	Supply   *supply.Supply
	Views    *view.Maker
	Now      func() time.Time
	Log      *slog.Logger
}

// A run is one job's work.
type run struct {
	*Keeper
	poster chat.Poster
	job    jobs.Job
}

// ErrNotMine means that a job is not one that sends a message.
var ErrNotMine = errors.New("not a job of package cards")

// Do runs a job that sends or edits a message, and returns when to run it again.
func (k *Keeper) Do(ctx context.Context, poster chat.Poster, j jobs.Job) (again time.Time, err error) {
	r, ref := run{k, poster, j}, game.Subject(j)
	ctx = chat.WithUrgency(ctx, urgency(j.Lane))
	switch j.Kind {
	case game.DailyJob:
		return r.postDaily(ctx)
	case game.StandingsJob, game.CardJob:
		again, err = r.refresh(ctx, ref)
	case game.ResultsJob:
		err = r.postResults(ctx, ref)
	case game.BoardsJob:
		again, err = r.sendBoards(ctx, ref)
	case game.InviteJob:
		return again, r.lapse(ctx)
	case reachJob:
		return r.expireReach(ctx)
	default:
		return again, ErrNotMine
	}
	switch {
	case errors.Is(err, game.ErrNoRound): // erased meanwhile
		return time.Time{}, nil
	case errors.Is(err, errSettling):
		return k.Now().Add(settling), nil
	case err != nil && j.Failures >= maxFailures:
		k.Log.Error("gave up on a message", "job", j.Name(), "space", j.Space, "err", err)
		return time.Time{}, nil
	}
	return again, err
}

func urgency(lane store.Lane) chat.Urgency {
	return map[store.Lane]chat.Urgency{store.Prompt: chat.OnTime, store.Lazy: chat.Soon, store.Bulk: chat.Bulk, store.Last: chat.Last}[lane]
}

// write words a message in its space's language, with its players' names.
func (r run) write(ctx context.Context, compose func(*view.View) (chat.Message, error)) (chat.Message, error) {
	locale, err := r.Game.Language(ctx, r.job.Space)
	if err != nil {
		return chat.Message{}, err
	}
	m, err := compose(r.Views.For(view.Audience{Locale: locale, PublicLocale: locale, CanAttach: true, Now: r.Now().UTC()}))
	if err != nil {
		return m, err
	}
	messages := []chat.Message{m}
	names, err := r.Game.Names(ctx, r.job.Space, view.Mentioned(messages))
	view.WithNames(messages, names)
	return messages[0], err
}

// nonce is the same for every try at one post, so that Discord drops a repeat.
func nonce(what, channel, round, lost string) string {
	sum := sha256.Sum256([]byte(strings.Join([]string{what, channel, round, lost}, "/")))
	return hex.EncodeToString(sum[:12])
}
