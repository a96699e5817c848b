package commands

import (
	"context"
	"errors"
	"strings"
	"time"

	"cmp"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/names"
)

func roleRoutes() []route { return []route{button("ping", pingMe)} }

// noRoles stands in where no role can be given, as in the terminal.
type noRoles struct{}

func (noRoles) MakeRole(context.Context, string, string, bool) (string, error) {
	return "", chat.ErrRolePermission
}
func (noRoles) CheckRole(context.Context, string, string) error        { return chat.ErrRolePermission }
func (noRoles) GiveRole(context.Context, string, string, string) error { return chat.ErrRolePermission }
func (noRoles) TakeRole(context.Context, string, string, string) error { return chat.ErrRolePermission }

// ownRole returns a role that the bot has made: the old one, or a new one if that is gone.
func ownRole(ctx context.Context, r *request, old, name string, mentionable bool) (string, error) {
	if r.Guest {
		return "", chat.ErrRolePermission
	}
	if old != "" {
		if err := r.roles.CheckRole(ctx, r.Server, old); !errors.Is(err, chat.ErrRoleGone) {
			return old, err
		}
	}
	return r.roles.MakeRole(ctx, r.Server, name, mentionable)
}

// readPrize returns the role that an event's options ask for, and makes it if need be.
func readPrize(ctx context.Context, r *request) (string, error) {
	role, name := r.Options["role"], names.Clean(r.Options["prize"])
	if role == "" && name == "" {
		return "", nil
	}
	prizes, err := r.app.Prizes(ctx, r.who)
	if err != nil {
		return "", err
	}
	var old contest.Trophy
	for _, t := range prizes { // the newest comes last
		if t.Role == role || role == "" && strings.EqualFold(t.Name, name) {
			old = t
		}
	}
	if role != "" && old.Role == "" {
		return "", chat.ErrRoleForeign
	}
	name = cmp.Or(old.Name, name)
	if role, err = ownRole(ctx, r, old.Role, name, false); err != nil || role == old.Role {
		return role, err
	}
	return role, r.app.AddPrize(ctx, r.who, role, name)
}

// pingWait is how long a player waits for Discord, which changes only a few of a
// server's roles a second. After that a job takes over.
const pingWait = 1500 * time.Millisecond

// pingMe gives a member the role that is pinged with the daily, or takes it back.
func pingMe(ctx context.Context, r *request, on bool) (chat.Reply, error) {
	quick, cancel := context.WithTimeout(ctx, pingWait)
	defer cancel()
	role, err := r.cards.Ping(quick, r.who.Space, r.User, on)
	if role == "" || view.IsRoleRefusal(err) {
		return refuse(err)
	}
	pending := err != nil
	return r.inPlace(r.view.Pinged(role, on, pending)), r.app.QueuePing(ctx, r.who, on, pending)
}
