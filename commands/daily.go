package commands

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

// daily opens today's board, under what the others have done, which is all the
// company that players who are never online together get.
func (h *Handlers) daily(ctx context.Context, req request) (chat.Reply, error) {
	r, err := h.game.Today(ctx, req.caller.Space, req.caller.Time, h.dayPool())
	if err != nil {
		return chat.Reply{}, err
	}
	b, err := h.game.Act(ctx, req.caller, game.Target{Round: r.ID}, game.Open)
	if err != nil {
		return chat.Reply{}, err
	}
	v, err := h.game.View(ctx, req.caller.Ref(r.ID), req.caller.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	news, buttons, err := h.yesterday(ctx, req.caller.Space, r, req.caller.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	if len(v.Standings) > 1 {
		news = lines(news, bold("Today so far"), standings(v, topTen))
	}
	if news == "" {
		return say(req.boardMessage(b, "")), nil
	}
	m := chat.Message{Text: news, Private: true}
	if len(buttons) > 0 {
		m.Rows = row(buttons...)
	}
	return say(m, req.boardMessage(b, "")), nil
}

// yesterday words the results of the daily before r, if anyone played it.
func (h *Handlers) yesterday(ctx context.Context, space string, r game.Round, now time.Time) (string, []chat.Button, error) {
	v, err := h.game.View(ctx, game.Yesterday(space, r), now)
	if errors.Is(err, game.ErrNoRound) || err == nil && len(v.Standings) == 0 {
		return "", nil, nil
	}
	if err != nil {
		return "", nil, err
	}
	text := lines(dotted(bold("Yesterday"), title(v.Round.Start), par(v.Round.Puzzle)), standings(v, 5))
	return text, []chat.Button{button("Yesterday's results", doResults, v.Round.ID, "0"), button("Yesterday's answer", doAnswer, v.Round.ID)}, nil
}

// dailyCard is the daily's public post.
func (h *Handlers) dailyCard(ctx context.Context, space string, v game.View, now time.Time) (chat.Message, error) {
	m := card(v, now)
	if v.Round.Closed() {
		return m, nil
	}
	news, buttons, err := h.yesterday(ctx, space, v.Round, now)
	if news != "" {
		m = openCard(v, "\n"+news)
		m.Rows = append(m.Rows, buttons)
	}
	return m, err
}

func dailyButtons(b game.Board) []chat.Button {
	return []chat.Button{primary(button("Share", doShare, b.Round.ID)), button("Standings", doResults, b.Round.ID, "0")}
}

// share posts a daily result that gives no move away.
func (h *Handlers) share(ctx context.Context, req request) (chat.Reply, error) {
	b, err := h.game.Act(ctx, req.caller, game.Target{Round: req.control.args[0]}, game.Share)
	if err != nil {
		return chat.Reply{}, err
	}
	s := b.Seat
	var streak string
	if b.Streak > 1 {
		streak = fmt.Sprintf("🔥 %d days", b.Streak)
	}
	meter := strings.Repeat("🟩", s.Points) + strings.Repeat("⬜", game.MaxPoints-min(s.Points, game.MaxPoints))
	return say(chat.Message{
		Text: lines(bold(name(b.Round)), dotted(mention(req.User), result(b.Round.Puzzle, s.Best), helpWord(s.Best.Help), streak), meter),
		Rows: row(primary(button("Play the daily", doDaily))),
	}), nil
}
