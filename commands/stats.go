package commands

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"leapfrog/internal/chat"
	"leapfrog/internal/english"
	"leapfrog/internal/game"
)

// deepest is how far down a leaderboard is searched for the caller's place.
const deepest = 100

func periodName(p game.Period) string {
	switch p {
	case game.Week:
		return "This week"
	case game.Month:
		return "This month"
	}
	return "All time"
}

func (h *Handlers) leaderboard(ctx context.Context, req request) (chat.Reply, error) {
	m, err := h.top(ctx, req, req.Options["period"])
	return say(m), err
}

func (h *Handlers) tapLeaderboard(ctx context.Context, req request) (chat.Reply, error) {
	m, err := h.top(ctx, req, req.control.args[0])
	return replace(m), err
}

func (h *Handlers) top(ctx context.Context, req request, which string) (chat.Message, error) {
	period, err := oneOf("period", which, game.Week, periods()...)
	if err != nil {
		return chat.Message{}, err
	}
	scores, err := h.game.Leaderboard(ctx, req.caller.Space, period, req.Time, deepest)
	if err != nil {
		return chat.Message{}, err
	}
	text, rank := []string{dotted(bold("Leaderboard"), periodName(period))}, 0
	for i, s := range scores {
		if i == 0 || s.Points < scores[i-1].Points {
			rank = i + 1
		}
		if i < topTen || s.Player == req.User {
			text = append(text, place(rank)+" "+dotted(mention(s.Player), points(s.Points)))
		}
	}
	if len(scores) == 0 {
		text = append(text, fmt.Sprintf("No points yet. Win the %s or a %s to be the first.", req.command("daily"), req.command("race")))
	}
	var buttons []chat.Button
	for _, p := range periods() {
		buttons = append(buttons, disabledIf(p == period, button(periodName(p), doTop, string(p))))
	}
	return chat.Message{Text: lines(text...), Rows: row(buttons...)}, nil
}

func (h *Handlers) stats(ctx context.Context, req request) (chat.Reply, error) {
	user := cmp.Or(req.Options["player"], req.User)
	m, err := h.game.Stats(ctx, req.caller.Space, user, req.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	text := []string{
		dotted(bold("Stats"), mention(user)),
		fmt.Sprintf("Points: %d this week, %d this month, %d in all", m.Scores[game.Week].Points, m.Scores[game.Month].Points, m.Scores[game.AllTime].Points),
		fmt.Sprintf("Daily streak: %s (longest %d)", english.Count(m.Streak.Days, "day"), m.Streak.Longest),
		fmt.Sprintf("Medals: 🥇 %d · 🥈 %d · 🥉 %d", m.Medals[0], m.Medals[1], m.Medals[2]),
	}
	if len(m.Bests) > 0 {
		text = append(text, bold("Personal bests"))
	}
	for _, b := range slices.SortedFunc(maps.Values(m.Bests), func(a, b game.Best) int {
		return cmp.Or(cmp.Compare(a.Par, b.Par), cmp.Compare(a.Start.String(), b.Start.String()))
	}) {
		text = append(text, title(b.Start)+": "+result(game.Puzzle{Start: b.Start, Par: b.Par, Proven: b.Proven}, b.Finish))
	}
	return say(paginate(text, false)...), nil
}
