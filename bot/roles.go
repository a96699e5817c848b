package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

var _ chat.Roles = (*Bot)(nil)

// CheckRole returns why the bot must not give a role on a manager's behalf, or
// nil. It asks Discord each time, as roles and channels change.
func (b *Bot) CheckRole(ctx context.Context, server, role, manager string) error {
	g, r, err := b.manageable(ctx, server, role)
	if err != nil {
		return err
	}
	if r.Permissions&^g.everyone().Permissions != 0 {
		return chat.ErrRolePower
	}
	if err := b.checkManager(ctx, g, r, manager); err != nil {
		return err
	}
	return b.checkOverwrites(ctx, server, role)
}

// GiveRole gives a role that passes [Bot.CheckRole].
func (b *Bot) GiveRole(ctx context.Context, server, role, manager, user string) error {
	if err := b.CheckRole(ctx, server, role, manager); err != nil {
		return err
	}
	return b.setRole(ctx, http.MethodPut, server, role, user)
}

// TakeRole takes a role away. If the role or the member is gone, that is done already.
func (b *Bot) TakeRole(ctx context.Context, server, role, user string) error {
	_, _, err := b.manageable(ctx, server, role)
	if err == nil {
		err = b.setRole(ctx, http.MethodDelete, server, role, user)
	}
	if errors.Is(err, chat.ErrRoleGone) || errors.Is(err, chat.ErrNotMember) {
		return nil
	}
	return err
}

func (b *Bot) setRole(ctx context.Context, method, server, role, user string) error {
	if !isID(user) {
		return chat.ErrNotMember
	}
	_, err := b.rest.Do(ctx, &rest.Call{Method: method, Path: "/guilds/" + server + "/members/" + user + "/roles/" + role, Bucket: "roles " + server})
	return classifyRole(err)
}

// manageable returns a server and one of its roles, if Discord would let the bot give that.
func (b *Bot) manageable(ctx context.Context, server, id string) (guild, role, error) {
	if !isID(server) {
		return guild{}, role{}, chat.ErrRolePermission
	}
	app, err := b.application(ctx)
	if err != nil {
		return guild{}, role{}, err
	}
	g, err := rest.Fetch[guild](ctx, b.rest, &rest.Call{Path: "/guilds/" + server})
	if err != nil {
		return g, role{}, classifyRole(err)
	}
	r, found := g.role(id)
	switch {
	case !found:
		return g, r, chat.ErrRoleGone
	case r.Managed || r.ID == server:
		return g, r, chat.ErrRoleSpecial
	}
	self, err := b.guildMember(ctx, server, app.user())
	held, top := g.standing(self)
	switch {
	case errors.Is(err, chat.ErrNotMember), err == nil && !held.grant(discordgo.PermissionManageRoles):
		err = chat.ErrRolePermission
	case err == nil && !top.above(r):
		err = chat.ErrRoleAboveBot
	}
	return g, r, err
}

// checkManager returns an error unless the manager could give r by hand just now.
func (b *Bot) checkManager(ctx context.Context, g guild, r role, manager string) error {
	if !isID(manager) {
		return chat.ErrRoleAboveManager
	}
	if manager == g.Owner {
		return nil
	}
	m, err := b.guildMember(ctx, g.ID, manager)
	if errors.Is(err, chat.ErrNotMember) {
		return fmt.Errorf("%w: they have left the server", chat.ErrRoleAboveManager)
	}
	if err != nil {
		return err
	}
	held, top := g.standing(m)
	if m.TimedOut.After(b.Now()) {
		held &= discordgo.PermissionAdministrator // which alone outlasts a timeout
	}
	if !held.grant(discordgo.PermissionManageRoles) || !top.above(r) {
		return chat.ErrRoleAboveManager
	}
	return nil
}

// checkOverwrites returns an error if any channel allows the role anything. Even
// what everyone may do there counts: a role's allowance beats another role's
// denial, so it would lift a mute.
func (b *Bot) checkOverwrites(ctx context.Context, server, role string) error {
	channels, err := rest.Fetch[[]struct {
		ID         string `json:"id"`
		Overwrites []struct {
			ID    string      `json:"id"`
			Allow permissions `json:"allow"`
		} `json:"permission_overwrites"`
	}](ctx, b.rest, &rest.Call{Path: "/guilds/" + server + "/channels"})
	if err != nil {
		return classifyRole(err)
	}
	for _, c := range channels {
		for _, o := range c.Overwrites {
			if o.ID == role && o.Allow != 0 {
				return fmt.Errorf("%w: in channel %s", chat.ErrRolePower, c.ID)
			}
		}
	}
	return nil
}

func (b *Bot) guildMember(ctx context.Context, server, user string) (guildMember, error) {
	m, err := rest.Fetch[guildMember](ctx, b.rest, &rest.Call{Path: "/guilds/" + server + "/members/" + user, Bucket: "members " + server})
	return m, classifyRole(err)
}

// classifyRole marks the refusals that another try would only repeat.
func classifyRole(err error) error {
	switch {
	case rest.HasCode(err, discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownUser):
		return fmt.Errorf("%w: %w", chat.ErrNotMember, err)
	case rest.HasCode(err, discordgo.ErrCodeUnknownRole):
		return fmt.Errorf("%w: %w", chat.ErrRoleGone, err)
	case rest.HasCode(err, discordgo.ErrCodeUnknownGuild), rest.Forbidden(err):
		return fmt.Errorf("%w: %w", chat.ErrRolePermission, err)
	}
	return err
}

// A guild is a server's order of rank.
type guild struct {
	ID    string `json:"id"`
	Owner string `json:"owner_id"`
	Roles []role `json:"roles"`
}

type role struct {
	ID          string      `json:"id"`
	Permissions permissions `json:"permissions"`
	Position    int         `json:"position"`
	Managed     bool        `json:"managed"`
}

type guildMember struct {
	Roles    []string  `json:"roles"`
	TimedOut time.Time `json:"communication_disabled_until"`
}

func (g guild) role(id string) (role, bool) {
	at := slices.IndexFunc(g.Roles, func(r role) bool { return r.ID == id })
	if at < 0 {
		return role{}, false
	}
	return g.Roles[at], true
}

func (g guild) everyone() role {
	r, _ := g.role(g.ID)
	r.Position = -1 // below any that shares its 0
	return r
}

// standing returns a member's permissions in the server, and their highest role.
func (g guild) standing(m guildMember) (held permissions, top role) {
	top = g.everyone()
	held = top.Permissions
	for _, r := range g.Roles {
		if slices.Contains(m.Roles, r.ID) {
			held |= r.Permissions
			if r.above(top) {
				top = r
			}
		}
	}
	return held, top
}

// above reports whether r outranks other. Of two at one position, the older does.
func (r role) above(other role) bool {
	return cmp.Or(cmp.Compare(r.Position, other.Position), cmp.Compare(len(other.ID), len(r.ID)), cmp.Compare(other.ID, r.ID)) > 0
}
