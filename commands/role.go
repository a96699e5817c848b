package commands

import (
	"context"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
)

// noRoles stands in where no role can be given, as in the terminal.
type noRoles struct{}

func (noRoles) CheckRole(context.Context, string, string, string) error {
	return chat.ErrRolePermission
}

func (noRoles) GiveRole(context.Context, string, string, string, string) error {
	return chat.ErrRolePermission
}

func (noRoles) TakeRole(context.Context, string, string, string) error {
	return chat.ErrRolePermission
}

// checkRole refuses a role that the bot must not, or cannot, give on the caller's word.
func (h *Handlers) checkRole(ctx context.Context, req *request, role string) error {
	if req.Guest {
		return chat.ErrRolePermission
	}
	return h.roles.CheckRole(ctx, req.Server, role, req.User)
}

// checkPingRole refuses a role that members must not be able to give themselves.
func (h *Handlers) checkPingRole(ctx context.Context, req *request, role string) error {
	if err := h.checkRole(ctx, req, role); err != nil {
		return err
	}
	if req.Unpingable[role] {
		return view.Refuse("refuse.roleUnpingable")
	}
	events, err := h.contests.Events(ctx, req.caller.Space)
	for _, e := range events {
		if e.Role == role {
			return view.Refuse("refuse.roleInUse")
		}
	}
	return err
}

// pingMe gives a member the role that is pinged with the daily, or takes it back.
func (h *Handlers) pingMe(ctx context.Context, req *request, press control.PingMe) (chat.Reply, error) {
	s, err := h.game.Settings(ctx, req.caller.Space)
	switch {
	case err != nil:
	case s.Role == "":
		err = view.Refuse("refuse.noPingRole")
	case req.Guest:
		err = chat.ErrRolePermission
	case !press.On:
		err = h.roles.TakeRole(ctx, req.Server, s.Role, req.User)
	case s.RoleBy == "":
		err = chat.ErrRoleAboveManager
	default:
		err = h.roles.GiveRole(ctx, req.Server, s.Role, s.RoleBy, req.User)
	}
	return req.inPlace(req.view.Pinged(s.Role, press.On)), err
}
