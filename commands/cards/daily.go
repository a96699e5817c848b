package cards

import (
	"context"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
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
	a, err := r.address(ctx, ref.Space, game.CardRecord(ref.ID))
	if err != nil || a != (address{}) && (a.Channel == channel || a.Channel == "") {
		return round.Closes(), err
	}
	d, err := r.Card(ctx, ref, now)
	if err != nil || d.Yesterday.Counting && now.Before(round.Started.Add(time.Minute)) {
		return now.Add(time.Second), err
	}
	if settings.Role != "" && r.RoleIsGone(ctx, space, settings.Role) {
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
