package chat

import (
	"context"
	"errors"
)

// Roles makes, gives and takes a server's roles. Nobody can tell what a role
// opens in channels that are hidden from the bot, so give only those that it made.
type Roles interface {
	// MakeRole makes a role that has no permissions, and returns its id.
	MakeRole(ctx context.Context, server, name string, mentionable bool) (string, error)
	// CheckRole returns an error if a role is gone, or has been given a permission.
	CheckRole(ctx context.Context, server, role string) error
	// GiveRole makes the same check, and then gives the role. It is safe to repeat.
	GiveRole(ctx context.Context, server, role, user string) error
	// TakeRole takes a role away. It is safe to repeat, and no error if the role
	// or the user is gone.
	TakeRole(ctx context.Context, server, role, user string) error
}

// The reasons not to give a role. Any other error may pass.
var (
	ErrRolePermission = errors.New("the bot is no member, lacks Manage Roles, or ranks below the role")
	ErrRoleTwoFactor  = errors.New("the server requires two-factor authentication of the bot's owner")
	ErrRoleLimit      = errors.New("the server has all the roles that it may")
	ErrRoleGone       = errors.New("the role does not exist")
	ErrRolePower      = errors.New("the role has a permission")
	ErrRoleForeign    = errors.New("the bot did not make the role")
	ErrNotMember      = errors.New("the user has left the server")
)
