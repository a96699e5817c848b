package cards

import (
	"context"
	"errors"
	"time"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// postDaily posts today's daily unless its channel has had it, and returns when the next is due.
func (r run) postDaily(ctx context.Context) (again time.Time, err error) {
	space, now := r.job.Space, r.Now().UTC()
	settings, err := r.Settings(ctx, space)
	channel := settings.Channel
	if err != nil || channel == "" {
		return again, err
	}
	round, err := r.Today(ctx, space, now)
	if err != nil {
		return again, err
	}
	ref := round.In(space)
	a, err := r.address(ctx, ref.Space, app.CardRecord(ref.ID))
	if err != nil || a != (address{}) && (a.Channel == channel || a.Channel == "") {
		return round.Closes(), err
	}
	d, err := r.Card(ctx, ref, now)
	if err != nil || d.Yesterday.Counting && now.Before(round.Started.Add(time.Minute)) {
		return now.Add(time.Second), err
	}
	if server, _ := game.Server(space); settings.Role != "" && errors.Is(r.Roles.CheckRole(ctx, server, settings.Role), chat.ErrRoleGone) {
		r.noteRole(ctx, space, settings.Role, chat.ErrRoleGone)
		d.Settings.Role = ""
	}
	m, err := r.card(ctx, d)
	if err != nil {
		return again, err
	}
	id, err := r.poster.Post(ctx, channel, nonce("card", channel, ref.ID, ""), m)
	r.noteChannel(ctx, channel, err)
	return round.Closes(), r.posted(ctx, ref, channel, chat.Address{Channel: channel, Message: id}, err)
}

// RetryDaily has today's post tried again if it was refused or deleted, and reports whether it was.
func (k *Keeper) RetryDaily(ctx context.Context, s game.Setup, now time.Time) (retrying bool, err error) {
	if s.Channel == "" || s.Daily.ID == "" {
		return false, nil
	}
	err = k.DB.Update(ctx, s.Daily.Space, func(tx *record.Tx) error {
		var a address
		retrying = tx.Load(app.CardRecord(s.Daily.ID), &a) && !a.Refused.IsZero()
		if retrying {
			tx.Delete(app.CardRecord(s.Daily.ID))
			game.Schedule(tx, jobs.ID{Kind: game.DailyJob}, now)
		}
		return nil
	})
	return retrying, err
}
