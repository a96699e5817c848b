// Package role is what the use cases need of a server's roles.
package role

import (
	"context"
	"errors"

	"leapfrog/internal/words"
)

// A Keeper makes, gives and takes a server's roles. Nobody can tell what a role
// opens in channels that are hidden from the bot, so give only those that it made.
type Keeper interface {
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

// A Refusal is a reason not to give a role, which another try would only repeat.
// It is the entry of the catalogue that names the cure.
type Refusal words.ID

// The refusals. Any other error may pass.
const (
	ErrPermission Refusal = "role.permission" // the bot is no member, lacks Manage Roles, or ranks below the role
	ErrTwoFactor  Refusal = "role.twoFactor"  // the server requires it of the bot's owner
	ErrLimit      Refusal = "role.limit"      // the server has all the roles that it may
	ErrGone       Refusal = "role.gone"
	ErrPower      Refusal = "role.power"   // the role has a permission
	ErrForeign    Refusal = "role.foreign" // the bot did not make it
	ErrNotMember  Refusal = "role.notMember"
)

func (r Refusal) Error() string { return words.English().Say(words.ID(r)) }

// Refused returns the refusal in err, or the empty one.
func Refused(err error) Refusal {
	r, _ := errors.AsType[Refusal](err)
	return r
}

// None stands in where no role can be given, as in the terminal.
type None struct{}

// MakeRole implements [Keeper].
func (None) MakeRole(context.Context, string, string, bool) (string, error) { return "", ErrPermission }

// CheckRole implements [Keeper].
func (None) CheckRole(context.Context, string, string) error { return ErrPermission }

// GiveRole implements [Keeper].
func (None) GiveRole(context.Context, string, string, string) error { return ErrPermission }

// TakeRole implements [Keeper].
func (None) TakeRole(context.Context, string, string, string) error { return ErrPermission }
