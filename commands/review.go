package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/chat"
	"leapfrog/internal/coach"
	"leapfrog/internal/english"
	"leapfrog/internal/game"
	"leapfrog/puzzle"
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
	if err := h.mayStudy(ctx, req, e.Round.Start.Position); err != nil {
		return chat.Reply{}, err
	}
	main, err := h.study(ctx, req, e.Round.Start, e.Seat.Game())
	if err != nil {
		return chat.Reply{}, err
	}
	tries, retries, err := h.reviewTries(ctx, req, e, main)
	if err != nil {
		return chat.Reply{}, err
	}
	outcome := "not finished, " + english.Count(len(e.Seat.Line), "move") + " in"
	if e.Seat.Finished() {
		outcome = result(e.Round.Puzzle, e.Seat.Best)
	}
	var practice []chat.Button
	for _, s := range dearest(main.Slips, 4) {
		practice = append(practice, main.practiceButton(fmt.Sprintf("Practise move %d", s.Number), s))
	}
	rows := [][]chat.Button{retries, practice, {button("Step through", doWatch, main.id)}}
	return private(chat.Message{
		Text: lines(dotted(bold("Review: "+name(e.Round)), outcome), tries, verdicts(e, main.Report), waiting),
		Rows: slices.DeleteFunc(rows, func(row []chat.Button) bool { return len(row) == 0 }),
	}), nil
}

// A study is one line, judged and stored for the buttons that go back into it.
type study struct {
	coach.Report
	line game.Line
	id   string
}

func (h *Handlers) study(ctx context.Context, req request, start game.Position, line game.Line) (s study, err error) {
	search, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	s.line = line
	if s.Report, err = coach.Review(search, h.solver, coach.Game{Start: start.Position, Line: line}, coach.Win{Line: line}); err != nil {
		return s, err
	}
	s.id, err = h.game.KeepAnswer(ctx, req.caller.Space, game.Answer{Start: start, Line: line})
	return s, err
}

func (s study) practiceButton(label string, slip coach.Slip) chat.Button {
	return primary(button(label, doPractise, s.id, strconv.Itoa(slip.Number-1)))
}

// downfall returns the line up to the move that lost it, if one did.
func (s study) downfall() (string, coach.Slip) {
	if i := slices.IndexFunc(s.Slips, func(slip coach.Slip) bool { return slip.Lost }); i >= 0 {
		return puzzle.FormatLine(s.line[:s.Slips[i].Number]), s.Slips[i]
	}
	return "", coach.Slip{}
}

// reviewTries words the lines that were given up. Where every win is equally
// long, they are what cost moves.
func (h *Handlers) reviewTries(ctx context.Context, req request, e game.Entry, main study) (string, []chat.Button, error) {
	var text []string
	var buttons []chat.Button
	if undone := e.Seat.Best.Played - e.Seat.Best.Moves; undone > 0 && e.Round.Start.FixedLength() {
		text = append(text, "Going back cost you "+english.Count(undone, "move")+".")
	}
	last, _ := main.downfall()
	told := []string{"", last}
	for _, line := range e.Seat.Tries {
		try, err := h.study(ctx, req, e.Round.Start, line)
		if err != nil {
			return "", nil, err
		}
		if moves, slip := try.downfall(); !slices.Contains(told, moves) {
			told = append(told, moves)
			label := fmt.Sprintf("Try %d", len(buttons)+1)
			text = append(text, fmt.Sprintf("%s, `%s`: %s", label, moves, verdict(slip)))
			buttons = append(buttons, try.practiceButton("Practise "+strings.ToLower(label), slip))
		}
	}
	return lines(text...), buttons, nil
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

func verdict(s coach.Slip) string {
	harm := "cost " + english.Count(s.Cost, "move")
	if s.Lost {
		harm = "lost the game"
	}
	text := fmt.Sprintf("Move %d, **%s**, %s.", s.Number, s.Played, harm)
	if s.Better != "" {
		text += fmt.Sprintf(" Better: **%s**.", s.Better)
	}
	return text
}

func verdicts(e game.Entry, report coach.Report) string {
	var text []string
	if report.Unjudged > 0 {
		text = append(text, "I could not judge the first "+english.Count(report.Unjudged, "move")+" in time.")
	}
	for _, s := range dearest(report.Slips, maxSlips) {
		text = append(text, verdict(s))
	}
	switch judged := len(e.Seat.Game()) - report.Unjudged; {
	case len(report.Slips) > maxSlips:
		text = append(text, "…and "+english.Count(len(report.Slips)-maxSlips, "smaller slip")+".")
	case len(report.Slips) > 0 || judged == 0:
	case report.Unjudged > 0:
		text = append(text, "Every move after that was a best one.")
	case e.Seat.Finished():
		text = append(text, "Every move of your winning line was a best one.")
	default:
		text = append(text, "Every move was a best one: you were on course to win.")
	}
	return lines(text...)
}
