package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"leapfrog/internal/chat"
	"leapfrog/internal/coach"
	"leapfrog/internal/game"
)

const (
	reviewTime = 2 * searchTime
	maxSlips   = 20 // listed; the dearest are kept
)

func (h *Handlers) review(ctx context.Context, req request) (chat.Reply, error) {
	e, waiting, err := h.lastGame(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	start, line := e.Round.Start, e.Seat.Game()
	if err := h.mayStudy(ctx, req, start.Position); err != nil {
		return chat.Reply{}, err
	}
	search, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	report, err := coach.Review(search, h.solver, coach.Game{Start: start.Position, Line: line}, coach.Win{Line: line})
	if err != nil {
		return chat.Reply{}, err
	}
	id, err := h.game.KeepAnswer(ctx, req.caller.Space, game.Answer{Start: start, Line: line})
	if err != nil {
		return chat.Reply{}, err
	}
	outcome := "not finished, " + count(len(line), "move") + " in"
	if e.Seat.Finished() {
		outcome = result(e.Round.Puzzle, e.Seat.Best)
	}
	m := chat.Message{
		Text: lines(dotted(bold("Review: "+name(e.Round)), outcome), verdicts(e, report), waiting),
		Rows: row(button("Step through", doWatch, id)),
	}
	var practice []chat.Button
	for _, s := range dearest(report.Slips, 4) {
		practice = append(practice, primary(button(fmt.Sprintf("Practise move %d", s.Number), doPractise, id, strconv.Itoa(s.Number-1))))
	}
	if len(practice) > 0 {
		m.Rows = append([][]chat.Button{practice}, m.Rows...)
	}
	return private(m), nil
}

// lastGame returns the caller's last finished or ended game that is no longer
// being raced, with a word about a later one that still is.
func (h *Handlers) lastGame(ctx context.Context, req request) (e game.Entry, waiting string, err error) {
	entries, err := h.game.History(ctx, req.caller.Space, req.User, topTen)
	if err != nil {
		return e, "", err
	}
	for _, e := range entries {
		over := e.Round.Over(req.Time)
		switch {
		case len(e.Seat.Game()) == 0 || e.Round.Origin == game.Practice:
		case over || e.Seat.Finished() && !e.Round.Ranked():
			if waiting != "" {
				waiting = small(waiting)
			}
			return e, waiting, nil
		case waiting == "":
			waiting = req.notYet(e.Round)
		}
	}
	if waiting == "" {
		waiting = "You have no game to review here yet. " + req.waysToStart()
	}
	return e, "", refusal(waiting)
}

func (req request) notYet(r game.Round) string {
	ends := "when its round ends (" + req.command("stop") + " does that)"
	if r.Timed() {
		ends = "when it ends, " + when(r.Deadline)
	}
	return "I can review " + bold(name(r)) + " " + ends + "."
}

// dearest returns up to n of the costliest slips, in the order of play.
func dearest(slips []coach.Slip, n int) []coach.Slip {
	cost := func(s coach.Slip) int {
		if s.Lost {
			return game.MaxLine
		}
		return s.Cost
	}
	slips = slices.SortedStableFunc(slices.Values(slips), func(a, b coach.Slip) int { return cmp.Compare(cost(b), cost(a)) })
	return slices.SortedFunc(slices.Values(slips[:min(n, len(slips))]), func(a, b coach.Slip) int { return cmp.Compare(a.Number, b.Number) })
}

func verdicts(e game.Entry, report coach.Report) string {
	var text []string
	if report.Unjudged > 0 {
		text = append(text, "I could not judge the first "+count(report.Unjudged, "move")+" in time.")
	}
	for _, s := range dearest(report.Slips, maxSlips) {
		verdict := "cost " + count(s.Cost, "move")
		if s.Lost {
			verdict = "lost the game"
		}
		row := fmt.Sprintf("Move %d, **%s**, %s.", s.Number, s.Played, verdict)
		if s.Better != "" {
			row += fmt.Sprintf(" Better: **%s**.", s.Better)
		}
		text = append(text, row)
	}
	switch judged := len(e.Seat.Game()) - report.Unjudged; {
	case len(report.Slips) > maxSlips:
		text = append(text, "…and "+count(len(report.Slips)-maxSlips, "smaller slip")+".")
	case len(report.Slips) > 0 || judged == 0:
	case report.Unjudged > 0:
		text = append(text, "Every move after that was a best one.")
	case e.Seat.Finished():
		text = append(text, "Every move of your winning line was a best one. 🎯")
	default:
		text = append(text, "Every move was a best one: you were on course to win.")
	}
	return lines(text...)
}

// practise opens an unranked board just before a slip.
func (h *Handlers) practise(ctx context.Context, req request) (chat.Reply, error) {
	n, err := req.control.number(1)
	if err != nil {
		return chat.Reply{}, err
	}
	a, from, err := h.storedLine(ctx, req, n)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := h.mayStudy(ctx, req, a.Start.Position); err != nil {
		return chat.Reply{}, err
	}
	p, err := h.appraise(ctx, from)
	if err != nil {
		return chat.Reply{}, err
	}
	b, err := h.game.Practise(ctx, req.caller, p)
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.boardMessage(b, fmt.Sprintf("This is your game just before move %d. It is unranked, so hints are free.", n+1))), nil
}
