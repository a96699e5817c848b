package commands

import (
	"cmp"
	"context"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/zone"
)

// mayManage checks for itself, because a server can show the command to anyone.
func (req *request) mayManage() error {
	switch {
	case req.Server == "":
		return view.Refuse("refuse.notInServer")
	case !req.Manager:
		return view.Refuse("refuse.notManager")
	}
	return nil
}

func (h *Handlers) settings(ctx context.Context, req *request) (chat.Reply, error) {
	if err := req.mayManage(); err != nil {
		return chat.Reply{}, err
	}
	var reply chat.Reply
	user, striking := req.Options["strike"]
	if !striking || len(req.Options) > 1 {
		m, err := h.configure(ctx, req)
		if err != nil {
			return reply, err
		}
		reply.Messages = append(reply.Messages, m)
	}
	if !striking {
		return reply, nil
	}
	m, err := h.strikeList(ctx, req, control.Strikes{Player: user})
	return say(append(reply.Messages, m)...), err
}

func (h *Handlers) configure(ctx context.Context, req *request) (chat.Message, error) {
	change, err := h.settingsChange(ctx, req)
	if err != nil {
		return chat.Message{}, err
	}
	s, err := h.game.Configure(ctx, req.caller, h.supply.DailyPool(), change)
	if err != nil {
		return chat.Message{}, err
	}
	retrying, err := h.cards.RetryDaily(ctx, s, req.caller.Time)
	return req.view.Settings(s, retrying), err
}

func (h *Handlers) settingsChange(ctx context.Context, req *request) (func(*game.Setup), error) {
	hour, err := req.number("hour", -1, 0, 23)
	if err != nil {
		return nil, err
	}
	place, setZone := req.Options["timezone"]
	if setZone {
		place, err = zone.Find(place)
		if err != nil {
			return nil, err
		}
	}
	typed, setLanguage := req.Options["language"]
	language, err := h.readLanguage(typed)
	if setLanguage && err != nil {
		return nil, err
	}
	channel, post := req.Options["channel"], req.Options["post"]
	role, ping := req.Options["role"], req.Options["ping"]
	switch {
	case channel != "" && post == "false":
		return nil, view.Refuse("refuse.channelAndNoPost")
	case role != "" && ping == "false", role == "" && ping == "true":
		return nil, view.Refuse("refuse.roleAndPing")
	case req.Guest && (channel != "" || post == "true"):
		return nil, view.Refuse("refuse.notMember")
	case req.Closed[channel], channel == "" && post == "true" && req.CannotPost:
		return nil, view.Refuse("refuse.cannotPost")
	case role != "":
		if err := h.checkPingRole(ctx, req, role); err != nil {
			return nil, err
		}
	}
	return func(s *game.Setup) {
		if hour >= 0 {
			s.Hour = hour
		}
		if setZone {
			s.Zone = place
		}
		if setLanguage {
			s.Language.Chosen = language
		}
		switch {
		case role != "":
			s.Role, s.RoleBy = role, req.User
		case ping == "false":
			s.Role, s.RoleBy = "", ""
		}
		s.Channel = cmp.Or(channel, s.Channel)
		switch post {
		case "false":
			s.Channel = ""
		case "true":
			s.Channel = cmp.Or(s.Channel, req.Channel)
		}
	}, nil
}
