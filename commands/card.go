package commands

import (
	"context"
	"errors"
	"fmt"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/english"
	"leapfrog/internal/game"
	"leapfrog/internal/generator"
	"leapfrog/puzzle"
	"leapfrog/render"
)

const topTen = 10

// card draws a round's public message.
func card(v game.View, now time.Time) chat.Message {
	r := v.Round
	switch {
	case r.Hidden(now):
		return countdownCard(v)
	case r.Closed():
		return fitted(v, endedButtons(r), func(table string) string {
			return lines(dotted(bold(name(r)), endWord(r)), draw(r.Start.Position, false), cardPar(r), table, shareCode(r))
		})
	}
	return openCard(v, "")
}

func openCard(v game.View, footer string) chat.Message {
	r := v.Round
	return fitted(v, row(primary(button("Play", doPlay, r.ID)), button("Rules", doRules, r.ID)), func(table string) string {
		var history, ends string
		if n, ok := onShelf(r.Start.Position); ok {
			history = small(n.History)
		}
		if r.Timed() {
			ends = "ends " + when(r.Deadline)
		}
		start := r.Start.Position
		return lines(dotted(bold(name(r)), ends), history, draw(start, false), render.Goal(start), render.Rule(start), cardPar(r), small(stakes(r)), table, footer)
	})
}

// fitted writes a message around the top ten, or as many as there is room for.
func fitted(v game.View, rows [][]chat.Button, write func(table string) string) chat.Message {
	text := write(standings(v, topTen))
	for most := topTen - 1; most >= 0 && width(text) > chat.MaxText; most-- {
		text = write(standings(v, most))
	}
	return chat.Message{Text: text, Rows: rows}
}

// countdownCard gives away nothing about the position, not even its size.
func countdownCard(v game.View) chat.Message {
	r := v.Round
	heading := bold(fmt.Sprintf("Fresh race: %s, %s", kindOf(r.Start.Position), r.Level))
	if r.Closed() {
		return chat.Message{Text: dotted(heading, "called off"), Rows: endedButtons(r)}
	}
	var who string
	if users := v.Users(); len(users) > 0 {
		who = "Joined: " + mentions(users)
	}
	length := english.Count(int(r.Deadline.Sub(r.Opens).Minutes()), "minute")
	return chat.Message{
		Text: lines(heading, fmt.Sprintf("The board appears here %s. Then you have %s to solve it in the fewest moves.", when(r.Opens), length), who),
		Rows: row(primary(button("Join", doPlay, r.ID)), button("Start now", doSkip, r.ID)),
	}
}

func cardPar(r game.Round) string {
	switch {
	case r.Par == 0:
		return "No par: the solver ran out of time on this one."
	case r.Start.FixedLength():
		return fmt.Sprintf("**Par %d.** Every win takes %s, so what counts is moves played, undone ones included.", r.Par, english.Count(r.Par, "move"))
	}
	text := fmt.Sprintf("**Par %d**, the fewest moves possible", r.Par)
	if !r.Proven {
		text = fmt.Sprintf("**Best known: %s**", english.Count(r.Par, "move"))
	}
	if r.Direct > 0 {
		text += fmt.Sprintf("; the direct method takes %d", r.Direct)
	}
	return text + "."
}

func stakes(r game.Round) string {
	switch {
	case r.Mode == game.Together:
		return "One board for everyone. Unranked."
	case r.Origin == game.Daily:
		return "Everyone has a private board. Counts for the leaderboard."
	case r.Scores():
		return "Everyone has a private board. Counts for the leaderboard; a tie goes to the earlier finish."
	case r.Origin == game.Classic:
		return "Everyone has a private board. Counts for personal bests, not the leaderboard."
	}
	return "Everyone has a private board. Does not count for the leaderboard."
}

func endWord(r game.Round) string {
	if r.Ended.Cause == game.TimeUp {
		return "time is up"
	}
	return "ended"
}

func shareCode(r game.Round) string {
	return small("Play it anywhere: `/puzzle " + puzzle.Code(r.Start.Position) + "`")
}

func endedButtons(r game.Round) [][]chat.Button {
	if r.Hidden(r.Deadline) {
		return row(freshButton(r))
	}
	return row(button("Show answer", doAnswer, r.ID), button("Results", doResults, r.ID, "0"), freshButton(r))
}

func freshButton(r game.Round) chat.Button {
	level := r.Level
	if level == "" {
		level = string(generator.Medium)
	}
	return primary(button("Race a fresh one", doFresh, string(kindOf(r.Start.Position)), level))
}

// onCard reports whether a press of Play or Rules came from the card itself.
func (req request) onCard() bool { return req.Kind == chat.Press && !req.MessagePrivate }

// heal keeps the card editable even if the reply that made it was never recorded.
func (h *Handlers) heal(ctx context.Context, req request, round string) {
	if req.onCard() {
		h.keepCard(req.caller.Ref(round))(ctx, chat.Address{Channel: req.Channel, Message: req.Message})
	}
}

// keepCard returns a [chat.Reply.Sent] that records where a round's card went.
func (h *Handlers) keepCard(ref game.Ref) func(context.Context, chat.Address) {
	return func(ctx context.Context, at chat.Address) {
		err := h.game.SetCard(ctx, ref, game.Card{Channel: at.Channel, Message: at.Message, Token: at.Token, Expires: at.Expires})
		if err != nil {
			h.log.Warn("could not record where a card is", "round", ref.ID, "err", err)
		}
	}
}

// play answers Play and Join.
func (h *Handlers) play(ctx context.Context, req request) (chat.Reply, error) {
	return h.enter(ctx, req, req.control.args[0])
}

func (h *Handlers) enter(ctx context.Context, req request, round string) (chat.Reply, error) {
	b, err := h.game.Act(ctx, req.caller, game.Target{Round: round}, game.Open)
	_, waiting := errors.AsType[*game.CountdownError](err)
	_, ended := errors.AsType[*game.EndedError](err)
	fromCard := req.control.verb == doPlay && req.onCard()
	if fromCard && (err == nil || waiting) {
		h.heal(ctx, req, round)
	}
	m, _ := req.refusal(err)
	switch m.Private = true; {
	case waiting:
		m.Text = "You are in. " + m.Text
		return say(m), nil
	case ended && fromCard: // the card is behind the times, and this press can redraw it
		v, err := h.game.View(ctx, req.caller.Ref(round), req.caller.Time)
		if err != nil {
			return chat.Reply{}, err
		}
		return replace(card(v, req.Time), m), nil
	case err != nil:
		return chat.Reply{}, err
	}
	return say(req.boardMessages(b, "")...), nil
}

func (h *Handlers) rules(ctx context.Context, req request) (chat.Reply, error) {
	b, err := h.game.Look(ctx, req.caller, game.Target{Round: req.control.args[0]})
	if err != nil {
		return chat.Reply{}, err
	}
	h.heal(ctx, req, b.Round.ID)
	start := b.Round.Start.Position
	var goal string
	if finish, ok := render.Finish(start); ok {
		goal = lines("Make it look like this:", draw(finish, b.Words))
	}
	return private(chat.Message{
		Text: lines(bold(name(b.Round)), render.Goal(start), goal, render.Rule(start), "Undo and Restart are always allowed. "+req.command("help")+" has a worked example."),
		Rows: row(primary(button("Play", doPlay, b.Round.ID))),
	}), nil
}

func (h *Handlers) skip(ctx context.Context, req request) (chat.Reply, error) {
	v, err := h.game.Skip(ctx, req.caller, req.control.args[0])
	if err != nil {
		return chat.Reply{}, err
	}
	// A second tap may be dated before the first one's start.
	req.caller.Time = later(req.caller.Time, v.Round.Opens)
	b, err := h.game.Look(ctx, req.caller, game.Target{Round: v.Round.ID})
	if err != nil {
		return chat.Reply{}, err
	}
	return replace(card(v, req.caller.Time), req.boardMessage(b, req.howToMove())), nil
}

func later(a, b time.Time) time.Time {
	if a.Before(b) {
		return b
	}
	return a
}
