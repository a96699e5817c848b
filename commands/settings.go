package commands

import (
	"context"

	"cmp"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/zone"
)

func settingsRoutes() []route { return []route{command("settings", settings)} }

func settings(ctx context.Context, r *request) (chat.Reply, error) {
	if player, striking := r.Options["strike"]; striking && len(r.Options) == 1 {
		reply, err := listWins(ctx, r, player, 0)
		return say(reply.Messages...), err
	}
	change, err := readChange(r)
	// A server can show the command to anyone, who is told so before all else.
	if err = cmp.Or(r.who.MayManage(), err); err != nil {
		return refuse(err)
	}
	s, err := r.app.Configure(ctx, r.who, change)
	if err != nil {
		return refuse(err)
	}
	reply := say(r.view.Settings(s))
	if change.WinsOf != "" {
		reply.Messages = append(reply.Messages, r.view.Strikes(s.Wins, 0))
	}
	return reply, nil
}

func readChange(r *request) (c app.Change, err error) {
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
	c.Post, c.WinsOf = post == "true", r.Options["strike"]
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
		c.OwnRole = r.view.PingRoleName()
	}
	return c, nil
}
