package commands

import (
	"context"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
)

func roleRoutes() []route { return []route{button("ping", pingMe)} }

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
func checkRole(ctx context.Context, r *request, role string) error {
	if r.Guest {
		return chat.ErrRolePermission
	}
	return r.roles.CheckRole(ctx, r.Server, role, r.User)
}

// checkPingRole refuses a role that members must not be able to give themselves.
func checkPingRole(ctx context.Context, r *request, role string) error {
	if err := checkRole(ctx, r, role); err != nil {
		return err
	}
	if r.Unpingable[role] {
		return app.Refuse("refuse.roleUnpingable")
	}
	return nil
}

// pingMe gives a member the role that is pinged with the daily, or takes it back.
func pingMe(ctx context.Context, r *request, on bool) (chat.Reply, error) {
	s, err := r.app.Settings(ctx, r.who.Space)
	switch {
	case err != nil:
	case s.Role == "":
		err = app.Refuse("refuse.noPingRole")
	case r.Guest:
		err = chat.ErrRolePermission
	case !on:
		err = r.roles.TakeRole(ctx, r.Server, s.Role, r.User)
	case s.RoleBy == "":
		err = chat.ErrRoleAboveManager
	default:
		err = r.roles.GiveRole(ctx, r.Server, s.Role, s.RoleBy, r.User)
	}
	return r.inPlace(r.view.Pinged(s.Role, on)), err
}
