package commands

import (
	"context"

	"cmp"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/zone"
)

func settingsRoutes() []route { return []route{command("settings", settings)} }

func settings(ctx context.Context, r *request) (reply chat.Reply, err error) {
	// It checks for itself, because a server can show the command to anyone.
	if err := r.who.MayManage(); err != nil {
		return refuse(err)
	}
	player, striking := r.Options["strike"]
	if !striking || len(r.Options) > 1 {
		if reply, err = configure(ctx, r); err != nil || !striking {
			return reply, err
		}
	}
	wins, err := listWins(ctx, r, player, 0)
	return say(append(reply.Messages, wins.Messages...)...), err
}

func configure(ctx context.Context, r *request) (chat.Reply, error) {
	change, err := readChange(ctx, r)
	if err != nil {
		return refuse(err)
	}
	s, err := r.app.Configure(ctx, r.who, change)
	if err != nil {
		return refuse(err)
	}
	retrying, retryErr := r.cards.RetryDaily(ctx, s, r.who.Time)
	troubles, err := r.app.Troubles(ctx, r.who)
	return say(r.view.Settings(s, retrying, troubles)), cmp.Or(retryErr, err)
}

func readChange(ctx context.Context, r *request) (c app.Change, err error) {
	hour, err := r.number("hour", -1, 0, 23)
	if err != nil {
		return c, err
	}
	if hour >= 0 {
		c.Hour = &hour
	}
	if typed, ok := r.Options["timezone"]; ok {
		place, err := zone.Find(typed)
		if err != nil {
			return c, err
		}
		c.Zone = &place
	}
	if c.Language, err = r.language(); err != nil {
		return c, err
	}
	channel, post := r.Options["channel"], r.Options["post"]
	role, ping := r.Options["role"], r.Options["ping"]
	c.Post = post == "true"
	if channel != "" || post == "false" {
		c.Channel = &channel
	}
	if role != "" || ping == "false" {
		c.Role = &role
	}
	switch {
	case channel != "" && post == "false":
		return c, app.Refuse("refuse.channelAndNoPost")
	case role != "" && ping == "false":
		return c, app.Refuse("refuse.roleAndPing")
	case r.Guest && (channel != "" || c.Post):
		return c, app.Refuse("refuse.notMember")
	case r.Closed[channel], channel == "" && c.Post && r.CannotPost:
		return c, app.Refuse("refuse.cannotPost")
	case r.Unpingable[role]:
		return c, app.Refuse("refuse.roleUnpingable")
	case role == "" && ping == "true":
		old, err := r.app.Settings(ctx, r.who.Space)
		if err == nil {
			role, err = ownRole(ctx, r, old.OwnRole, r.view.PingRoleName(), true)
		}
		c.Role, c.OwnRole = &role, &role
		return c, err
	}
	return c, nil
}
