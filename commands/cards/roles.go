package cards

import (
	"context"
	"errors"
	"slices"
	"strings"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
)

// Ping gives a member the role that is pinged with the daily, or takes it back.
// It returns that role, unless there is none to hand out.
func (k *Keeper) Ping(ctx context.Context, space, user string, on bool) (role string, err error) {
	s, err := k.Settings(ctx, space)
	server, _ := game.Server(space)
	switch {
	case err != nil:
		return "", err
	case !s.HandsOut():
		return "", app.Refuse("refuse.noPingRole")
	case on:
		err = k.Roles.GiveRole(ctx, server, s.Role, user)
	default:
		err = k.Roles.TakeRole(ctx, server, s.Role, user)
	}
	k.noteRole(ctx, space, s.Role, err)
	return s.Role, err
}

// ping is the job that takes over from a press that Discord was too busy for.
func (r run) ping(ctx context.Context) error {
	user, wish, _ := strings.Cut(r.job.Subject, "/")
	_, err := r.Ping(ctx, r.job.Space, user, wish == "on")
	if _, refused := app.RefusalOf(err, r.Now()); refused || view.IsRoleRefusal(err) {
		return nil
	}
	return err
}

// passTrophy moves a role to an event's winner. A role that may not be given is
// not tried again: the event's channel is told why.
func (r run) passTrophy(ctx context.Context) error {
	server, _ := game.Server(r.job.Space)
	return r.PassTrophy(ctx, r.job.Space, r.job.Subject, func(t contest.Trophy) error {
		var outcomes []error
		for _, user := range t.Take {
			outcomes = append(outcomes, r.Roles.TakeRole(ctx, server, t.Role, user))
		}
		if t.Give && t.Name == "" {
			outcomes = append(outcomes, chat.ErrRoleForeign)
		} else if t.Give {
			outcomes = append(outcomes, r.Roles.GiveRole(ctx, server, t.Role, t.Holder))
		}
		if i := slices.IndexFunc(outcomes, func(err error) bool { return err != nil && !view.IsRoleRefusal(err) }); i >= 0 {
			return outcomes[i]
		}
		refusal := errors.Join(outcomes...)
		if r.noteRole(ctx, r.job.Space, t.Role, refusal); refusal == nil {
			return nil
		}
		r.Log.Warn("could not pass on an event's role", "server", server, "role", t.Role, "err", refusal)
		return r.announce(ctx, t.Channel, t.Role+t.Holder, func(v *view.View) chat.Message { return v.RoleNotPassed(t.Role, refusal) })
	})
}
