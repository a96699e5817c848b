package commands

import (
	"cmp"
	"context"
	"slices"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/view"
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
	m, err := h.strikeList(ctx, req, user, 0)
	return say(append(reply.Messages, m)...), err
}

func (h *Handlers) configure(ctx context.Context, req *request) (chat.Message, error) {
	change, err := req.settingsChange()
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

func (req *request) settingsChange() (func(*game.Setup), error) {
	hour, err := req.number("hour", -1, 0, 23)
	if err != nil {
		return nil, err
	}
	place, setZone := req.Options["timezone"]
	if setZone {
		if place, err = zone.Find(place); err != nil {
			return nil, err
		}
	}
	channel, post := req.Options["channel"], req.Options["post"]
	if channel != "" && post == "false" {
		return nil, view.Refuse("refuse.channelAndNoPost")
	}
	return func(s *game.Setup) {
		if hour >= 0 {
			s.Hour = hour
		}
		if setZone {
			s.Zone = place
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

func (h *Handlers) tapStrikes(ctx context.Context, req *request, press control.Strikes) (chat.Reply, error) {
	if err := req.mayManage(); err != nil {
		return chat.Reply{}, err
	}
	m, err := h.strikeList(ctx, req, press.Player, press.First)
	return replace(m), err
}

func (h *Handlers) strikeList(ctx context.Context, req *request, user string, first int) (chat.Message, error) {
	entries, err := h.game.History(ctx, req.caller.Space, user, 0)
	entries = slices.DeleteFunc(entries, func(e game.Entry) bool { return !e.Round.Ranked() || !e.Seat.Finished() || e.Seat.Struck })
	return req.view.Strikes(user, entries, first), err
}

func (h *Handlers) strike(ctx context.Context, req *request, press control.Strike) (chat.Reply, error) {
	if err := req.mayManage(); err != nil {
		return chat.Reply{}, err
	}
	e, err := h.game.Strike(ctx, req.caller, game.Ref{Space: req.caller.Space, Table: press.Table, ID: press.Round}, press.Player, true)
	if err != nil {
		return chat.Reply{}, err
	}
	return replace(req.view.Struck(press.Player, e)), nil
}
