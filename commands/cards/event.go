package cards

import (
	"context"
	"errors"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
)

// passTrophy moves a role to an event's winner. A role that may not be given is
// not tried again: the event's channel is told why.
func (r run) passTrophy(ctx context.Context) error {
	server, _ := game.Server(r.job.Space)
	return r.PassTrophy(ctx, r.job.Space, r.job.Subject, func(t contest.Trophy) error {
		var refusal error
		for _, user := range t.Take {
			err := r.Roles.TakeRole(ctx, server, t.Role, user)
			if err != nil && !view.IsRoleRefusal(err) {
				return err
			}
			refusal = errors.Join(refusal, err)
		}
		switch {
		case !t.Give:
		case t.Manager == "":
			refusal = chat.ErrRoleAboveManager
		default:
			err := r.Roles.GiveRole(ctx, server, t.Role, t.Manager, t.Holder)
			if err != nil && !view.IsRoleRefusal(err) {
				return err
			}
			refusal = errors.Join(refusal, err)
		}
		if refusal == nil {
			return nil
		}
		r.Log.Warn("could not pass on an event's role", "server", server, "role", t.Role, "err", refusal)
		return r.roleRefused(ctx, t, refusal)
	})
}

func (r run) roleRefused(ctx context.Context, t contest.Trophy, why error) error {
	m, err := r.write(ctx, func(v *view.View) chat.Message { return v.RoleNotPassed(t.Role, why) })
	if err == nil {
		_, err = r.send(ctx, t.Channel, nonce("role", t.Channel, t.Role, t.Holder), m)
	}
	if errors.Is(err, chat.ErrUnreachable) || errors.Is(err, errNoToken) {
		return nil // the log has it
	}
	return err
}
