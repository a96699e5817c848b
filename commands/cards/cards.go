// Package cards keeps public messages true: each round's card, the results,
// and the daily's post. It alone stores where messages are, and the tokens that
// reach them. All its work is jobs, so a failure here never fails a move.
package cards

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/store"
)

// maxFailures is about a day of retries, after which a post is stale news.
const maxFailures = 300

// A Keeper looks after cards and posts.
type Keeper struct {
	*app.App
	Views *view.Maker
}

// A run is one job's work.
type run struct {
	*Keeper
	poster chat.Poster
	job    jobs.Job
}

// Publish returns what runs the jobs that send or edit a message, or move a role.
func (k *Keeper) Publish(poster chat.Poster) app.Publish {
	return func(ctx context.Context, j jobs.Job) (time.Time, error) { return run{k, poster, j}.do(ctx) }
}

func (r run) do(ctx context.Context) (again time.Time, err error) {
	j, ref := r.job, game.Subject(r.job)
	ctx = chat.WithUrgency(ctx, urgency(j.Lane))
	switch j.Kind {
	case game.DailyJob:
		return r.postDaily(ctx)
	case game.StandingsJob, game.CardJob:
		again, err = r.refresh(ctx, ref)
	case game.ResultsJob:
		err = r.postResults(ctx, ref)
	case game.CorrectJob:
		err = r.correctResults(ctx, ref)
	case game.MissedJob:
		err = r.announceMissed(ctx)
	case game.PingJob:
		err = r.ping(ctx)
	case withdrawJob:
		err = r.closeInvitation(ctx, j.Subject, func(v *view.View) chat.Message { return v.Declined(true) })
	case game.BoardsJob:
		again, err = r.sendBoards(ctx, ref)
	case game.InviteJob:
		return again, r.lapse(ctx)
	case game.TrophyJob:
		return again, r.passTrophy(ctx)
	case reachJob:
		return r.expireReach(ctx)
	default:
		return again, fmt.Errorf("jobs of kind %q are for another release", j.Kind)
	}
	switch {
	case errors.Is(err, game.ErrNoRound): // erased meanwhile
		return time.Time{}, nil
	case errors.Is(err, errSettling):
		return r.Now().Add(settling), nil
	case err != nil && j.Failures >= maxFailures:
		r.Log.Error("gave up on a message", "job", j.Name(), "space", j.Space, "err", err)
		return time.Time{}, nil
	}
	return again, err
}

func urgency(lane store.Lane) chat.Urgency {
	return map[store.Lane]chat.Urgency{store.Prompt: chat.OnTime, store.Lazy: chat.Soon, store.Bulk: chat.Bulk, store.Last: chat.Last}[lane]
}

// write words a message in its space's language, with its players' names.
func (r run) write(ctx context.Context, compose func(*view.View) chat.Message) (chat.Message, error) {
	locale, err := r.Language(ctx, r.job.Space)
	if err != nil {
		return chat.Message{}, err
	}
	messages := []chat.Message{compose(r.Views.For(view.Audience{Locale: locale, PublicLocale: locale, Now: r.Now().UTC()}))}
	names, err := r.Names(ctx, r.job.Space, view.Mentioned(messages))
	view.WithNames(messages, names)
	return messages[0], err
}

// nonce is the same for every try at one post, so that Discord drops a repeat.
func nonce(what, channel, round, lost string) string {
	sum := sha256.Sum256([]byte(strings.Join([]string{what, channel, round, lost}, "/")))
	return hex.EncodeToString(sum[:12])
}
