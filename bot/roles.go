package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

var _ chat.Roles = (*Bot)(nil)

// noPermissions must be sent, or a new role gets a copy of everyone's.
const noPermissions = "0"

type role struct {
	ID          string `json:"id,omitempty"`
	Name        string `json:"name"`
	Permissions string `json:"permissions"`
	Mentionable bool   `json:"mentionable"`
}

// MakeRole makes a role that has no permissions, and returns its id.
func (b *Bot) MakeRole(ctx context.Context, server, name string, mentionable bool) (string, error) {
	made, err := rest.Fetch[object](ctx, b.rest, &rest.Call{
		Method: http.MethodPost, Path: "/guilds/" + server + "/roles", Once: true,
		Body: rest.Encode(role{Name: name, Permissions: noPermissions, Mentionable: mentionable}), Reason: "A manager asked Leapfrog for this role",
	})
	return made.ID, classifyRole(err)
}

// CheckRole returns an error if a role is gone, or has been given a permission.
func (b *Bot) CheckRole(ctx context.Context, server, id string) error {
	g, err := rest.Fetch[struct{ Roles []role }](ctx, b.rest, &rest.Call{Path: "/guilds/" + server})
	switch i := slices.IndexFunc(g.Roles, func(r role) bool { return r.ID == id }); {
	case err != nil:
		return classifyRole(err)
	case i < 0:
		return chat.ErrRoleGone
	case g.Roles[i].Permissions != noPermissions:
		return chat.ErrRolePower
	}
	return nil
}

// GiveRole gives a role that passes [Bot.CheckRole].
func (b *Bot) GiveRole(ctx context.Context, server, role, user string) error {
	if err := b.CheckRole(ctx, server, role); err != nil {
		return err
	}
	return b.setRole(ctx, http.MethodPut, server, role, user, "They asked for the daily's ping, or won an event")
}

// TakeRole takes a role away. If the role or the member is gone, that is done already.
func (b *Bot) TakeRole(ctx context.Context, server, role, user string) error {
	err := b.setRole(ctx, http.MethodDelete, server, role, user, "They stopped the daily's ping, or no longer hold an event's prize")
	if errors.Is(err, chat.ErrRoleGone) || errors.Is(err, chat.ErrNotMember) {
		return nil
	}
	return err
}

func (b *Bot) setRole(ctx context.Context, method, server, role, user, reason string) error {
	if !isID(user) {
		return chat.ErrNotMember
	}
	_, err := b.rest.Do(ctx, &rest.Call{Method: method, Path: "/guilds/" + server + "/members/" + user + "/roles/" + role, Bucket: "roles " + server, Reason: reason})
	return classifyRole(err)
}

// classifyRole marks the refusals that another try would only repeat.
func classifyRole(err error) error {
	var kind error
	switch {
	case rest.HasCode(err, discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownUser):
		kind = chat.ErrNotMember
	case rest.HasCode(err, discordgo.ErrCodeUnknownRole):
		kind = chat.ErrRoleGone
	case rest.HasCode(err, codeTwoFactor):
		kind = chat.ErrRoleTwoFactor
	case rest.HasCode(err, discordgo.ErrCodeMaximumGuildRolesReached):
		kind = chat.ErrRoleLimit
	case rest.HasCode(err, discordgo.ErrCodeUnknownGuild), rest.Forbidden(err):
		kind = chat.ErrRolePermission
	default:
		return err
	}
	return fmt.Errorf("%w: %w", kind, err)
}
