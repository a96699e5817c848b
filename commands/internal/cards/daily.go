package cards

import (
	"context"
	"errors"
	"time"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// Daily gathers the news that goes with an open daily.
func (k *Keeper) Daily(ctx context.Context, space string, today game.Standings, now time.Time) (d view.Daily, err error) {
	d.Today = today
	if today.Round.Closed() {
		return d, nil
	}
	d.Yesterday, err = k.Game.Standings(ctx, game.Yesterday(space, today.Round), now)
	if err != nil && !errors.Is(err, game.ErrNoRound) {
		return d, err
	}
	settings, err := k.Game.Settings(ctx, space)
	if err != nil {
		return d, err
	}
	d.Role = settings.Role
	d.WeekWinners, err = k.Scores.WeekWinners(ctx, space, today.Round)
	return d, err
}

// postDaily posts today's daily unless its channel has had it, and returns when the next is due.
func (r run) postDaily(ctx context.Context) (again time.Time, err error) {
	space, now := r.job.Space, r.Now().UTC()
	settings, err := r.Game.Settings(ctx, space)
	channel := settings.Channel
	if err != nil || channel == "" {
		return again, err
	}
	round, err := r.Game.Today(ctx, space, now, r.Supply.DailyPool())
	if err != nil {
		return again, err
	}
	ref := round.In(space)
	a, err := r.address(ctx, ref)
	if err != nil || a != (address{}) && (a.Channel == channel || a.Channel == "") {
		return round.Closes(), err
	}
	s, err := r.Game.Standings(ctx, ref, now)
	if err != nil {
		return again, err
	}
	d, err := r.Daily(ctx, space, s, now)
	if err != nil || d.Yesterday.Counting && now.Before(round.Started.Add(time.Minute)) {
		return now.Add(time.Second), err
	}
	m, err := r.write(ctx, func(v *view.View) (chat.Message, error) { return v.DailyCard(d), nil })
	if err != nil {
		return again, err
	}
	id, err := r.poster.Post(ctx, channel, nonce("card", channel, ref.ID, ""), m)
	return round.Closes(), r.posted(ctx, ref, channel, chat.Address{Channel: channel, Message: id}, err)
}

// RetryDaily has today's post tried again if it was refused or deleted, and reports whether it was.
func (k *Keeper) RetryDaily(ctx context.Context, s game.Setup, now time.Time) (retrying bool, err error) {
	if s.Channel == "" || s.Daily.ID == "" {
		return false, nil
	}
	err = k.DB.Update(ctx, s.Daily.Space, func(tx *record.Tx) error {
		var a address
		retrying = tx.Load(RecordName(s.Daily.ID), &a) && !a.Refused.IsZero()
		if retrying {
			tx.Delete(RecordName(s.Daily.ID))
			game.Schedule(tx, jobs.ID{Kind: game.DailyJob}, now)
		}
		return nil
	})
	return retrying, err
}
