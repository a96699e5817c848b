package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

// mayManage checks for itself, because a server can show the command to anyone.
func (req request) mayManage() error {
	switch {
	case req.Server == "":
		return refusal("Settings belong to a server, so use this there. Your own choices are in " + req.command("profile") + ".")
	case !req.Manager:
		return refusal("That takes the Manage Server permission. Your own choices are in " + req.command("profile") + ".")
	}
	return nil
}

func (h *Handlers) settings(ctx context.Context, req request) (chat.Reply, error) {
	if err := req.mayManage(); err != nil {
		return chat.Reply{}, err
	}
	change, err := req.settingsChange()
	if err != nil {
		return chat.Reply{}, err
	}
	s, err := h.game.Configure(ctx, req.caller, change)
	if err != nil {
		return chat.Reply{}, err
	}
	posts := "The daily is not posted anywhere. Set `channel` to have it posted, with yesterday's results."
	if s.Channel != "" {
		posts = "Each daily is posted in <#" + s.Channel + ">. I need to be able to see that channel and send messages there."
	}
	if s.Retrying {
		posts += " Today's post was refused or deleted, so I am trying it again."
	}
	day := fmt.Sprintf("The day turns at %02d:00 %s, next %s.", s.Hour, escape(cmp.Or(s.Zone, "UTC")), when(s.Next))
	reply := private(chat.Message{Text: lines(bold("Settings"), day, posts)})
	if user, ok := req.Options["strike"]; ok {
		m, err := h.strikeList(ctx, req, user, 0)
		if len(req.Options) == 1 {
			return say(m), err
		}
		return say(reply.Messages[0], m), err
	}
	return reply, nil
}

func (req request) settingsChange() (func(*game.Settings), error) {
	hour, err := req.number("hour", -1, 0, 23)
	if err != nil {
		return nil, err
	}
	typed, setZone := req.Options["timezone"]
	zone, known := findZone(typed)
	if setZone && !known {
		return nil, refusal("I do not know that time zone. Name a large city in it, such as `Europe/London` or `New York`.")
	}
	channel, post := req.Options["channel"], req.Options["post"]
	if channel != "" && post == "false" {
		return nil, refusal("`channel` starts the daily's posts and `post: False` stops them, so give just one.")
	}
	return func(s *game.Settings) {
		if hour >= 0 {
			s.Hour = hour
		}
		if setZone {
			s.Zone = zone
		}
		switch s.Channel = cmp.Or(channel, s.Channel); post {
		case "false":
			s.Channel = ""
		case "true":
			s.Channel = cmp.Or(s.Channel, req.Channel)
		}
	}, nil
}

func (h *Handlers) tapStrikes(ctx context.Context, req request) (chat.Reply, error) {
	first, err := req.control.number(1)
	if err = cmp.Or(req.mayManage(), err); err != nil {
		return chat.Reply{}, err
	}
	m, err := h.strikeList(ctx, req, req.control.args[0], first)
	return replace(m), err
}

// strikeList offers a page of a player's results, latest first.
func (h *Handlers) strikeList(ctx context.Context, req request, user string, first int) (chat.Message, error) {
	const perPage = 5
	entries, err := h.game.History(ctx, req.caller.Space, user, 0)
	if err != nil {
		return chat.Message{}, err
	}
	entries = slices.DeleteFunc(entries, func(e game.Entry) bool { return !e.Round.Ranked() || !e.Seat.Finished() || e.Seat.Struck })
	if first >= len(entries) {
		return chat.Message{Text: mention(user) + " has no result to strike.", Private: true}, nil
	}
	text := []string{"Which of " + mention(user) + "'s results? Striking takes away its rank, points and medal, and cannot be undone."}
	var strikes []chat.Button
	next := min(first+perPage, len(entries))
	for i, e := range entries[first:next] {
		letter := string(rune('A' + i))
		text = append(text, dotted(bold(letter), name(e.Round), result(e.Round.Puzzle, e.Seat.Best), when(e.Seat.Best.At)))
		strikes = append(strikes, danger(button("Strike "+letter, doStrike, user, e.Round.Table, e.Round.ID)))
	}
	more := disabledIf(next == len(entries), button("Older", doStrikes, user, strconv.Itoa(next)))
	return chat.Message{Text: lines(text...), Rows: [][]chat.Button{strikes, {more, button("Cancel", doCancel)}}, Private: true}, nil
}

func (h *Handlers) strike(ctx context.Context, req request) (chat.Reply, error) {
	if err := req.mayManage(); err != nil {
		return chat.Reply{}, err
	}
	user, table, round := req.control.args[0], req.control.args[1], req.control.args[2]
	e, err := h.game.Strike(ctx, game.Ref{Space: req.caller.Space, Table: table, ID: round}, user, req.caller.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	return replace(chat.Message{Text: "Struck " + mention(user) + "'s result in " + bold(name(e.Round)) + ".", Private: true}), nil
}
