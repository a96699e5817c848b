package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/role"
)

var _ role.Keeper = (*Bot)(nil)

// noPermissions must be sent, or a new role gets a copy of everyone's.
const noPermissions = "0"

type serverRole struct {
	ID          string `json:"id,omitempty"`
	Name        string `json:"name"`
	Permissions string `json:"permissions"`
	Mentionable bool   `json:"mentionable"`
}

// MakeRole makes a role that has no permissions, and returns its id.
func (b *Bot) MakeRole(ctx context.Context, server, name string, mentionable bool) (string, error) {
	made, err := rest.Fetch[object](ctx, b.rest, &rest.Call{
		Method: http.MethodPost, Path: "/guilds/" + server + "/roles", Once: true,
		Body: rest.Encode(serverRole{Name: name, Permissions: noPermissions, Mentionable: mentionable}), Reason: "A manager asked Leapfrog for this role",
	})
	return made.ID, classifyRole(err)
}

// CheckRole returns an error if a role is gone, or has been given a permission.
func (b *Bot) CheckRole(ctx context.Context, server, id string) error {
	g, err := rest.Fetch[struct{ Roles []serverRole }](ctx, b.rest, &rest.Call{Path: "/guilds/" + server})
	switch i := slices.IndexFunc(g.Roles, func(r serverRole) bool { return r.ID == id }); {
	case err != nil:
		return classifyRole(err)
	case i < 0:
		return role.ErrGone
	case g.Roles[i].Permissions != noPermissions:
		return role.ErrPower
	}
	return nil
}

// GiveRole gives a role that passes [Bot.CheckRole].
func (b *Bot) GiveRole(ctx context.Context, server, id, user string) error {
	if err := b.CheckRole(ctx, server, id); err != nil {
		return err
	}
	return b.setRole(ctx, http.MethodPut, server, id, user, "They asked for the daily's ping, or won an event")
}

// TakeRole takes a role away. If the role or the member is gone, that is done already.
func (b *Bot) TakeRole(ctx context.Context, server, id, user string) error {
	err := b.setRole(ctx, http.MethodDelete, server, id, user, "They stopped the daily's ping, or no longer hold an event's prize")
	if errors.Is(err, role.ErrGone) || errors.Is(err, role.ErrNotMember) {
		return nil
	}
	return err
}

func (b *Bot) setRole(ctx context.Context, method, server, id, user, reason string) error {
	if !isID(user) {
		return role.ErrNotMember
	}
	_, err := b.rest.Do(ctx, &rest.Call{Method: method, Path: "/guilds/" + server + "/members/" + user + "/roles/" + id, Bucket: "roles " + server, Reason: reason})
	return classifyRole(err)
}

// classifyRole marks the refusals that another try would only repeat.
func classifyRole(err error) error {
	var kind error
	switch {
	case rest.HasCode(err, discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownUser):
		kind = role.ErrNotMember
	case rest.HasCode(err, discordgo.ErrCodeUnknownRole):
		kind = role.ErrGone
	case rest.HasCode(err, codeTwoFactor):
		kind = role.ErrTwoFactor
	case rest.HasCode(err, discordgo.ErrCodeMaximumGuildRolesReached):
		kind = role.ErrLimit
	case rest.HasCode(err, discordgo.ErrCodeUnknownGuild), rest.Forbidden(err):
		kind = role.ErrPermission
	default:
		return err
	}
	return fmt.Errorf("%w: %w", kind, err)
}
