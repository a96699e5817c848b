package cards

import (
	"context"
	"errors"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/jobs"
)

// RoleRefused tells an event's channel why its role was not passed on.
func (k *Keeper) RoleRefused(ctx context.Context, poster chat.Poster, j jobs.Job, t contest.Trophy, why error) error {
	r := run{k, poster, j}
	m, err := r.write(ctx, func(v *view.View) (chat.Message, error) { return v.RoleNotPassed(t.Role, why), nil })
	if err == nil {
		_, err = r.send(ctx, t.Channel, nonce("role", t.Channel, t.Role, t.Holder), m)
	}
	if errors.Is(err, chat.ErrUnreachable) || errors.Is(err, errNoToken) {
		return nil // the log has it
	}
	return err
}
