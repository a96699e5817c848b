package app

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/names"
	"leapfrog/internal/role"
)

// ownRole returns a role that the bot has made: the old one, or a new one if that is gone.
func (a *App) ownRole(ctx context.Context, who Player, old, name string, mentionable bool) (string, error) {
	if who.Guest {
		return "", role.ErrPermission
	}
	server, _ := game.Server(who.Space)
	if old != "" {
		if err := a.roles.CheckRole(ctx, server, old); !errors.Is(err, role.ErrGone) {
			return old, err
		}
	}
	return a.roles.MakeRole(ctx, server, name, mentionable)
}

// prize returns the role for an event's winner, by its id or its name, and makes it if need be.
func (a *App) prize(ctx context.Context, who Player, id, name string) (string, error) {
	if name = names.Clean(name); id == "" && name == "" {
		return "", nil
	}
	prizes, err := a.contests.Prizes(ctx, who.Space)
	if err != nil {
		return "", err
	}
	var old contest.Trophy
	for _, t := range prizes { // the newest comes last
		if t.Role == id || id == "" && strings.EqualFold(t.Name, name) {
			old = t
		}
	}
	if id != "" && old.Role == "" {
		return "", role.ErrForeign
	}
	name = cmp.Or(old.Name, name)
	if id, err = a.ownRole(ctx, who, old.Role, name, false); err != nil || id == old.Role {
		return id, err
	}
	return id, a.contests.AddPrize(ctx, who.Space, id, name)
}

// PassTrophy moves an event's role to its winner. A role that may not be given
// is not tried again: tell has the event's channel told why.
func (a *App) PassTrophy(ctx context.Context, space, id string, tell func(contest.Trophy, role.Refusal) error) error {
	server, _ := game.Server(space)
	return a.contests.PassTrophy(ctx, space, id, func(t contest.Trophy) error {
		var outcomes []error
		for _, user := range t.Take {
			outcomes = append(outcomes, a.roles.TakeRole(ctx, server, t.Role, user))
		}
		if t.Give && t.Name == "" {
			outcomes = append(outcomes, role.ErrForeign)
		} else if t.Give {
			outcomes = append(outcomes, a.roles.GiveRole(ctx, server, t.Role, t.Holder))
		}
		var refusal error
		for _, err := range outcomes {
			if err != nil && role.Refused(err) == "" {
				return err
			}
			if refusal == nil || errors.Is(err, role.ErrPower) { // the first, unless a later one is dangerous
				refusal = err
			}
		}
		if a.noteRole(ctx, space, t.Role, refusal); refusal == nil {
			return nil
		}
		a.Log.Warn("could not pass on an event's role", "server", server, "role", t.Role, "err", refusal)
		return tell(t, role.Refused(refusal))
	})
}

// pingWait is how long a player waits for Discord, which changes only a few of a
// server's roles a second. After that a job takes over.
const pingWait = 1500 * time.Millisecond

// PingMe gives the player the role that is pinged with the daily, or takes it
// back. If that is pending, a job will see to it.
func (a *App) PingMe(ctx context.Context, who Player, on bool) (id string, pending bool, err error) {
	quick, cancel := context.WithTimeout(ctx, pingWait)
	defer cancel()
	if id, err = a.Ping(quick, who.Space, who.User, on); id == "" || role.Refused(err) != "" {
		return "", false, err
	}
	pending = err != nil
	return id, pending, a.game.QueuePing(ctx, who.Caller, on, pending)
}

// Ping is one try at [App.PingMe]. It returns the role, unless there is none to hand out.
func (a *App) Ping(ctx context.Context, space, user string, on bool) (id string, err error) {
	s, err := a.Settings(ctx, space)
	server, _ := game.Server(space)
	switch {
	case err != nil:
		return "", err
	case !s.HandsOut():
		return "", Refuse("refuse.noPingRole")
	case on:
		err = a.roles.GiveRole(ctx, server, s.Role, user)
	default:
		err = a.roles.TakeRole(ctx, server, s.Role, user)
	}
	a.noteRole(ctx, space, s.Role, err)
	return s.Role, err
}

// RoleIsGone reports whether a role has been deleted, and if so leaves word for a manager.
func (a *App) RoleIsGone(ctx context.Context, space, id string) bool {
	server, _ := game.Server(space)
	gone := errors.Is(a.roles.CheckRole(ctx, server, id), role.ErrGone)
	if gone {
		a.noteRole(ctx, space, id, role.ErrGone)
	}
	return gone
}

// noteRole notes how the giving or taking of a role went.
func (a *App) noteRole(ctx context.Context, space, id string, err error) {
	if why := role.Refused(err); err == nil || why != "" && why != role.ErrNotMember {
		a.NoteTrouble(ctx, space, game.Trouble{Role: id, Cause: string(why)})
	}
}
