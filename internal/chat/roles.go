package chat

import (
	"context"
	"errors"
)

// Roles gives and takes a server's roles. It never hands out power.
type Roles interface {
	// CheckRole returns why the bot must not give a role on a manager's behalf,
	// as one of the errors below, or nil. Any other error may pass.
	CheckRole(ctx context.Context, server, role, manager string) error
	// GiveRole makes the same check, and then gives the role. It is safe to repeat.
	GiveRole(ctx context.Context, server, role, manager, user string) error
	// TakeRole takes a role away. It is safe to repeat, and no error if the role
	// or the user is gone.
	TakeRole(ctx context.Context, server, role, user string) error
}

// The reasons not to give a role.
var (
	ErrRolePermission   = errors.New("the bot is no member, or lacks Manage Roles")
	ErrRoleGone         = errors.New("the role does not exist")
	ErrRoleSpecial      = errors.New("the role is everyone's, or belongs to an integration")
	ErrRoleAboveBot     = errors.New("the role is not below the bot's highest")
	ErrRoleAboveManager = errors.New("the manager could not give the role by hand") // or has left
	ErrRolePower        = errors.New("the role has a permission, or access to a channel, beyond everyone's")
	ErrNotMember        = errors.New("the user has left the server")
)
